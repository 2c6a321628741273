package aggregate_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/utils/ptr"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// everything is every answer that a view gives.
func everything(t require.TestingT, view aggregate.View) string {
	topology, _ := view.Topology(nil)
	answers := []any{
		view.Clusters(aggregate.ClusterFilter{}), view.Providers(aggregate.ProviderFilter{}),
		view.Clients(aggregate.ClientFilter{}),
		view.Pairs(aggregate.PairFilter{}), view.Findings(aggregate.FindingFilter{}), view.ClientInfo(), topology,
		view.Applications(aggregate.ApplicationFilter{}), view.Policies(nil), view.Summary(),
	}
	down, _ := view.SiteImpact(aggregate.Site{Down: true}, nil)
	answers = append(answers, down, view.DiffFrom(whole()))
	for _, name := range Names {
		impact, _ := view.Impact(name)
		candidates, _ := view.Candidates(name, aggregate.CandidateFilter{})
		part, _ := view.Topology(&name)
		runbook, _ := view.Runbook(aggregate.RunbookRequest{Site: named(name), Direction: api.DirectionFailover})
		answers = append(answers, impact, runbook, candidates, part, view.ClientInfoEntry(name+"_client"),
			view.Clients(aggregate.ClientFilter{Provider: &name}))
		for _, peer := range Names {
			pairing, _ := view.Pairing(name, peer, "")
			answers = append(answers, pairing)
		}
	}
	text, err := json.Marshal(answers)
	require.NoError(t, err)
	return string(text)
}

func TestPairingIsSymmetricAndCandidatesAreTheEligible(t *testing.T) {
	eligible := 0
	rapid.Check(t, func(t *rapid.T) {
		fleet := Fleet(Random(t))
		view := aggregate.NewView(fleet, aggregate.Access{})
		for _, name := range fleet.ClusterNames() {
			want, wantAll := []api.Candidate{}, []api.Candidate{}
			for _, peer := range slices.DeleteFunc(fleet.ClusterNames(), func(peer string) bool {
				return peer == name
			}) {
				there, err := view.Pairing(name, peer, "")
				require.NoError(t, err)
				back, err := view.Pairing(peer, name, "")
				require.NoError(t, err)
				require.Equal(t, there, back)
				row, err := view.Cluster(peer)
				require.NoError(t, err)
				row.Labels, row.Claims = map[string]string{}, map[string]string{}
				candidate := api.Candidate{
					Cluster: peer, Eligible: there.Eligible, Mode: ptr.Deref(there.Mode, api.ModeUnknown),
					Reasons: there.Reasons, Details: row,
				}
				if there.Eligible {
					want = append(want, candidate)
				}
				wantAll = append(wantAll, candidate)
			}
			candidates, err := view.Candidates(name, aggregate.CandidateFilter{})
			require.NoError(t, err)
			require.ElementsMatch(t, want, candidates)
			all, err := view.Candidates(name, aggregate.CandidateFilter{All: true})
			require.NoError(t, err)
			require.ElementsMatch(t, wantAll, all)
			require.Equal(t, candidates, all[:len(candidates)])
			eligible += len(want)
		}
	})
	require.Greater(t, eligible, 20, "the random fleets must hold eligible pairs")
}

func TestStepByStepEqualsAtOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := Fleet(Random(t)), Fleet(Random(t))
		answersBefore := everything(t, aggregate.NewView(before, aggregate.Access{}))
		stepped := before
		for _, change := range rapid.Permutation(inventory.Diff(before.Facts(), after.Facts())).Draw(t, "order") {
			stepped = stepped.Apply([]inventory.Change{change})
		}
		require.Equal(t, after.Facts(), stepped.Facts())
		require.Equal(t, everything(t, aggregate.NewView(after, aggregate.Access{})),
			everything(t, aggregate.NewView(stepped, aggregate.Access{})))
		require.Equal(t, answersBefore, everything(t, aggregate.NewView(before, aggregate.Access{})),
			"a snapshot never changes")
	})
}

func TestTheOrderOfEventsDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := Random(t)
		var arrived Parts
		fleet := inventory.NewFleet()
		for _, object := range rapid.Permutation(parts.Objects()).Draw(t, "order") {
			arrived = append(arrived, Thing(object))
			fleet = Then(fleet, nil, arrived)
		}
		require.Equal(t, everything(t, whole(parts)), everything(t, aggregate.NewView(fleet, aggregate.Access{})))
	})
}

func TestAHiddenClusterIsNamedNowhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts, hidden := Random(t), rapid.SampledFrom(Names).Draw(t, "hidden")
		// The story's IDs hold their clusters' names. A visible cluster that shares the ID may of course show it.
		for _, part := range parts {
			if cluster, ok := part.(*Cluster); ok && (cluster.Name == hidden) != (cluster.ID == ID(hidden)) {
				cluster.ID = ID(cluster.Name)
			}
		}
		fleet := Fleet(slices.DeleteFunc(parts, func(part Part) bool { return isNamed(part, hidden) }),
			Provider(hidden, Names[0], Names[1]))
		all := aggregate.NewView(fleet, aggregate.Access{})
		tenant := aggregate.NewView(fleet, aggregate.Access{
			Sees: func(name string) bool { return name != hidden }, HideApplications: true,
		})

		require.Contains(t, everything(t, all), hidden)
		require.NotContains(t, everything(t, tenant), hidden)

		visible := slices.DeleteFunc(fleet.ClusterNames(), func(name string) bool { return name == hidden })
		for i := 1; i < len(visible); i++ {
			truth, _ := all.Pairing(visible[0], visible[i], "")
			told, _ := tenant.Pairing(visible[0], visible[i], "")
			require.ElementsMatch(t, strings.Fields(summary(truth.Reasons)), strings.Fields(summary(told.Reasons)),
				"verdicts rest on the whole fleet")
		}
	})
}

func isNamed(part Part, name string) bool {
	cluster, ok := part.(*Cluster)
	return ok && cluster.Name == name
}

func TestATenantLearnsNoIDOfAHiddenCluster(t *testing.T) {
	// The label is wrong, so the provider's client does not resolve, and the agent's report counts as another's.
	hidden := Plain(Names[0]).With(func(c *Cluster) {
		c.NoIDLabel, c.Labels = true, map[string]string{"clusterID": "labelled"}
	})
	borrower := Plain(Names[2]).With(func(c *Cluster) { c.Report.OpenShiftID = hidden.ID })
	fleet := Fleet(hidden, Provider(Names[1], hidden.Name, "stranger"), borrower, Provider(Names[3]))
	all := everything(t, aggregate.NewView(fleet, aggregate.Access{}))
	tenant := everything(t, aggregate.NewView(fleet, aggregate.Access{Sees: func(name string) bool {
		return name != hidden.Name
	}}))
	for _, secret := range []string{hidden.ID, "uid-" + hidden.Name, "labelled", `"` + ID("stranger")} {
		require.Contains(t, all, secret)
		require.NotContains(t, tenant, secret)
	}
	require.Contains(t, tenant, "ForeignReport")
	require.Contains(t, tenant, "UnmanagedClient")
}
