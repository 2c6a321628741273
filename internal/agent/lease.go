package agent

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
)

var leaseResource = schema.GroupVersionResource{Group: "coordination.k8s.io", Version: "v1", Resource: "leases"}

// lease is the addon's sign of health, which the klusterlet turns into its Available condition.
type lease struct {
	client    dynamic.Interface
	namespace string
	interval  time.Duration
	renewed   time.Time
}

// renew writes the lease if it is due, and returns the time until it is due again.
func (l *lease) renew(ctx context.Context) (time.Duration, error) {
	if l.namespace == "" {
		return l.interval, nil
	}
	if left := l.interval - time.Since(l.renewed); left > 0 {
		return left, nil
	}
	now := time.Now()
	object := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": leaseResource.GroupVersion().String(),
		"kind":       "Lease",
		"metadata":   map[string]any{"name": v1alpha1.ReportName},
		"spec":       map[string]any{"renewTime": now.UTC().Format(metav1.RFC3339Micro)},
	}}
	_, err := l.client.Resource(leaseResource).Namespace(l.namespace).
		Apply(ctx, v1alpha1.ReportName, object, metav1.ApplyOptions{FieldManager: agentManager, Force: true})
	if err != nil {
		return 0, fmt.Errorf("renew the lease: %w", err)
	}
	l.renewed = now
	return l.interval, nil
}
