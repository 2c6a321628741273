package spoke

import (
	"context"
	"errors"
	"sync"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/internal/odf"
)

// ErrNotSynced means that some kind has not been read yet, so an empty list would mean nothing.
var ErrNotSynced = errors.New("still reading the cluster")

// The kinds that the agent may also write.
var (
	InfoKind  = kindwatch.Kind{Versions: v1, Resource: "configmaps", BuiltIn: true, Name: odf.ConfigMapName}
	ClaimKind = kindwatch.Kind{
		Group: "cluster.open-cluster-management.io", Versions: v1alpha1, Resource: "clusterclaims", Name: odf.ClaimName,
	}
)

var (
	v1       = []string{"v1"}
	v1alpha1 = []string{"v1alpha1"}
)

const (
	ocsGroup  = "ocs.openshift.io"
	rookGroup = "ceph.rook.io"
)

// Cache follows one cluster.
type Cache struct {
	client   *kindwatch.Client
	onChange func(newInfo bool)
	sources  []source
}

type source struct {
	kind  kindwatch.Kind
	run   func(context.Context)
	state func() kindwatch.State
	fill  func(*Snapshot)
}

// NewCache prepares the watches. onChange must not block. It is told whether the change is new content in odf-info.
func NewCache(client *kindwatch.Client, onChange func(newInfo bool)) *Cache {
	type kind = kindwatch.Kind
	c := &Cache{client: client, onChange: onChange}

	follow(c, InfoKind, decodeConfigMap, func(s *Snapshot, all []ConfigMap) { s.Infos = all })
	var claims *kindwatch.Watch[Claim]
	claims = follow(c, ClaimKind, decodeClaim, func(s *Snapshot, all []Claim) {
		s.ClaimsServed = claims.State().Installed
		if len(all) > 0 {
			s.Claim = &all[0]
		}
	})
	follow(c, kind{Versions: v1, Resource: "namespaces", BuiltIn: true, Name: "kube-system"},
		decodeUID, func(s *Snapshot, all []string) { s.KubeSystemUID = first(all) })
	follow(c, kind{Group: "config.openshift.io", Versions: v1, Resource: "clusterversions", Name: "version"},
		decodeOpenShiftID, func(s *Snapshot, all []string) { s.OpenShiftID = first(all) })
	// OLM copies a CSV into every namespace, and each copy is large.
	originalCSVs := kind{
		Group: "operators.coreos.com", Versions: v1alpha1, Resource: "clusterserviceversions",
		LabelSelector: "!olm.copiedFrom",
	}
	follow(c, originalCSVs, decodeOperator, func(s *Snapshot, all []Operator) { s.Operators = all })
	follow(c, kind{Group: ocsGroup, Versions: v1, Resource: "storageclusters"},
		decodeStorageCluster, func(s *Snapshot, all []StorageCluster) { s.StorageClusters = all })
	follow(c, kind{Group: ocsGroup, Versions: v1alpha1, Resource: "storageconsumers"},
		decodeConsumer, func(s *Snapshot, all []Consumer) { s.Consumers = all })
	follow(c, kind{Group: ocsGroup, Versions: v1alpha1, Resource: "storageclients"},
		decodeClient, func(s *Snapshot, all []Client) { s.Clients = all })
	follow(c, kind{Group: rookGroup, Versions: v1, Resource: "cephclusters"},
		decodeCephCluster, func(s *Snapshot, all []CephCluster) { s.CephClusters = all })
	follow(c, kind{Group: rookGroup, Versions: v1, Resource: "cephblockpools"},
		decodePool, func(s *Snapshot, all []Pool) { s.Pools = all })
	follow(c, kind{Group: "storage.k8s.io", Versions: v1, Resource: "storageclasses", BuiltIn: true},
		decodeClass, func(s *Snapshot, all []Class) { s.Classes = all })
	follow(c, kind{Group: rookGroup, Versions: v1, Resource: "cephblockpoolradosnamespaces"},
		decodeRadosNamespace, func(s *Snapshot, all []RadosNamespace) { s.RadosNamespaces = all })
	follow(c, kind{Group: ocsGroup, Versions: v1, Resource: "storageclusterpeers"},
		decodePeer, func(s *Snapshot, all []Peer) { s.Peers = all })
	return c
}

func follow[T any](
	c *Cache, kind kindwatch.Kind, decode kindwatch.Decoder[T], fill func(*Snapshot, []T),
) *kindwatch.Watch[T] {
	var watch *kindwatch.Watch[T]
	watch = kindwatch.New(c.client, kind, decode, func(key kindwatch.Key) {
		_, exists := watch.Get(key.Namespace, key.Name)
		c.onChange(exists && kind.Resource == InfoKind.Resource)
	})
	c.sources = append(c.sources, source{
		kind: kind, run: watch.Run, state: watch.State, fill: func(s *Snapshot) { fill(s, watch.List()) },
	})
	return watch
}

func first(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[0]
}

// Run follows the cluster until ctx ends.
func (c *Cache) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, source := range c.sources {
		running.Go(func() { source.run(ctx) })
	}
	running.Wait()
}

// Snapshot returns the cluster as it is now, or an error unless every kind is current.
func (c *Cache) Snapshot() (*Snapshot, error) {
	snapshot, synced := &Snapshot{}, true
	for _, source := range c.sources {
		switch state := source.state(); {
		case state.Err != nil:
			return nil, state.Err
		case !state.Synced:
			synced = false
		}
	}
	if !synced {
		return nil, ErrNotSynced
	}
	for _, source := range c.sources {
		source.fill(snapshot)
	}
	return snapshot, nil
}
