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

var mcoUnit = unit{kind: api.FactKindMCO}

func clusterUnit(name string) unit { return unit{api.FactKindCluster, kindwatch.Key{Name: name}} }

func unitOf(fact aggregate.Fact) unit {
	switch fact := fact.(type) {
	case *aggregate.Provider:
		return clusterUnit(fact.Cluster)
	case *aggregate.Client:
		return clusterUnit(fact.ProviderCluster)
	case *aggregate.MCO, *aggregate.MCOEntry:
		return mcoUnit
	case *aggregate.Application:
		return unit{fact.Kind(), kindwatch.Key{Namespace: fact.Namespace, Name: fact.Name}}
	}
	return unit{fact.Kind(), kindwatch.Key{Name: fact.Key()}}
}

type runningWatch interface {
	Run(context.Context)
	State() kindwatch.State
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
	// feeding lists the watches that each kind of unit is made from.
	feeding map[api.FactKind][]runningWatch

	wake  chan struct{}
	mu    sync.Mutex
	dirty map[unit]struct{}
}

func newWatches(client *kindwatch.Client) *watches {
	w := &watches{client: client, feeding: map[api.FactKind][]runningWatch{}, wake: make(chan struct{}, 1), dirty: map[unit]struct{}{}}
	// ManagedClusters count as built in: a hub without them is an error, not an empty fleet.
	w.clusters = add(w, api.FactKindCluster, managedClusters, observe.DecodeManagedCluster)
	w.reports = add(w, api.FactKindCluster, storageReports, observe.DecodeReport)
	w.views = add(w, api.FactKindCluster, views, observe.DecodeView)
	w.addons = add(w, api.FactKindCluster, addons(v1alpha1.ReportName), observe.DecodeAddon)
	w.workManagers = add(w, api.FactKindCluster, addons(observe.WorkManager), observe.DecodeAddon)
	w.operators = add(w, api.FactKindMCO, operators, observe.DecodeOperator)
	w.clientInfos = add(w, api.FactKindMCO, clientInfos, observe.DecodeClientInfo)
	w.dr = map[api.FactKind]*kindwatch.Watch[aggregate.Fact]{
		api.FactKindMirrorPeer:  add(w, api.FactKindMirrorPeer, mirrorPeers, observe.DecodeMirrorPeer),
		api.FactKindDRPolicy:    add(w, api.FactKindDRPolicy, ramen("drpolicies"), observe.DecodeDRPolicy),
		api.FactKindDRCluster:   add(w, api.FactKindDRCluster, ramen("drclusters"), observe.DecodeDRCluster),
		api.FactKindApplication: add(w, api.FactKindApplication, ramen("drplacementcontrols"), observe.DecodeApplication),
	}
	return w
}

func add[T any](w *watches, feeds api.FactKind, kind kindwatch.Kind, decode kindwatch.Decoder[T]) *kindwatch.Watch[T] {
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
	w.feeding[feeds] = append(w.feeding[feeds], watch)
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

// readiness says which kinds of unit can be worked out, whether every watch follows the hub, and why one does not.
// A kind whose list has not come whole is held back, so that a failed list is never taken for a deletion.
func (w *watches) readiness() (ready map[api.FactKind]bool, inStep bool, problem error) {
	ready, inStep = map[api.FactKind]bool{}, true
	for kind, feeders := range w.feeding {
		ready[kind] = true
		for _, watch := range feeders {
			state := watch.State()
			ready[kind], inStep = ready[kind] && state.Synced, inStep && state.Current()
			if state.Err != nil && (problem == nil || state.Err.Error() < problem.Error()) {
				problem = state.Err
			}
		}
	}
	// Whether a deleted report removes facts depends on whether its cluster is Available now.
	ready[api.FactKindCluster] = ready[api.FactKindCluster] && w.clusters.State().Current()
	return ready, inStep, problem
}

// resolve works out a unit's facts from the caches and from what was stored.
func (w *watches) resolve(u unit, stored []aggregate.Fact, mcoVersion string, now *time.Time) []aggregate.Fact {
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
	var objects observe.Objects
	objects.Report, _ = w.reports.Get(name, v1alpha1.ReportName)
	objects.View, _ = w.views.Get(name, observe.ViewPrefix+name)
	objects.Addon, _ = w.addons.Get(name, v1alpha1.ReportName)
	objects.WorkManager, _ = w.workManagers.Get(name, observe.WorkManager)
	objects.Cluster, _ = w.clusters.Get("", name)
	return objects.Resolve(stored, now)
}
