package facts_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func hour(h int) time.Time { return Morning.Add(time.Duration(h-Morning.Hour()) * time.Hour) }

// describe reads: state, source, the FSIDs of the providers, and since which hour it is stale.
func describe(fleet *inventory.Fleet) string {
	view := aggregate.NewView(fleet, aggregate.Access{})
	cluster, err := view.Cluster("a")
	if err != nil {
		return "gone"
	}
	words := []string{string(cluster.State), string(cluster.Source)}
	for _, provider := range view.Providers(aggregate.ProviderFilter{}) {
		words = append(words, *provider.FSID)
	}
	if cluster.Stale && cluster.StaleSince != nil {
		words = append(words, fmt.Sprint("stale@", cluster.StaleSince.Hour()))
	} else if cluster.Stale {
		words = append(words, "stale")
	}
	return strings.Join(words, " ")
}

// Each source tells of another FSID, so that a story shows whose facts are in use.
func TestSourceAgeAndRemoval(t *testing.T) {
	cluster := func(edits ...func(*Cluster)) Thing { return Provider("a").With(edits...).ManagedCluster() }
	downAt := func(h int) func(*Cluster) { return func(c *Cluster) { c.DownSince = hour(h) } }
	legacy := func(c *Cluster) { c.Claims = Legacy("a").Claims }
	noClaim := func(c *Cluster) { c.NoClaim = true }
	report := func(edits ...func(*Cluster)) Thing {
		return Provider("a").With(OnCeph("agent")).With(edits...).StorageReport()
	}
	asAddon := func(c *Cluster) { c.Report.Addon = true }
	ownInfo := func(c *Cluster) { c.Report.Info = &v1alpha1.Info{WrittenByAgent: true} }
	noInfo := func(c *Cluster) { c.Storage = nil }
	addon := func(status string, h int) Thing { return Addon("a", "odf-topology", status, hour(h)) }
	view := func() Thing { return Provider("a").With(OnCeph("view")).View() }
	failed := func(message string) Thing {
		return view().Set("status.conditions",
			[]Object{Thing(Condition("Processing", "False", hour(10))).Set("message", message)})
	}
	ownView := func() Thing {
		return view().Set("status.result.metadata.labels", Object{odf.ManagedByLabel: odf.ManagedByAgent})
	}
	up, down := cluster(), cluster(downAt(11))

	type step struct {
		hub  Parts
		want string
	}
	for name, steps := range map[string][]step{
		"the best source wins, and the next takes over": {
			{Parts{up, report(), view()}, "Reported Agent agent"},
			{Parts{up, view()}, "Reported View view"},
			{Parts{up}, "AwaitingReport None"},
			{Parts{report(), view()}, "gone"},
		},
		"a current source beats a stale one, and its facts outlast the site": {
			{Parts{up, report(asAddon), addon("True", 8), view()}, "Reported Agent agent"},
			{Parts{up, report(asAddon), addon("False", 9), view()}, "Reported View view"},
			{Parts{down, report(asAddon), addon("Unknown", 11), view()}, "Reported View view stale@11"},
			{Parts{down, report(asAddon), addon("Unknown", 11), view()}, "Reported View view stale@11"},
		},
		"the first condition to fail dates the facts": {
			{Parts{up, report(asAddon), addon("False", 9)}, "Reported Agent agent stale@9"},
			{Parts{down, report(asAddon), addon("Unknown", 11)}, "Reported Agent agent stale@9"},
			{Parts{up, report(asAddon), addon("True", 12)}, "Reported Agent agent"},
		},
		"a deleted addon": {
			{Parts{up, report(asAddon), addon("True", 8)}, "Reported Agent agent"},
			{Parts{up, report(asAddon)}, "Reported Agent agent stale@20"},
		},
		"an agent run by hand follows the cluster alone": {
			{Parts{up, report(), addon("False", 9)}, "Reported Agent agent"},
		},
		"an agent that cannot write its content": {
			{Parts{up, report().Says("Available", "False")}, "Reported Agent agent stale@8"},
		},
		"a dead site keeps its facts": {
			{Parts{up, report(), view()}, "Reported Agent agent"},
			{Parts{down, report(noInfo), view()}, "Reported Agent agent stale@11"},
			{Parts{down, view()}, "Reported Agent agent stale@11"},
			{Parts{down}, "Reported Agent agent stale@11"},
			{Parts{up}, "AwaitingReport None"},
		},
		"a dead site's last words count": {
			{Parts{up, report()}, "Reported Agent agent"},
			{Parts{down, report(OnCeph("later"))}, "Reported Agent later stale@11"},
		},
		"a dead site's report from an older backup": {
			{
				Parts{up, report(OnCeph("later"), func(c *Cluster) { c.Report.ChangedAt.Time = hour(10) })},
				"Reported Agent later",
			},
			{Parts{cluster().Restored(), report()}, "Reported Agent later stale@20"},
		},
		"a removed ConfigMap": {
			{Parts{up, report(), view()}, "Reported Agent agent"},
			{Parts{up, report(noInfo), view()}, "ConfigMapMissing Agent"},
			{
				Parts{up, failed(`failed to get resource with err: configmaps "odf-info" not found`)},
				"ConfigMapMissing View",
			},
		},
		"a view that fails otherwise": {{Parts{up, failed("connection refused")}, "Reported View view stale@10"}},
		"a view whose addon is down": {
			{Parts{up, view(), Addon("a", "work-manager", "Unknown", hour(9))}, "Reported View view stale@9"},
		},
		"a view of the agent's own map": {{Parts{up, ownView()}, "Reported View view stale"}},
		"a map that ocs-operator has taken over": {
			{
				Parts{up, ownView().Set("status.result.metadata.managedFields", []Object{{"manager": "ocs-operator"}})},
				"Reported View view",
			},
		},
		"a restore onto the old database": {
			{Parts{up, view()}, "Reported View view"},
			{Parts{cluster().Restored(), view().Restored()}, "Reported View view stale@20"},
			{Parts{up, view().Restored()}, "Reported View view stale@20"},
			{Parts{up, view()}, "Reported View view"},
		},
		"a restore onto an empty database": {
			{Parts{report(asAddon)}, "gone"},
			{Parts{cluster().Restored(), report(asAddon)}, "Reported Agent agent stale"},
		},
		"another cluster under the old name": {
			{Parts{down, report()}, "Reported Agent agent stale@11"},
			{Parts{cluster(downAt(11), func(c *Cluster) { c.ID = "new" }), report()}, "AwaitingReport None"},
		},
		"legacy claims, then an upgrade": {
			{Parts{cluster(legacy, noClaim)}, "Reported Claims ceph-a"},
			{Parts{cluster(legacy, noClaim, downAt(9))}, "Reported Claims ceph-a stale@9"},
			{Parts{cluster(legacy)}, "AwaitingReport None"},
			{Parts{cluster(legacy), failed("timeout")}, "Reported View view stale@10"},
		},
		"left-over claims beside a dropped odfinfo claim": {
			{Parts{cluster(legacy, noClaim), report(asAddon), addon("False", 9)}, "Reported Agent agent stale@9"},
			{Parts{cluster(legacy, noClaim)}, "NoStorage None"},
		},
		"legacy claims stand in for the agent's own map": {
			{Parts{cluster(legacy, noClaim), report(noInfo)}, "Reported Claims ceph-a"},
			{Parts{cluster(legacy), report(ownInfo), ownView()}, "Reported Agent agent"},
			{Parts{cluster(legacy), ownView()}, "Reported Claims ceph-a"},
			{Parts{cluster(legacy)}, "Reported Claims ceph-a"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			fleet := inventory.NewFleet()
			for i, step := range steps {
				fleet = Then(fleet, new(hour(20)), step.hub)
				require.Equal(t, step.want, describe(fleet), "step %d", i)
				require.Empty(t, inventory.Diff(fleet.Facts(), Then(fleet, new(hour(21)), step.hub).Facts()),
					"step %d must be at rest", i)
			}
		})
	}
}

