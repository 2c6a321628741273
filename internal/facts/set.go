package facts

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Set holds decoded objects that are all at hand at once, as in files. The zero value is empty.
type Set struct {
	// Moment is the time that sync times and actions are measured against.
	Moment time.Time
	// SavedAt is when the objects were read from the hub, if that was before Moment.
	SavedAt *time.Time

	objects map[*Kind]map[objectKey]any
	owners  map[Owner]bool
	// named holds the clusters that any object names.
	named map[string]bool
	// groups has the view of each application on each cluster, and applicationsNamed those of each name.
	groups            map[Owner]map[string]any
	applicationsNamed map[string][]Owner
	// absent has a condition for each kind whose objects may exist though the set holds none.
	absent []inventory.Fact
	// listed and unlisted are the kinds that a gather could and could not list.
	listed, notServed []string
	unlisted          Unlisted
	lacksRamen        bool
}

type objectKey struct{ namespace, name string }

func (a objectKey) compare(b objectKey) int {
	if a.namespace != b.namespace {
		return cmp.Compare(a.namespace, b.namespace)
	}
	return cmp.Compare(a.name, b.name)
}

// Add takes what a kind's decoder returned.
func (s *Set) Add(kind *Kind, namespace, name string, decoded any) {
	if s.objects == nil {
		s.objects, s.owners, s.named = map[*Kind]map[objectKey]any{}, map[Owner]bool{}, map[string]bool{}
		s.groups, s.applicationsNamed = map[Owner]map[string]any{}, map[string][]Owner{}
	}
	if s.objects[kind] == nil {
		s.objects[kind] = map[objectKey]any{}
	}
	if !kind.Namespaced {
		namespace = ""
	}
	s.objects[kind][objectKey{namespace, name}] = decoded
	if application, isGroupView := ApplicationOf(decoded); isGroupView {
		if s.groups[application] == nil {
			s.groups[application] = map[string]any{}
		}
		s.groups[application][namespace] = decoded
		return
	}
	owner := kind.OwnerOf(namespace, name)
	if kind == PlacementControls {
		s.applicationsNamed[name] = append(s.applicationsNamed[name], owner)
	}
	s.owners[owner] = true
	if owner.Kind == api.FactKindCluster {
		s.named[owner.Name] = true
	}
	if fact, ok := decoded.(inventory.Fact); ok {
		for _, cluster := range fact.Mentions() {
			s.named[cluster] = true
		}
	}
}

// Get implements Objects.
func (s *Set) Get(kind *Kind, namespace, name string) any {
	return s.objects[kind][objectKey{namespace, name}]
}

// List implements Objects.
func (s *Set) List(kind *Kind) (objects []any) {
	for _, key := range slices.SortedFunc(maps.Keys(s.objects[kind]), objectKey.compare) {
		objects = append(objects, s.objects[kind][key])
	}
	return objects
}

// GroupsOf implements Objects.
func (s *Set) GroupsOf(application Owner) []any {
	return slices.Collect(maps.Values(s.groups[application]))
}

// HasAll implements Objects. Files that hold one object of a kind are taken to hold all.
func (s *Set) HasAll(kind *Kind) bool {
	return s.Has(kind) || slices.Contains(s.listed, kind.ID()) && !slices.Contains(s.notServed, kind.ID())
}

// Has reports whether the set holds any object of a kind.
func (s *Set) Has(kind *Kind) bool { return len(s.objects[kind]) > 0 }

// Names reports whether any object in the set names this cluster.
func (s *Set) Names(cluster string) bool { return s.named[cluster] }

// ReportsWithoutAddon counts the reports that are stale for want of their ManagedClusterAddOn.
func (s *Set) ReportsWithoutAddon() (count int) {
	for _, r := range list[report](s, reports) {
		if r.isAddon && s.Get(agentAddons, r.Cluster, agentAddons.ObjectName) == nil {
			count++
		}
	}
	return count
}

// Resolve gives the fleet that a collector with this stored fleet would make of the set.
func (s *Set) Resolve(stored *inventory.Fleet, mco MCOSettings, now *time.Time) *inventory.Fleet {
	resolver := Resolver{
		Objects: s, Unlisted: s.unlisted, LacksRamen: s.lacksRamen, MCO: mco, Now: now,
		MayLackReports: !s.Has(reports) && !slices.Contains(s.listed, reports.Name),
	}
	before := ByOwner(stored)
	resolved := append(resolver.Resolve(MCO, before[MCO]), resolver.Resolve(Collector, nil)...)
	for owner := range s.owners {
		if owner != MCO {
			resolved = append(resolved, resolver.Resolve(owner, before[owner])...)
		}
	}
	for i, fact := range resolved {
		switch fact := fact.(type) {
		case *inventory.Application:
			seen, last := *earliest(s.SavedAt, &s.Moment), before[ownerOf(fact)]
			app := fact.SeenAt(seen, last).Remembering(seen, last, cmp.Or(fact.LastSyncTime, lastSyncOf(last)))
			resolved[i], _ = app.At(s.Moment, get[inventory.DRPolicy](s, drPolicies, "", app.Policy))
		case *inventory.Cluster:
			resolved[i], _ = fact.At(s.Moment)
		}
	}
	return inventory.NewFleet(append(resolved, s.absent...)...)
}

func lastSyncOf(stored []inventory.Fact) *time.Time {
	if len(stored) == 0 {
		return nil
	}
	return stored[0].(*inventory.Application).LastSyncTime
}
