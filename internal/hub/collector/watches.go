package collector

import (
	"errors"
	"slices"
	"sync"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// watches are the caches of the hub's objects, with the owners whose facts they have changed.
type watches struct {
	// all has a watch for each of facts.Lists, which the kinds of that list share.
	all    []*kindwatch.Watch[any]
	byKind map[*facts.Kind]*kindwatch.Watch[any]
	// behind are the kinds that have not caught up since a takeover. Only the leader's own goroutine uses it.
	behind map[*facts.Kind]bool

	wake  chan struct{}
	mu    sync.Mutex
	dirty map[facts.Owner]struct{}
	// groups has the keys of the views of each application, and viewed the application of each.
	groups map[facts.Owner][]viewKey
	viewed map[viewKey]facts.Owner
}

type viewKey struct {
	kind *facts.Kind
	kindwatch.Key
}

// newWatches takes a function that gives the replica's snapshot, or nil.
func newWatches(client *kindwatch.Client, known func() *inventory.Fleet) *watches {
	w := &watches{
		behind: map[*facts.Kind]bool{},
		byKind: map[*facts.Kind]*kindwatch.Watch[any]{},
		wake:   make(chan struct{}, 1),
		dirty:  map[facts.Owner]struct{}{},
		groups: map[facts.Owner][]viewKey{}, viewed: map[viewKey]facts.Owner{},
	}
	for _, list := range facts.Lists {
		watch := w.newWatch(client, list, known)
		w.all = append(w.all, watch)
		for _, kind := range list {
			w.byKind[kind] = watch
		}
	}
	return w
}

func (w *watches) newWatch(
	client *kindwatch.Client, list facts.List, known func() *inventory.Fleet,
) *kindwatch.Watch[any] {
	kind := list[0]
	selection := kindwatch.Kind{
		Group: kind.Group, Versions: kind.Versions, Resource: kind.Resource, BuiltIn: kind.AlwaysServed,
		Name: kind.ObjectName, LabelSelector: kind.LabelSelector,
	}
	decode := func(object []byte) (any, error) {
		value, err := list.Decode(object)
		if errors.Is(err, facts.ErrIrrelevant) {
			return nil, kindwatch.ErrSkip
		}
		if fleet := known(); fleet != nil && err == nil {
			facts.ShareWith(fleet, value)
		}
		return value, err
	}
	return kindwatch.New(client, selection, decode, func(key kindwatch.Key) {
		if key != (kindwatch.Key{}) {
			for _, kind := range list {
				w.markOwnerOf(kind, key)
			}
		}
		signal(w.wake)
	})
}

func (w *watches) retry() {
	for _, watch := range w.all {
		watch.Retry()
	}
}

func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// Get implements facts.Objects.
func (w *watches) Get(kind *facts.Kind, namespace, name string) any {
	if w.behind[kind] {
		return nil
	}
	object, _ := w.byKind[kind].Get(namespace, name)
	return object
}

// List implements facts.Objects.
func (w *watches) List(kind *facts.Kind) []any {
	if w.behind[kind] {
		return nil
	}
	return w.byKind[kind].List()
}

// HasAll implements facts.Objects.
func (w *watches) HasAll(kind *facts.Kind) bool {
	return !w.behind[kind] && w.byKind[kind].State().Installed
}

// GroupsOf implements facts.Objects.
func (w *watches) GroupsOf(application facts.Owner) (views []any) {
	w.mu.Lock()
	keys := slices.Clone(w.groups[application])
	w.mu.Unlock()
	for _, key := range keys {
		if view := w.Get(key.kind, key.Namespace, key.Name); view != nil {
			views = append(views, view)
		}
	}
	return views
}

// markOwnerOf remembers whose a view is, since only its content says so, and that is gone once it is deleted.
func (w *watches) markOwnerOf(kind *facts.Kind, key kindwatch.Key) {
	if !kind.Reads(key.Name) {
		return
	}
	if kind.Subject != inventory.KindGroup {
		w.mark(kind.OwnerOf(key.Namespace, key.Name))
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	view := viewKey{kind, key}
	if old, had := w.viewed[view]; had {
		w.dirty[old] = struct{}{}
		delete(w.viewed, view)
		w.groups[old] = slices.DeleteFunc(w.groups[old], func(k viewKey) bool { return k == view })
		if len(w.groups[old]) == 0 {
			delete(w.groups, old)
		}
	}
	object, _ := w.byKind[kind].Get(key.Namespace, key.Name)
	if owner, exists := facts.ApplicationOf(object); exists {
		w.dirty[owner], w.viewed[view], w.groups[owner] = struct{}{}, owner, append(w.groups[owner], view)
	}
}

func (w *watches) mark(owner facts.Owner) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.dirty[owner] = struct{}{}
}

// markAffectedBy marks what changes when a kind's condition comes or goes.
func (w *watches) markAffectedBy(kind *facts.Kind) {
	w.mark(facts.Collector)
	if !kind.IsOptional() {
		return
	}
	owners := facts.PlacementControls
	if kind.Gives == api.FactKindCluster {
		owners = facts.ManagedClusters
	}
	for _, key := range w.byKind[owners].Keys() {
		w.markOwnerOf(owners, key)
	}
}

// take hands over the marked owners, but for those of the kinds that are held back.
func (w *watches) take(held map[api.FactKind]bool) (taken []facts.Owner) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// A new map, because ranging over one costs as much as it has ever held.
	remaining := map[facts.Owner]struct{}{}
	for owner := range w.dirty {
		if held[owner.Kind] {
			remaining[owner] = struct{}{}
		} else {
			taken = append(taken, owner)
		}
	}
	w.dirty = remaining
	return taken
}

// states gives the state of each Kubernetes kind, by name: that of its worst watch, if it has several.
func (w *watches) states() map[string]kindwatch.State {
	states := map[string]kindwatch.State{}
	for _, kind := range facts.Kinds {
		state := w.stateOf(kind)
		if other, seen := states[kind.ID()]; seen {
			state.Synced = state.Synced && other.Synced
			if state.Err == nil {
				state.Err, state.FailedAt = other.Err, other.FailedAt
			}
		}
		states[kind.ID()] = state
	}
	return states
}

// readiness says what can be written.
type readiness struct {
	// held are the kinds of owner that cannot be worked out yet.
	held map[api.FactKind]bool
	// synced is true when every watch follows the hub, or its facts are stored as stale.
	synced bool
	// problem is why a watch does not.
	problem error
}

// readinessOf holds back a kind whose list has not come whole, so that a failed list is never taken for a deletion.
func readinessOf(states map[string]kindwatch.State, unlisted facts.Unlisted) readiness {
	r := readiness{held: map[api.FactKind]bool{}, synced: true}
	for _, kind := range facts.Kinds {
		state, isUnlisted := states[kind.ID()], unlisted[kind.ID()] != nil
		canDoWithout := isUnlisted && kind.IsOptional()
		if !state.Synced && !canDoWithout {
			r.held[kind.Gives] = true
		}
		if state.Current() || isUnlisted {
			continue
		}
		r.synced = false
		if r.problem == nil {
			r.problem = state.Err
		}
	}
	// Whether a deleted report removes facts depends on whether its cluster is Available now.
	if !states[facts.ManagedClusters.Name].Current() {
		r.held[api.FactKindCluster] = true
	}
	return r
}
