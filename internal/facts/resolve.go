package facts

import (
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Owner names facts that are worked out, and written, together: a cluster with its providers and clients,
// MCO with its keys, or one DR object.
type Owner struct {
	Kind            api.FactKind
	Namespace, Name string
}

var (
	// MCO owns the facts about MCO.
	MCO = Owner{Kind: api.FactKindMCO}
	// Collector owns the conditions of the kinds that cannot be listed, or are not served.
	Collector = Owner{Kind: api.FactKindCollectorCondition}
)

// ClusterOwner owns the facts about one cluster.
func ClusterOwner(name string) Owner { return Owner{Kind: api.FactKindCluster, Name: name} }

// ByOwner groups a fleet's facts.
func ByOwner(fleet *inventory.Fleet) map[Owner][]inventory.Fact {
	owned := map[Owner][]inventory.Fact{}
	for _, fact := range fleet.Facts() {
		owner := ownerOf(fact)
		owned[owner] = append(owned[owner], fact)
	}
	return owned
}

func ownerOf(fact inventory.Fact) Owner {
	switch fact := fact.(type) {
	case *inventory.Provider:
		return ClusterOwner(fact.Cluster)
	case *inventory.Client:
		return ClusterOwner(fact.ProviderCluster)
	case *inventory.MCO, *inventory.MCOEntry:
		return MCO
	case *inventory.CollectorCondition:
		if fact.Type == inventory.ConditionThrottled {
			return ClusterOwner(fact.Subject)
		}
		return Collector
	case *inventory.Application:
		return Owner{fact.Kind(), fact.Namespace, fact.Name}
	}
	return Owner{Kind: fact.Kind(), Name: fact.Key()}
}

// Objects gives decoded objects: the collector's caches, or a Set.
type Objects interface {
	// Get returns nil if there is no such object.
	Get(kind *Kind, namespace, name string) any
	// List is sorted by namespace and name.
	List(kind *Kind) []any
	// GroupsOf gives the views of an application's groups.
	GroupsOf(application Owner) []any
	// HasAll reports whether an object of this kind that Get does not find does not exist.
	HasAll(kind *Kind) bool
}

func get[T any](objects Objects, kind *Kind, namespace, name string) *T {
	object, _ := objects.Get(kind, namespace, name).(*T)
	return object
}

func list[T any](objects Objects, kind *Kind) (typed []*T) {
	for _, object := range objects.List(kind) {
		typed = append(typed, object.(*T))
	}
	return typed
}

// Unlisted holds, by kind, the conditions of the kinds that cannot be listed. That an object of such a kind is
// missing means nothing, and one that is there may be out of date.
type Unlisted map[string]*inventory.CollectorCondition

// Resolver works out facts from objects.
type Resolver struct {
	Objects  Objects
	Unlisted Unlisted
	// LacksRamen is true if the hub is known not to serve DRPlacementControls.
	LacksRamen bool
	// MayLackReports is true of files that hold no StorageReport.
	MayLackReports bool
	MCO            MCOSettings
	// Now is nil where nothing is stored, as for files.
	Now *time.Time
}

// Resolve gives an owner's facts, from the objects and from the facts that were stored before.
func (r Resolver) Resolve(owner Owner, stored []inventory.Fact) (resolved []inventory.Fact) {
	switch owner.Kind {
	case api.FactKindCluster:
		return r.clusterObjects(owner.Name).resolve(stored, r.Now)
	case api.FactKindApplication:
		return r.resolveApplication(owner)
	case api.FactKindMCO:
		return r.resolveMCO()
	case api.FactKindCollectorCondition:
		for _, condition := range r.Unlisted {
			resolved = append(resolved, condition)
		}
		if r.LacksRamen {
			resolved = append(resolved,
				&inventory.CollectorCondition{Type: inventory.ConditionNotServed, Subject: PlacementControls.Name})
		}
		return resolved
	}
	// Any other object is its own fact.
	for _, kind := range Kinds {
		if kind.Gives != owner.Kind {
			continue
		}
		if fact, ok := r.Objects.Get(kind, owner.Namespace, owner.Name).(inventory.Fact); ok {
			resolved = append(resolved, fact)
		}
	}
	return resolved
}
