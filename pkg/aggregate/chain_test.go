package aggregate_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// shape is a supported way to protect an application.
type shape struct{ storage, version string }

const (
	internalStorage = "internal"
	clientStorage   = "provider and client"
	metroStorage    = "Metro"
	otherStorage    = "third-party"
)

func shapes() (all []shape) {
	for _, version := range []string{"4.17.5", "4.18.3", "4.19.1", "4.20.0", "4.21.2", "4.22.0"} {
		for _, storage := range []string{internalStorage, clientStorage, metroStorage, otherStorage} {
			if storage != clientStorage || version >= "4.18" {
				all = append(all, shape{storage, version})
			}
		}
	}
	return all
}

// chain is the application shop on cluster a, with every link that protects it on b. A nil object is absent.
type chain struct {
	shape
	a, b *Cluster
	// aHost and bHost are the clusters of their providers.
	aHost, bHost                                    *Cluster
	mco, peering, policy, aDR, bDR, aNet, bNet, app Thing
	more                                            Parts
}

func (c *chain) Objects() []Object {
	parts := Parts{c.a, c.b, c.aHost, c.bHost}
	for _, thing := range []Thing{c.mco, c.peering, c.policy, c.aDR, c.bDR, c.aNet, c.bNet, c.app} {
		if thing != nil {
			parts = append(parts, thing)
		}
	}
	return append(parts, c.more).Objects()
}

func (c *chain) view() aggregate.View { return whole(c).At(&Noon, inventory.SyncTimes{}) }

func (c *chain) shop(t require.TestingT) api.Application {
	app, found := c.view().Application("apps", "shop")
	require.True(t, found)
	return app
}

func healthy(s shape) *chain {
	c := &chain{
		shape: s, mco: MCO(s.version), peering: Peering("a", "b"), policy: Policy("a", "b", "5m"),
		aDR: DRCluster("a"), bDR: DRCluster("b"), aNet: Submariner("a"), bNet: Submariner("b"),
		app: Application("shop", "a", "b").SyncedAt(Noon.Add(-time.Minute)),
	}
	switch s.storage {
	case internalStorage:
		c.a, c.b = internal("a", s.version), internal("b", s.version)
		if s.version < "4.19" {
			ref := Object{"name": odftest.StorageClusterName, "namespace": odftest.Namespace}
			c.peering.Set("spec.items", []Object{
				{"clusterName": "a", "storageClusterRef": ref}, {"clusterName": "b", "storageClusterRef": ref},
			})
		}
	case clientStorage:
		c.a, c.b = Plain("a"), Plain("b")
		c.aHost = Provider("p", "a").With(At(s.version), mirrors("OK"))
		c.bHost = Provider("q", "b").With(At(s.version), mirrors("OK"))
	case metroStorage:
		c.a, c.b = External("a", "ceph").With(At(s.version)), External("b", "ceph").With(At(s.version))
		c.peering, c.policy, c.aNet, c.bNet = MetroPeering("a", "b"), Policy("a", "b", "0m"), nil, nil
		c.app.Set("status.lastGroupSyncTime", nil)
	case otherStorage:
		c.a, c.b, c.peering = Plain("a").With(Silent), Plain("b").With(Silent), nil
		c.policy.Set("status.async.peerClasses", []Object{{"storageClassName": "array", "offloaded": true}})
	}
	c.aHost, c.bHost = cmp.Or(c.aHost, c.a), cmp.Or(c.bHost, c.b)
	for _, cluster := range []*Cluster{c.a, c.b, c.aHost, c.bHost} {
		cluster.Report.Protection = &v1alpha1.Protection{
			Ramen: v1alpha1.ServiceAvailable, Velero: v1alpha1.ServiceAvailable, ObjectStore: v1alpha1.ServiceAvailable,
			KubeVirtPlugin: true,
		}
	}
	if s.version < "4.18" {
		c.policy.Set("status.async", nil).Set("status.sync", nil)
	}
	return c
}

// internal is a cluster with its own Ceph, which is its own client from 4.19.
func internal(name, version string) *Cluster {
	c := Provider(name).With(At(version))
	c.Storage[0].StorageCluster.DROptimized = "true"
	if version < "4.19" {
		c.With(NoLocalClient).Report.StorageClients = nil
	}
	return c.With(mirrors("OK"))
}

