package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
)

// maxSpecBytes is etcd's default limit, less room for the metadata and the conditions.
const maxSpecBytes = 1536<<10 - 32<<10

// fieldValidation has a CRD that is older than the agent refuse a report, and not drop part of it.
const fieldValidation = metav1.FieldValidationStrict

var (
	errTooLarge     = errors.New("the report is too large for the hub's API server")
	errCRDOutdated  = errors.New("the hub's StorageReport CRD is older than the agent")
	errHubNotSynced = errors.New("still reading the hub")
)

// reporter keeps the StorageReport equal to the latest content.
type reporter struct {
	hub     *hubLink
	cluster string
	// latest keeps its changedAt while the hub is away or loses the report.
	latest v1alpha1.StorageReportSpec
	// accepted is the report that the hub made of latest, or nil. A watch that was open during an upgrade of the CRD
	// still prunes the new fields, so the cached spec can differ from the stored one.
	accepted *v1alpha1.StorageReport
}

// publish returns nil only if the hub now holds this content.
func (r *reporter) publish(ctx context.Context, content v1alpha1.StorageReportSpec, status status) error {
	hub, report, err := r.read()
	if !sameContent(content, r.latest) {
		r.latest, r.latest.ChangedAt, r.accepted = content, metav1.Now(), nil
	}
	if err != nil {
		return err
	}

	if r.holdsLatest(report) {
		r.latest.ChangedAt = report.Spec.ChangedAt
	} else if err = hub.writeSpec(ctx, report, r.latest); err == nil {
		r.accepted = report
	}
	switch {
	case err == nil:
		return hub.writeStatus(ctx, report, status)
	case errors.Is(err, errTooLarge):
		status.unavailable = []conditionCause{causef(v1alpha1.ReasonReportTooLarge,
			"The latest content is too large for the hub's API server. The last content that fitted stays.")}
	case errors.Is(err, errCRDOutdated):
		status.unavailable = []conditionCause{causef(v1alpha1.ReasonCRDOutdated,
			"The hub's StorageReport CRD is older than the agent. Apply the CRD of the agent's release on the hub.")}
	default:
		return err
	}
	return errors.Join(err, r.markRefused(ctx, hub, report, status))
}

func (r *reporter) holdsLatest(report *v1alpha1.StorageReport) bool {
	isAccepted := r.accepted != nil && report.UID == r.accepted.UID && report.Generation == r.accepted.Generation
	return report.ResourceVersion != "" && (isAccepted || sameContent(report.Spec, r.latest))
}

func (r *reporter) markRefused(
	ctx context.Context, hub *hubConnection, report *v1alpha1.StorageReport, status status,
) error {
	if report.ResourceVersion == "" {
		// There is no last good content, but the condition needs an object to stand on.
		bare := v1alpha1.StorageReportSpec{
			ChangedAt: r.latest.ChangedAt, Addon: r.latest.Addon,
			OpenShiftID: r.latest.OpenShiftID, KubeSystemUID: r.latest.KubeSystemUID, Claim: r.latest.Claim,
		}
		if err := hub.writeSpec(ctx, report, bare); err != nil {
			return err
		}
	}
	return hub.writeStatus(ctx, report, status)
}

// markStale leaves the content alone, and says that it is no longer the latest.
func (r *reporter) markStale(ctx context.Context, cause conditionCause) error {
	hub, report, err := r.read()
	if err != nil || report.ResourceVersion == "" {
		return err
	}
	return hub.writeStatus(ctx, report, status{unavailable: []conditionCause{cause}})
}

// markStaleOrCreate is markStale, but makes an empty report if there is none for the condition to stand on.
func (r *reporter) markStaleOrCreate(ctx context.Context, addon bool, cause conditionCause) error {
	hub, report, err := r.read()
	if err == nil && report.ResourceVersion == "" {
		err = hub.writeSpec(ctx, report, v1alpha1.StorageReportSpec{ChangedAt: metav1.Now(), Addon: addon})
	}
	if err != nil {
		return err
	}
	return hub.writeStatus(ctx, report, status{unavailable: []conditionCause{cause}})
}

