package collect

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/kindwatch"
	"github.com/odf-topology/odf-topology/internal/observe"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

var (
	managedClusters = kindwatch.Kind{Group: "cluster.open-cluster-management.io", Versions: []string{"v1"}, Resource: "managedclusters", BuiltIn: true}
	storageReports  = kindwatch.Kind{Group: v1alpha1.GroupVersion.Group, Versions: []string{v1alpha1.GroupVersion.Version}, Resource: "storagereports"}
	views           = kindwatch.Kind{Group: "view.open-cluster-management.io", Versions: []string{"v1beta1"}, Resource: "managedclusterviews", LabelSelector: observe.ViewSelector}
	mirrorPeers     = kindwatch.Kind{Group: "multicluster.odf.openshift.io", Versions: []string{"v1alpha1"}, Resource: "mirrorpeers"}
	operators       = kindwatch.Kind{Group: "operators.coreos.com", Versions: []string{"v1alpha1"}, Resource: "clusterserviceversions", LabelSelector: "!" + observe.CopiedCSVLabel}
	clientInfos     = kindwatch.Kind{Versions: []string{"v1"}, Resource: "configmaps", BuiltIn: true, Name: observe.ClientInfoName}
	kubeSystem      = kindwatch.Kind{Versions: []string{"v1"}, Resource: "namespaces", BuiltIn: true, Name: "kube-system"}
)

func addons(name string) kindwatch.Kind {
	return kindwatch.Kind{Group: "addon.open-cluster-management.io", Versions: []string{"v1beta1", "v1alpha1"}, Resource: "managedclusteraddons", Name: name}
}

func ramen(resource string) kindwatch.Kind {
	return kindwatch.Kind{Group: "ramendr.openshift.io", Versions: []string{"v1alpha1"}, Resource: resource}
}

// unit is a set of facts that are worked out, and written, together: a cluster with its providers and clients,
// MCO with its keys, or one DR object.
type unit struct {
	kind api.FactKind
	key  kindwatch.Key
}

var (
	mcoUnit = unit{kind: api.FactKindMCO}
	// conditionsUnit holds the conditions of the kinds that cannot be listed.
	conditionsUnit = unit{kind: api.FactKindCollectorCondition}
)

func clusterUnit(name string) unit { return unit{api.FactKindCluster, kindwatch.Key{Name: name}} }

func unitOf(fact aggregate.Fact) unit {
	switch fact := fact.(type) {
	case *aggregate.Provider:
		return clusterUnit(fact.Cluster)
	case *aggregate.Client:
		return clusterUnit(fact.ProviderCluster)
	case *aggregate.MCO, *aggregate.MCOEntry:
		return mcoUnit
	case *aggregate.CollectorCondition:
		if fact.Type == aggregate.ConditionThrottled {
			return clusterUnit(fact.Subject)
		}
		return conditionsUnit
	case *aggregate.Application:
		return unit{fact.Kind(), kindwatch.Key{Namespace: fact.Namespace, Name: fact.Name}}
	}
	return unit{fact.Kind(), kindwatch.Key{Name: fact.Key()}}
}

// The kinds that a cluster's facts are made from.
const (
	kindManagedCluster = "ManagedCluster"
	kindReport         = "StorageReport"
	kindView           = "ManagedClusterView"
	kindAddon          = "ManagedClusterAddOn"
)

// runningWatch is a watch with the kind of unit that it feeds.
type runningWatch struct {
	kind  string
	feeds api.FactKind
	Run   func(context.Context)
	State func() kindwatch.State
}

// watches are the caches of the hub's objects, with the units that they have changed.
type watches struct {
	client       *kindwatch.Client
	clusters     *kindwatch.Watch[*observe.ManagedCluster]
	reports      *kindwatch.Watch[*observe.Report]
	views        *kindwatch.Watch[*observe.View]
	addons       *kindwatch.Watch[*observe.Addon]
	workManagers *kindwatch.Watch[*observe.Addon]
	operators    *kindwatch.Watch[*observe.Operator]
	clientInfos  *kindwatch.Watch[*observe.ClientInfo]
	dr           map[api.FactKind]*kindwatch.Watch[aggregate.Fact]
	all          []runningWatch

	wake  chan struct{}
	mu    sync.Mutex
	dirty map[unit]struct{}
}

func newWatches(client *kindwatch.Client) *watches {
	w := &watches{client: client, wake: make(chan struct{}, 1), dirty: map[unit]struct{}{}}
	// ManagedClusters count as built in: a hub without them is an error, not an empty fleet.
	w.clusters = add(w, kindManagedCluster, api.FactKindCluster, managedClusters, observe.DecodeManagedCluster)
	w.reports = add(w, kindReport, api.FactKindCluster, storageReports, observe.DecodeReport)
	w.views = add(w, kindView, api.FactKindCluster, views, observe.DecodeView)
	w.addons = add(w, kindAddon, api.FactKindCluster, addons(v1alpha1.ReportName), observe.DecodeAddon)
	w.workManagers = add(w, kindAddon, api.FactKindCluster, addons(observe.WorkManager), observe.DecodeAddon)
	w.operators = add(w, "ClusterServiceVersion", api.FactKindMCO, operators, observe.DecodeOperator)
	w.clientInfos = add(w, "ConfigMap", api.FactKindMCO, clientInfos, observe.DecodeClientInfo)
	w.dr = map[api.FactKind]*kindwatch.Watch[aggregate.Fact]{
		api.FactKindMirrorPeer:  add(w, "MirrorPeer", api.FactKindMirrorPeer, mirrorPeers, observe.DecodeMirrorPeer),
		api.FactKindDRPolicy:    add(w, "DRPolicy", api.FactKindDRPolicy, ramen("drpolicies"), observe.DecodeDRPolicy),
		api.FactKindDRCluster:   add(w, "DRCluster", api.FactKindDRCluster, ramen("drclusters"), observe.DecodeDRCluster),
		api.FactKindApplication: add(w, "DRPlacementControl", api.FactKindApplication, ramen("drplacementcontrols"), observe.DecodeApplication),
	}
	return w
}

