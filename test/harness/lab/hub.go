package lab

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

// Hub runs Ramen's hub operator, `hub addon` and `hub serve`.
type Hub struct {
	*cluster
	// Service is the URL of `hub serve`, which asks for no login.
	Service string

	fleet     *fleet.Fleet
	serve     *standin.Pod
	operator  *operator
	isStopped atomic.Bool
}

func (l *Lab) startHub() *Hub {
	t, ctx := l.t, l.t.Context()
	h := &Hub{fleet: l.startFleet()}
	var err error
	h.cluster, err = l.Release.installCRDs(ctx, h.fleet.Hub, "hub")
	require.NoError(t, err)
	require.NoError(t, h.EnsureNamespace(ctx, opsNamespace))
	require.NoError(t, h.Apply(ctx, odftest.Join(
		odftest.CSV(hubNamespace, "odf-multicluster-orchestrator", l.Release.odfVersion()),
		"apiVersion: "+apiserver.AddonAPI+"\nkind: ClusterManagementAddOn\nmetadata: {name: work-manager}\nspec: {}")))
	address, err := process.FreeAddress()
	require.NoError(t, err)
	h.serve, err = h.fleet.ServeOpenly(ctx, address)
	require.NoError(t, err)
	h.Service = "http://" + address
	h.operator, err = l.newOperator(h.Server, "dr-hub")
	require.NoError(t, err)
	l.repeat(h.Server, func(ctx context.Context) error { return h.operator.keep(ctx, !h.isStopped.Load()) })
	return h
}

// StopOperator ends Ramen on the hub until StartOperator.
func (h *Hub) StopOperator() {
	h.isStopped.Store(true)
	h.operator.stop()
}

// StartOperator undoes StopOperator.
func (h *Hub) StartOperator() { h.isStopped.Store(false) }

// PeerClasses names the storage classes that Ramen has found on both clusters.
func (h *Hub) PeerClasses() (names []string) {
	policy := h.get("DRPolicy", "", policyName)
	classes := slices.Concat(policy.items("status.async.peerClasses"), policy.items("status.sync.peerClasses"))
	for _, class := range classes {
		names = append(names, class.text("storageClassName"))
	}
	return names
}

// RecoverHub loses the hub, and restores its objects on a new one, which the sites that are up then join.
// As with ACM's backup, the objects come back with new UIDs, and with no status or owners.
func (l *Lab) RecoverHub() {
	t, ctx, old := l.t, l.t.Context(), l.Hub()
	var backup []*unstructured.Unstructured
	for _, kind := range []string{
		"StorageReport", "DRCluster", "DRPolicy", "Placement", "DRPlacementControl", "ManagedCluster",
	} {
		for _, o := range old.list(kind) {
			restored := o.DeepCopy()
			delete(restored.Object, "status")
			for _, field := range []string{
				"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "ownerReferences",
			} {
				unstructured.RemoveNestedField(restored.Object, "metadata", field)
			}
			backup = append(backup, restored)
		}
	}
	old.StopOperator()
	old.serve.Kill()
	old.fleet.Addon.Kill()
	old.fleet.StopOCM()
	old.Close()

	hub := l.startHub()
	require.NoError(t, hub.ApplyAs(ctx, "velero", backup...))
	require.NoError(t, hub.Apply(ctx, l.mirrorPeer()))
	l.hub.Store(hub)
	for _, site := range l.sites() {
		if !site.isUp() {
			require.NoError(t, hub.Apply(ctx, unreachable(site.Name)))
			continue
		}
		require.NoError(t, site.spoke.MoveTo(ctx, hub.fleet))
		require.NoError(t, site.enableAddons(ctx, hub))
	}
}

// unreachable is the status that a hub gives to a restored cluster that never calls.
func unreachable(name string) string {
	return odftest.JSON(fields{
		"apiVersion": "cluster.open-cluster-management.io/v1", "kind": "ManagedCluster",
		"metadata": fields{"name": name},
		"status": fields{"conditions": []any{
			newCondition("ManagedClusterConditionAvailable", "Unknown", "ManagedClusterLeaseUpdateStopped"),
		}},
	})
}