func TestObservedAtMovesOnlyWithTheContent(t *testing.T) {
	observed := func(fleet *inventory.Fleet) time.Time {
		cluster, err := aggregate.NewView(fleet, aggregate.Access{}).Cluster("a")
		require.NoError(t, err)
		return *cluster.ObservedAt
	}
	fleet := Then(inventory.NewFleet(), new(hour(9)), Provider("a", "x", "y").With(ByView))
	fleet = Then(fleet, new(hour(10)), Provider("a", "y", "x").With(ByView, Down))
	require.Equal(t, hour(9), observed(fleet))
	fleet = Then(fleet, new(hour(11)), Provider("a", "x").With(ByView))
	require.Equal(t, hour(11), observed(fleet))
	require.Equal(t, Morning, observed(Then(fleet, new(hour(12)), Provider("a"))))
}

func TestABadKeyHidesNoOther(t *testing.T) {
	good := Provider("a").Info()["openshift-storage_ocs-storagecluster.config.yaml"]
	keys := map[string]string{"a_copy.config.yaml": good}
	for i := range 200 {
		keys[fmt.Sprint("a-stray-", i)] = "\x00"
	}
	view := aggregate.NewView(Fleet(Provider("a").With(func(c *Cluster) { c.ExtraKeys = keys })), aggregate.Access{})
	require.Len(t, view.Providers(aggregate.ProviderFilter{}), 1)
	messages := fmt.Sprint(view.Findings(aggregate.FindingFilter{}))
	require.Contains(t, messages,
		`"a_copy.config.yaml" in the odf-info of a does not parse: it describes the same StorageCluster`)
	require.Contains(t, messages, "past the limit of 100 keys")
}

func TestTheLimitOnClientsIsOfTheWholeCluster(t *testing.T) {
	crowded := Provider("a").With(func(c *Cluster) {
		c.Storage = append(c.Storage, External("a", "x").Storage...)
		c.Storage[0].Clients, c.Storage[1].Clients = make([]odf.Client, 3000), make([]odf.Client, 3000)
	})
	view := aggregate.NewView(Fleet(crowded), aggregate.Access{})
	require.Len(t, view.Clients(aggregate.ClientFilter{}), 3000)
	require.Contains(t, view.Findings(aggregate.FindingFilter{})[0].Message, "more than the limit of 5000 clients")
}

func TestClaimsOfODF414(t *testing.T) {
	old := Legacy("a")
	old.Claims["storageclustername.odf.openshift.io"] = "ocs-storagecluster"
	providers := aggregate.NewView(Fleet(old), aggregate.Access{}).Providers(aggregate.ProviderFilter{})
	require.Len(t, providers, 1)
	require.Equal(t, "ocs-storagecluster", providers[0].Name)
	require.Nil(t, providers[0].Namespace)
	require.Nil(t, providers[0].DeploymentType)
}

func TestAnEmptyReportIsNoSource(t *testing.T) {
	cluster := Provider("a").With(ByView)
	placeholder := Thing(cluster.StorageReport()).Set("spec", Object{"changedAt": Morning})
	answer, err := aggregate.NewView(Fleet(cluster, placeholder), aggregate.Access{}).Cluster("a")
	require.NoError(t, err)
	require.Equal(t, api.SourceView, answer.Source)
}
