package addon

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"open-cluster-management.io/addon-framework/pkg/agent"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	clusterv1 "open-cluster-management.io/api/cluster/v1"

	"github.com/odf-topology/odf-topology/internal/kube/events"
)

const (
	reasonCertificateRefused = "CertificateRefused"
	reasonManifestsRefused   = "ManifestsRefused"
)

// writtenKinds is by resource. A write of a status gets no Event: the status itself shows it.
var writtenKinds = map[string]struct {
	name  string
	event bool
}{
	"manifestworks":              {"ManifestWork", true},
	"roles":                      {"Role", true},
	"rolebindings":               {"RoleBinding", true},
	"storagereports":             {"StorageReport", true},
	"certificatesigningrequests": {"CertificateSigningRequest", false},
	"managedclusteraddons":       {"ManagedClusterAddOn", false},
	"clustermanagementaddons":    {"ClusterManagementAddOn", false},
}

// resourcePath finds the namespace, if any, and the resource in a request's path.
var resourcePath = regexp.MustCompile(`/apis/[^/]+/[^/]+/(?:namespaces/([^/]+)/)?([^/]+)`)

// telemetry turns what the manager does into metrics, and into Events on each cluster's ManagedClusterAddOn.
type telemetry struct {
	events  *events.Recorder
	addonOf func(cluster string) corev1.ObjectReference

	registry                      *prometheus.Registry
	writes, writeErrors, refusals *prometheus.CounterVec
	renders                       prometheus.Counter
}

func newTelemetry(
	hub *rest.Config, addonOf func(cluster string) corev1.ObjectReference, working, synced func() bool,
) (*telemetry, error) {
	recorder, err := events.NewRecorder(hub, Name+"-addon")
	if err != nil {
		return nil, err
	}
	registry := prometheus.NewRegistry()
	metrics := promauto.With(prometheus.WrapRegistererWithPrefix("odf_topology_addon_", registry))
	gauge := func(name, help string, holds func() bool) {
		metrics.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
			if holds() {
				return 1
			}
			return 0
		})
	}
	gauge("leader", "1 on the replica that is at work.", working)
	gauge("synced", "1 while that replica's watches of the hub are current.", synced)
	counter := func(name, help, label string) *prometheus.CounterVec {
		return metrics.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	t := &telemetry{
		events: recorder, addonOf: addonOf, registry: registry,
		writes:      counter("writes_total", "Writes that the hub accepted.", "kind"),
		writeErrors: counter("write_errors_total", "Writes that failed, other than by a conflict.", "kind"),
		refusals:    counter("refusals_total", "Certificate requests and manifests that were refused.", "reason"),
		renders: metrics.NewCounter(prometheus.CounterOpts{
			Name: "renders_total", Help: "Times that a cluster's manifests were rendered.",
		}),
	}
	// Prometheus sees no increase in a series that begins at 1.
	for _, kind := range writtenKinds {
		t.writes.WithLabelValues(kind.name)
		t.writeErrors.WithLabelValues(kind.name)
	}
	t.refusals.WithLabelValues(reasonCertificateRefused)
	t.refusals.WithLabelValues(reasonManifestsRefused)
	return t, nil
}

func (t *telemetry) refused(cluster, reason, message string) {
	t.refusals.WithLabelValues(reason).Inc()
	t.events.Warning(t.addonOf(cluster), reason, message)
}

// wrap sees writes in the transport, because the framework tells no one of its own.
func (t *telemetry) wrap(next http.RoundTripper) http.RoundTripper {
	return roundTripper(func(request *http.Request) (*http.Response, error) {
		response, err := next.RoundTrip(request)
		if request.Method != http.MethodGet && request.Context().Err() == nil {
			t.wrote(request, response, err)
		}
		return response, err
	})
}

func (t *telemetry) wrote(request *http.Request, response *http.Response, err error) {
	path := resourcePath.FindStringSubmatch(request.URL.Path)
	if path == nil {
		return
	}
	cluster, kind := path[1], writtenKinds[path[2]]
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		if response.StatusCode == http.StatusConflict || response.StatusCode == http.StatusNotFound {
			return // A cache was behind, which is routine.
		}
		err = fmt.Errorf("the hub answered %s", response.Status)
	}
	if err != nil {
		t.writeErrors.WithLabelValues(kind.name).Inc()
		if cluster != "" {
			t.events.Warning(t.addonOf(cluster), "WriteFailed", fmt.Sprintf("Cannot write the %s: %v", kind.name, err))
		}
		return
	}
	t.writes.WithLabelValues(kind.name).Inc()
	reason := "Updated"
	if response.StatusCode == http.StatusCreated {
		reason = "Created"
	} else if request.Method == http.MethodDelete {
		reason = "Deleted"
	}
	if kind.event {
		t.events.Normal(t.addonOf(cluster), reason, reason+" the agent's "+kind.name)
	}
}

// observedAgent counts the renders of an agent's manifests, and records why one is refused.
type observedAgent struct {
	agent.AgentAddon
	telemetry *telemetry
}

func (a observedAgent) Manifests(
	ctx context.Context, cluster *clusterv1.ManagedCluster, addon *addonv1beta1.ManagedClusterAddOn,
) ([]runtime.Object, error) {
	slog.Debug("Rendering the agent's manifests", "cluster", cluster.Name)
	a.telemetry.renders.Inc()
	objects, err := a.AgentAddon.Manifests(ctx, cluster, addon)
	if err != nil && !awaitsConfig(addon) && !showsError(addon, err) {
		a.telemetry.refused(cluster.Name, reasonManifestsRefused, err.Error())
	}
	return objects, err
}

// awaitsConfig is true for a moment whenever an addon gets another config.
func awaitsConfig(addon *addonv1beta1.ManagedClusterAddOn) bool {
	config, has := desiredConfig(addon)
	return has && (config == nil || config.SpecHash == "")
}

// showsError tells a retry from a new refusal.
func showsError(addon *addonv1beta1.ManagedClusterAddOn, err error) bool {
	applied := meta.FindStatusCondition(addon.Status.Conditions, addonv1beta1.ManagedClusterAddOnManifestApplied)
	return applied != nil && strings.HasSuffix(applied.Message, err.Error())
}
