package standin

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	workclient "open-cluster-management.io/api/client/work/clientset/versioned"
	workv1 "open-cluster-management.io/api/work/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// manifest is an object that a ManifestWork carried. An orphan stays on the cluster when the ManifestWork goes.
type manifest struct {
	object   *unstructured.Unstructured
	isOrphan bool
}

// applyWorks applies what is new or changed, and deletes what no ManifestWork carries any more.
func (k *Klusterlet) applyWorks(ctx context.Context, works []workv1.ManifestWork) error {
	var errs []error
	carried := map[[3]string]bool{}
	for _, work := range works {
		err := k.applyWork(ctx, work, carried)
		errs = append(errs, err, k.reportWork(ctx, work.DeepCopy(), err))
	}
	for key, m := range k.applied {
		if carried[key] || m.isOrphan {
			continue
		}
		delete(k.applied, key)
		err := k.Spoke.ClientFor(m.object).Delete(ctx, m.object.GetName(), metav1.DeleteOptions{})
		errs = append(errs, client.IgnoreNotFound(err))
	}
	return errors.Join(errs...)
}

func (k *Klusterlet) applyWork(ctx context.Context, work workv1.ManifestWork, carried map[[3]string]bool) (err error) {
	option := work.Spec.DeleteOption
	orphansAll := option != nil && option.PropagationPolicy == workv1.DeletePropagationPolicyTypeOrphan
	for _, raw := range work.Spec.Workload.Manifests {
		object := &unstructured.Unstructured{}
		if err := object.UnmarshalJSON(raw.Raw); err != nil {
			return err
		}
		delete(object.Object, "status")
		key := [3]string{object.GetKind(), object.GetNamespace(), object.GetName()}
		carried[key] = true
		if err != nil || equality.Semantic.DeepEqual(k.applied[key].object, object) {
			continue
		}
		if err = k.write(ctx, work, object); err == nil {
			_, isMarked := object.GetAnnotations()[addonv1beta1.DeletionOrphanAnnotationKey]
			k.applied[key] = manifest{object, orphansAll || isMarked}
		}
	}
	return err
}

// write replaces an object's content, as OCM's default strategy does. Server-side apply would turn a mapping that
// Ramen has emptied into null, which its CRD refuses.
func (k *Klusterlet) write(ctx context.Context, work workv1.ManifestWork, object *unstructured.Unstructured) error {
	if !isOfAddon(&work) {
		objects := k.Spoke.ClientFor(object)
		if present, err := objects.Get(ctx, object.GetName(), metav1.GetOptions{}); err == nil {
			next := object.DeepCopy()
			next.Object["metadata"] = present.Object["metadata"]
			next.SetLabels(labels.Merge(present.GetLabels(), object.GetLabels()))
			next.SetAnnotations(labels.Merge(present.GetAnnotations(), object.GetAnnotations()))
			_, err = objects.Update(ctx, next, metav1.UpdateOptions{FieldManager: "work-agent"})
			return err
		}
	}
	return k.Spoke.ApplyAs(ctx, "work-agent", object)
}

func isOfAddon(work *workv1.ManifestWork) bool { return work.Labels[addonv1beta1.AddonLabelKey] != "" }

// reportWork sets the conditions that Ramen waits for. An addon's health comes from its lease, so its works get none.
func (k *Klusterlet) reportWork(ctx context.Context, work *workv1.ManifestWork, failure error) error {
	if isOfAddon(work) {
		return nil
	}
	status, reason, changed := metav1.ConditionTrue, "AppliedManifestWorkComplete", false
	if failure != nil {
		status, reason = metav1.ConditionFalse, "AppliedManifestWorkFailed"
	}
	for _, name := range []string{workv1.WorkApplied, workv1.WorkAvailable} {
		changed = meta.SetStatusCondition(&work.Status.Conditions, metav1.Condition{
			Type: name, Status: status, Reason: reason, ObservedGeneration: work.Generation,
		}) || changed
	}
	if !changed {
		return nil
	}
	_, err := workclient.NewForConfigOrDie(k.Hub.Config).WorkV1().ManifestWorks(k.Cluster).
		UpdateStatus(ctx, work, metav1.UpdateOptions{})
	return err
}
