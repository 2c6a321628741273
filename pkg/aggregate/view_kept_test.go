package aggregate_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// keptOnes are the answers that rest on something that a part keeps.
func keptOnes(t require.TestingT, view aggregate.View, names []string) string {
	topology, _ := view.Topology(nil)
	answers := []any{
		view.Findings(aggregate.FindingFilter{}), view.Summary(), view.ProtectionCounts(), topology,
		view.Applications(aggregate.ApplicationFilter{}), view.Policies(nil), view.Pairs(aggregate.PairFilter{}),
	}
	for i, name := range names {
		impact, _ := view.Impact(name)
		other := names[(i+1)%len(names)]
		site, _ := view.SiteImpact(aggregate.Site{Names: []string{name, other}}, nil)
		runbook, _ := view.Runbook(aggregate.RunbookRequest{Site: named(name), Direction: api.DirectionBack})
		pairing, _ := view.Pairing(name, other, "")
		around, _ := view.Topology(&name)
		answers = append(answers, impact, site, runbook, pairing, len(around.Nodes), len(around.Edges))
	}
	text, err := json.MarshalIndent(answers, "", " ")
	require.NoError(t, err)
	return string(text)
}

// tangled is a fleet with every kind of link, and every kind of global.
func tangled(t *rapid.T) []inventory.Fact {
	names := append([]string{"a", "b", "p", "q", ""}, Names...)
	anyName := rapid.SampledFrom(names)
	facts := Fleet(Random(t), broken(t)).Facts()
	for i, fact := range facts {
		if cluster, ok := fact.(*inventory.Cluster); ok && rapid.IntRange(0, 5).Draw(t, "hosted") == 3 {
			hosted := *cluster
			hosted.HostedBy, hosted.Labels = anyName.Draw(t, "host"), map[string]string{"local-cluster": "true"}
			facts[i] = &hosted
		}
		if app, ok := fact.(*inventory.Application); ok && !app.IsBehind() {
			app.LastSyncTime = nil // As the collector stores it.
		}
	}
	policies := rapid.SampledFrom([]string{"policy-a-b", "gone", "lost", ""})
	for _, name := range []string{"one", "two", "three"} {
		workload := &inventory.Workload{Namespaces: []string{"apps"}, Discovered: rapid.Bool().Draw(t, "discovered")}
		app := &inventory.Application{
			Namespace: "apps", Name: name, Policy: policies.Draw(t, "policy"),
			PreferredCluster: anyName.Draw(t, "home"), Workload: workload,
			RPO: api.RPOWarning, LastSyncTime: new(Noon.Add(-12 * time.Minute)),
		}
		if rapid.Bool().Draw(t, "deleted") {
			app.DeletedAt = &Morning
		}
		facts = append(facts, app)
	}
	for _, condition := range rapid.SliceOfNDistinct(rapid.SampledFrom([]*inventory.CollectorCondition{
		{Type: inventory.ConditionNotListed, Subject: "DRPolicy", Since: &Morning},
		{Type: inventory.ConditionNotInFiles, Subject: "ManagedCluster"},
		{Type: inventory.ConditionThrottled, Subject: "a"},
	}), 0, 2, rapid.ID).Draw(t, "conditions") {
		facts = append(facts, condition)
	}
	if rapid.Bool().Draw(t, "MCO's client-info") {
		facts = slices.DeleteFunc(facts, func(fact inventory.Fact) bool {
			return fact.Kind() == api.FactKindMCO || fact.Kind() == api.FactKindMCOEntry
		})
		facts = append(facts, &inventory.MCO{Version: Version, HasClientInfo: true})
		for _, name := range rapid.SliceOfDistinct(anyName, rapid.ID).Draw(t, "its keys") {
			facts = append(facts, &inventory.MCOEntry{Name: name + "_client"})
		}
	}
	if rapid.Bool().Draw(t, "a provider that has not reported") {
		facts = append(facts, &inventory.Cluster{
			Name: "silent", Source: api.SourceNone, Claims: map[string]string{"odfinfo.odf.openshift.io": "x"},
			Available: rapid.Bool().Draw(t, "available"),
		})
	}
	return facts
}

func TestKeptAnswersEqualThoseComputedAfresh(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fleet, moment := inventory.NewFleet(tangled(t)...), Noon
		changes := rapid.Permutation(inventory.Diff(fleet.Facts(), tangled(t))).Draw(t, "order")
		for step := 0; step < 12 && len(changes) > 0; step++ {
			hides := rapid.Bool().Draw(t, "hides applications")
			kept := aggregate.Access{HideApplications: hides}
			// A namespace with no application changes no answer, and has it worded afresh.
			atOnce := aggregate.Access{HideApplications: hides, ApplicationNamespace: "none"}
			if hidden := rapid.SampledFrom([]string{"", "b", Names[0]}).Draw(t, "hidden"); hidden != "" {
				kept.Sees = func(name string) bool { return name != hidden }
				atOnce.Sees = kept.Sees
			}
			view := func(fleet *inventory.Fleet, access aggregate.Access) aggregate.View {
				synced := inventory.SyncTimes{}.With(map[string]time.Time{"apps/shop": moment.Add(-time.Minute)}, nil)
				return aggregate.NewView(fleet, access).At(new(moment), synced)
			}
			keptOnes(t, view(fleet, kept), fleet.ClusterNames())

			count := min(rapid.SampledFrom([]int{1, 1, 1, 4}).Draw(t, "changes"), len(changes))
			fleet, changes = fleet.Apply(changes[:count]), changes[count:]
			moment = moment.Add(time.Duration(rapid.IntRange(0, 90).Draw(t, "seconds")) * time.Second)
			afresh, names := inventory.NewFleet(fleet.Facts()...), fleet.ClusterNames()
			require.Equal(t, keptOnes(t, view(afresh, atOnce), names), keptOnes(t, view(fleet, kept), names))
		}
	})
}

