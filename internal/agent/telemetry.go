package agent

import (
	"context"
	"fmt"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/kube/events"
)

var reasonOfAction = map[action]string{create: "Created", update: "Updated", remove: "Deleted", unlabel: "Released"}

// telemetry turns what the agent does into metrics, and into Events on its own Deployment.
type telemetry struct {
	events     *events.Recorder
	deployment corev1.ObjectReference

	registry *prometheus.Registry
	writes   *prometheus.CounterVec
	failures prometheus.Counter
	degraded *prometheus.GaugeVec
	// degradedBy is empty while the report is not Degraded. Only the worker uses it.
	degradedBy conditionCause
}

func newTelemetry(options Options, synced func() bool) (*telemetry, error) {
	recorder, err := events.NewRecorder(options.Cluster, agentManager)
	if err != nil {
		return nil, err
	}
	registry := prometheus.NewRegistry()
	metrics := promauto.With(registry)
	metrics.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "odf_topology_agent_synced", Help: "1 while the hub holds the agent's latest content.",
	}, func() float64 {
		if synced() {
			return 1
		}
		return 0
	})
	return &telemetry{
		events: recorder,
		deployment: corev1.ObjectReference{
			APIVersion: "apps/v1", Kind: "Deployment", Namespace: options.Namespace, Name: agentManager,
		},
		registry: registry,
		writes: metrics.NewCounterVec(prometheus.CounterOpts{
			Name: "odf_topology_agent_writes_total", Help: "Changes of odf-info, the claim and the report's content.",
		}, []string{"kind"}),
		failures: metrics.NewCounter(prometheus.CounterOpts{
			Name: "odf_topology_agent_reconcile_errors_total", Help: "Passes over the cluster that failed.",
		}),
		degraded: metrics.NewGaugeVec(prometheus.GaugeOpts{
			Name: "odf_topology_agent_degraded", Help: "1, with the reason, while the report is Degraded.",
		}, []string{"reason"}),
	}, nil
}

// start records no Events for an agent without a namespace, which has nowhere to put them.
func (t *telemetry) start(ctx context.Context) {
	if t.deployment.Namespace != "" {
		t.events.Start(ctx)
	}
}

func (t *telemetry) changed(c *change) {
	kind, reason := kindNames[c.kind.Resource], reasonOfAction[c.action]
	t.writes.WithLabelValues(kind).Inc()
	t.events.Normal(t.deployment, reason,
		fmt.Sprintf("%s %s %q", reason, kind, strings.TrimPrefix(c.target.Path(), "/")))
}

func (t *telemetry) reported(generation int64) {
	t.writes.WithLabelValues("StorageReport").Inc()
	t.events.Normal(t.deployment, v1alpha1.ReasonReported,
		fmt.Sprintf("Sent generation %d of the report to the hub", generation))
}

// conditionsStored takes the conditions that the hub now holds.
func (t *telemetry) conditionsStored(conditions []metav1.Condition) {
	var now conditionCause
	if c := meta.FindStatusCondition(conditions, v1alpha1.ConditionDegraded); c.Status == metav1.ConditionTrue {
		now = conditionCause{c.Reason, c.Message}
	}
	if now == t.degradedBy {
		return
	}
	if now.reason != "" {
		t.degraded.WithLabelValues(now.reason).Set(1)
		t.events.Warning(t.deployment, now.reason, now.message)
	}
	if now.reason != t.degradedBy.reason {
		t.degraded.DeleteLabelValues(t.degradedBy.reason)
	}
	t.degradedBy = now
}

// failed counts every failure, but makes an Event only of one that is not the same as the last.
func (t *telemetry) failed(err error, isNew bool) {
	t.failures.Inc()
	if isNew {
		t.events.Warning(t.deployment, "ReconcileFailed", err.Error())
	}
}