// reported is the agent's entry for a cluster's StorageCluster, with a consumer for each client.
func reported(c *Cluster) *v1alpha1.StorageCluster {
	if c.Report.StorageClusters == nil {
		info := c.Storage[0]
		storage := v1alpha1.StorageCluster{
			Namespace: odftest.Namespace, Name: info.StorageCluster.NamespacedName.Name, Phase: "Ready",
			CephHealth: "HEALTH_OK",
		}
		for _, client := range info.Clients {
			storage.Consumers = append(storage.Consumers,
				v1alpha1.Consumer{
					Name: client.ClientID, ClientName: client.Name, ClusterID: client.ClusterID, State: "Ready",
				})
		}
		c.Report.StorageClusters = []v1alpha1.StorageCluster{storage}
	}
	return &c.Report.StorageClusters[0]
}

func cephHealth(health string) func(*Cluster) {
	return func(c *Cluster) { reported(c).CephHealth = health }
}

// mirrors puts the health where the cluster's release has it, and a left-over ERROR where it does not.
func mirrors(health string) func(*Cluster) {
	return func(c *Cluster) {
		storage := reported(c)
		storage.Pools, storage.RadosNamespaces = []v1alpha1.Pool{{Name: odftest.PoolName, MirroringHealth: health}}, nil
		if c.Storage[0].Version < "4.19" {
			return
		}
		storage.Pools[0].MirroringHealth = "ERROR"
		for _, consumer := range storage.Consumers {
			storage.RadosNamespaces = append(storage.RadosNamespaces,
				v1alpha1.RadosNamespace{Name: "a-" + consumer.Name, Consumer: consumer.Name, MirroringHealth: health},
				v1alpha1.RadosNamespace{Name: "b-" + consumer.Name, Consumer: consumer.Name, MirroringHealth: "OK"})
		}
	}
}

func isHub(c *Cluster) { c.Labels = map[string]string{"local-cluster": "True"} }

// clientInfoOf is the ConfigMap that MCO would write for these clusters.
func clientInfoOf(clusters ...Part) Thing {
	return MCOKnows().Set("data", whole(clusters...).ClientInfo().Data)
}

func TestAHealthyFleetOfEachShapeRaisesNothing(t *testing.T) {
	for _, s := range shapes() {
		t.Run(s.storage+" "+s.version, func(t *testing.T) {
			c := healthy(s)
			c.more = Parts{clientInfoOf(c)}
			require.Empty(t, c.view().Findings(aggregate.FindingFilter{}))
			require.Equal(t, new(true), c.view().Pairs(aggregate.PairFilter{})[0].Ready)

			app := c.shop(t)
			require.Equal(t, api.ProtectionProtected, app.Protection)
			require.Equal(t, new("b"), app.Failover.To)
			rpo, reasons, unchecked := api.RPOMet, "", []api.Link{}
			if s.storage == metroStorage {
				rpo, reasons, unchecked = api.RPONotApplicable, "FenceFirst@a", []api.Link{api.LinkHubOperator,
					api.LinkFencing}
			}
			if s.storage == otherStorage {
				unchecked = []api.Link{api.LinkTargetServices, api.LinkStorageHealth, api.LinkVolumes}
			}
			require.Equal(t, rpo, app.RPO)
			require.Equal(t, reasons, summary(app.Failover.Reasons))
			require.Equal(t, new(reasons == ""), app.Failover.Ready)
			require.Equal(t, unchecked, app.Unchecked)
		})
	}
}

func TestHealthThatIsNotSeenIsUncheckedAndChangesNothingElse(t *testing.T) {
	c := healthy(shape{internalStorage, "4.21.2"})
	c.b.ByView, c.aNet = true, nil
	app := c.shop(t)
	require.Equal(t, []api.Link{api.LinkTargetServices, api.LinkCephHealth, api.LinkMirroringHealth, api.LinkNetwork},
		app.Unchecked)
	require.Equal(t, api.ProtectionProtected, app.Protection)
	require.Equal(t, new(true), app.Failover.Ready)
}

func hasError(view aggregate.View) bool {
	return slices.ContainsFunc(view.Findings(aggregate.FindingFilter{}), func(f api.Finding) bool {
		return f.Severity == api.FindingSeverityError
	})
}