// read returns a copy of the hub's report, or a new one without a resource version.
func (r *reporter) read() (*hubConnection, *v1alpha1.StorageReport, error) {
	hub := r.hub.current.Load()
	switch state := hub.report.State(); {
	case apierrors.IsNotFound(state.Err):
		return nil, nil, errors.New("the hub lacks the StorageReport CRD: install the odf-topology chart there")
	case state.Err != nil:
		return nil, nil, state.Err
	case !state.Synced:
		return nil, nil, errHubNotSynced
	}
	cached, _ := hub.report.Get(r.cluster, v1alpha1.ReportName)
	report := cached.DeepCopy()
	report.APIVersion, report.Kind = v1alpha1.GroupVersion.String(), "StorageReport"
	report.Namespace, report.Name = r.cluster, v1alpha1.ReportName
	return hub, report, nil
}

func sameContent(a, b v1alpha1.StorageReportSpec) bool {
	a.ChangedAt = b.ChangedAt
	return equality.Semantic.DeepEqual(a, b)
}

// writeSpec stores a new spec. On success it brings report up to date.
func (h *hubConnection) writeSpec(
	ctx context.Context, report *v1alpha1.StorageReport, spec v1alpha1.StorageReportSpec,
) error {
	stored, err := h.sendSpec(ctx, *report, spec)
	if err != nil {
		return err
	}
	slog.Info("Reported new content", "generation", stored.Generation)
	h.telemetry.reported(stored.Generation)
	*report = stored
	return nil
}

// sendSpec creates or updates the report, and returns it as the hub stores it.
func (h *hubConnection) sendSpec(
	ctx context.Context, report v1alpha1.StorageReport, spec v1alpha1.StorageReportSpec,
) (stored v1alpha1.StorageReport, err error) {
	if encoded, err := json.Marshal(spec); err == nil && len(encoded) > maxSpecBytes {
		return stored, errTooLarge
	}
	report.Spec = spec
	object, err := toUnstructured(&report)
	if err != nil {
		return stored, err
	}
	if report.ResourceVersion == "" {
		object, err = h.reports.Create(ctx, object,
			metav1.CreateOptions{FieldManager: agentManager, FieldValidation: fieldValidation})
	} else {
		object, err = h.reports.Update(ctx, object,
			metav1.UpdateOptions{FieldManager: agentManager, FieldValidation: fieldValidation})
	}
	if isTooLarge(err) {
		return stored, errTooLarge
	}
	if apierrors.IsBadRequest(err) && strings.Contains(err.Error(), "unknown field") {
		return stored, errCRDOutdated
	}
	if err != nil {
		return stored, fmt.Errorf("write the report: %w", err)
	}
	return fromUnstructured(object)
}

// isTooLarge knows a hub's lower limit too. etcd's refusal comes as a plain 500, which only its text tells from others.
func isTooLarge(err error) bool {
	if err == nil {
		return false
	}
	return apierrors.IsRequestEntityTooLargeError(err) || strings.Contains(err.Error(), "request is too large")
}

func (h *hubConnection) writeStatus(ctx context.Context, report *v1alpha1.StorageReport, status status) error {
	changed := false
	for _, condition := range status.conditions() {
		changed = meta.SetStatusCondition(&report.Status.Conditions, condition) || changed
	}
	if changed {
		if err := h.sendStatus(ctx, report); err != nil {
			return err
		}
	}
	h.telemetry.conditionsStored(report.Status.Conditions)
	return nil
}

func (h *hubConnection) sendStatus(ctx context.Context, report *v1alpha1.StorageReport) error {
	object, err := toUnstructured(report)
	if err != nil {
		return err
	}
	_, err = h.reports.UpdateStatus(ctx, object,
		metav1.UpdateOptions{FieldManager: agentManager, FieldValidation: fieldValidation})
	if err != nil {
		return fmt.Errorf("write the report's conditions: %w", err)
	}
	return nil
}

func fromUnstructured(object *unstructured.Unstructured) (report v1alpha1.StorageReport, err error) {
	err = runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &report)
	return report, err
}

func toUnstructured(report *v1alpha1.StorageReport) (*unstructured.Unstructured, error) {
	object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(report)
	return &unstructured.Unstructured{Object: object}, err
}