func add[T any](w *watches, name string, feeds api.FactKind, kind kindwatch.Kind, decode kindwatch.Decoder[T]) *kindwatch.Watch[T] {
	watch := kindwatch.New(w.client, kind, func(object []byte) (T, error) {
		value, err := decode(object)
		if errors.Is(err, observe.ErrIrrelevant) {
			err = kindwatch.ErrSkip
		}
		return value, err
	}, func(key kindwatch.Key) {
		switch {
		case key == kindwatch.Key{}:
		case feeds == api.FactKindMCO:
			w.mark(mcoUnit)
		case feeds == api.FactKindCluster && key.Namespace != "":
			w.mark(clusterUnit(key.Namespace))
		default:
			w.mark(unit{feeds, key})
		}
		signal(w.wake)
	})
	w.all = append(w.all, runningWatch{name, feeds, watch.Run, watch.State})
	return watch
}

func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

func (w *watches) mark(u unit) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.dirty[u] = struct{}{}
}

// take hands over the changed units of the given kinds.
func (w *watches) take(kinds map[api.FactKind]bool) []unit {
	w.mu.Lock()
	defer w.mu.Unlock()
	var taken []unit
	// A new map, because ranging over one costs as much as it has ever held.
	held := map[unit]struct{}{}
	for u := range w.dirty {
		if kinds[u.kind] {
			taken = append(taken, u)
		} else {
			held[u] = struct{}{}
		}
	}
	w.dirty = held
	return taken
}

// markAffectedBy marks what changes when a kind's condition comes or goes.
func (w *watches) markAffectedBy(kind string) {
	w.mark(conditionsUnit)
	if kind == kindReport || kind == kindView || kind == kindAddon {
		for _, key := range w.clusters.Keys() {
			w.mark(clusterUnit(key.Name))
		}
	}
}

// states gives each kind's state: that of its worst watch, if it has several.
func (w *watches) states() map[string]kindwatch.State {
	states := map[string]kindwatch.State{}
	for _, watch := range w.all {
		state := watch.State()
		if other, seen := states[watch.kind]; seen {
			state.Synced = state.Synced && other.Synced
			if state.Err == nil {
				state.Err, state.FailedAt = other.Err, other.FailedAt
			}
		}
		states[watch.kind] = state
	}
	return states
}

// readiness says which kinds of unit can be worked out.
type readiness struct {
	ready map[api.FactKind]bool
	// synced is true when every watch follows the hub, or its facts are stored as stale. problem is why one does not.
	synced  bool
	problem error
}

// readiness holds back a kind whose list has not come whole, so that a failed list is never taken for a deletion.
func (w *watches) readiness(states map[string]kindwatch.State, unlisted observe.Unlisted) readiness {
	r := readiness{ready: map[api.FactKind]bool{conditionsUnit.kind: true}, synced: true}
	for _, watch := range w.all {
		r.ready[watch.feeds] = true
	}
	for _, watch := range w.all {
		state, isUnlisted := states[watch.kind], unlisted[watch.kind] != nil
		// A cluster's facts can be worked out without one of its sources, which then counts as stale.
		canDoWithout := isUnlisted && watch.feeds == api.FactKindCluster
		if !state.Synced && !canDoWithout {
			r.ready[watch.feeds] = false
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
	if !states[kindManagedCluster].Current() {
		r.ready[api.FactKindCluster] = false
	}
	return r
}

// resolve works out a unit's facts from the caches and from what was stored.
func (w *watches) resolve(u unit, stored []aggregate.Fact, mcoVersion string, unlisted observe.Unlisted, now *time.Time) []aggregate.Fact {
	if u == mcoUnit {
		return observe.ResolveMCO(mcoVersion, w.operators.List(), w.clientInfos.List())
	}
	if u.kind != api.FactKindCluster {
		if fact, ok := w.dr[u.kind].Get(u.key.Namespace, u.key.Name); ok {
			return []aggregate.Fact{fact}
		}
		return nil
	}
	name := u.key.Name
	objects := observe.Objects{Unlisted: unlisted}
	objects.Report, _ = w.reports.Get(name, v1alpha1.ReportName)
	objects.View, _ = w.views.Get(name, observe.ViewPrefix+name)
	objects.Addon, _ = w.addons.Get(name, v1alpha1.ReportName)
	objects.WorkManager, _ = w.workManagers.Get(name, observe.WorkManager)
	objects.Cluster, _ = w.clusters.Get("", name)
	return objects.Resolve(stored, now)
}