// A random fleet seldom edits an application in place, which is the one change that verdicts outlast.
func TestVerdictsOutlastOnlyWhatCannotChangeThem(t *testing.T) {
	edits := []func(Thing) Thing{
		func(app Thing) Thing { return app },
		func(app Thing) Thing { return app.Reports("PeerReady", "False", "Error", "", Morning) },
		func(app Thing) Thing { return app.Set("spec.protectedNamespaces", []string{"shared"}) },
		func(app Thing) Thing {
			return app.Set("metadata.labels", Object{"ramendr.openshift.io/global-vgr": "together"})
		},
	}
	rapid.Check(t, func(t *rapid.T) {
		parts := Parts{twoSites(), Parts{}, Parts{}, Parts{}}
		fleet := Fleet(parts)
		for range 8 {
			i := rapid.IntRange(1, 3).Draw(t, "application")
			app := Application(fmt.Sprint("app", i), "a", "b").SyncedAt(Noon)
			for _, edit := range rapid.SliceOfN(rapid.SampledFrom(edits), 0, 3).Draw(t, "edits") {
				app = edit(app)
			}
			parts[i] = app
			afresh := Fleet(parts)
			fleet = fleet.Apply(inventory.Diff(fleet.Facts(), afresh.Facts()))
			require.Equal(t, aggregate.NewView(afresh, aggregate.Access{}).Applications(aggregate.ApplicationFilter{}),
				aggregate.NewView(fleet, aggregate.Access{}).Applications(aggregate.ApplicationFilter{}))
		}
	})

	before := Fleet(twoSites(), Application("other", "a", "b"))
	after := before.Apply(inventory.Diff(before.Facts(),
		Fleet(twoSites(), Application("other", "a", "b").Lacks("PeerReady")).Facts()))
	verdict := func(fleet *inventory.Fleet, key string) any { return failover.Of(fleet, fleet.Application(key)) }
	require.Same(t, verdict(before, "apps/shop"), verdict(after, "apps/shop"))
	require.NotEqual(t, verdict(before, "apps/other"), verdict(after, "apps/other"))
}

func TestAChangeRedoesOnlyItsOwnPart(t *testing.T) {
	parts := Parts{MCO(Version), healthy(shape{clientStorage, Version}), Provider("apart")}
	before := Fleet(parts)
	// A finding that is worked out again has a map of its own.
	paramsOf := func(fleet *inventory.Fleet, cluster string) any {
		found := aggregate.NewView(fleet, aggregate.Access{}).Findings(aggregate.FindingFilter{Cluster: &cluster})
		require.NotEmpty(t, found)
		return reflect.ValueOf(found[0].Params).UnsafePointer()
	}
	kept := paramsOf(before, "apart")
	step := func(more ...Part) *inventory.Fleet {
		return before.Apply(inventory.Diff(before.Facts(), Fleet(append(slices.Clone(parts), more...)).Facts()))
	}
	require.Equal(t, kept, paramsOf(step(Plain("a").With(Down)), "apart"), "an edit elsewhere")
	require.Equal(t, kept, paramsOf(step(Provider("new", "a")), "apart"), "a new link elsewhere")
	require.NotEqual(t, kept, paramsOf(step(Provider("apart").With(NoEndpoint)), "apart"), "its own edit")
	require.NotEqual(t, kept, paramsOf(step(MCOKnows("apart_client")), "apart"), "a global")
	require.Equal(t, 3, before.Redone(step(Provider("apart").With(NoEndpoint))), "a cluster, a provider and a client")
	require.Equal(t, len(before.Facts())-1, before.Redone(step(MCOKnows("apart_client"))), "all but MCO")
}

func TestKeptAnswersDoNotKeepASnapshotAlive(t *testing.T) {
	c := healthy(shape{clientStorage, Version})
	c.app.SyncedAt(Morning)
	first := Fleet(c)
	keptOnes(t, aggregate.NewView(first, aggregate.Access{}).At(&Noon, inventory.SyncTimes{}), first.ClusterNames())
	earlier := weak.Make(first)
	second := first.Apply([]inventory.Change{{After: &inventory.Cluster{Name: "new"}}})
	runtime.GC()
	require.Nil(t, earlier.Value())
	require.Equal(t, 1, aggregate.NewView(second, aggregate.Access{}).ProtectionCounts().Unprotected)
}

func TestAPageOfApplicationsIsASliceOfTheList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := aggregate.NewView(inventory.NewFleet(tangled(t)...), aggregate.Access{})
		filter := aggregate.ApplicationFilter{ByLag: rapid.Bool().Draw(t, "by lag")}
		all := view.Applications(filter)
		if rapid.Bool().Draw(t, "filtered") {
			filter.Protection = new(api.ProtectionUnprotected)
			all = slices.DeleteFunc(all, func(app api.Application) bool { return app.Protection != *filter.Protection })
		}
		offset, limit := rapid.IntRange(0, 8).Draw(t, "offset"), rapid.IntRange(1, 4).Draw(t, "limit")
		page, total := view.ApplicationPage(filter, offset, limit)
		require.Len(t, all, total)
		require.Equal(t, all[min(offset, total):min(offset+limit, total)], page)
	})
}
