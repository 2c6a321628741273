package aggregate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func checkOf(app api.Application, link api.Link) api.Check {
	return app.Checks[slices.IndexFunc(app.Checks, func(c api.Check) bool { return c.Link == link })]
}

func TestTheChecksAreTheLinksOfTheContractInItsOrder(t *testing.T) {
	contract, err := openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
	require.NoError(t, err)
	var links []any
	for _, check := range healthy(shape{clientStorage, Version}).shop(t).Checks {
		require.Contains(t, []api.CheckResult{api.CheckResultPassed, api.CheckResultNotApplicable}, check.Result, check)
		require.NotEmpty(t, check.Message, check.Link)
		links = append(links, string(check.Link))
	}
	require.Equal(t, contract.Components.Schemas["Link"].Value.Enum, links)
}

func TestAllThatIsSaidOfAnApplicationAgreesWithItsChecks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fleet := Fleet(amongOthers(t, broken(t)))
		view := aggregate.NewView(fleet, aggregate.Access{})
		for stored := range fleet.AllApplications() {
			app, _ := view.Application(stored.Namespace, stored.Name)
			results := map[api.CheckResult]bool{}
			for _, check := range app.Checks {
				results[check.Result] = true
				require.NotEmpty(t, check.Message, check.Link)
				require.True(t, check.Result != api.CheckResultUnknown || slices.Contains(app.Unchecked, check.Link))
				require.False(t, check.Result == api.CheckResultPassed && slices.Contains(app.Unchecked, check.Link))
			}
			require.Equal(t, results[api.CheckResultFailed], app.Protection == api.ProtectionUnprotected)
			require.False(t, results[api.CheckResultWarning] && app.Protection == api.ProtectionProtected)
			require.True(t, app.Protection == api.ProtectionProtected || len(app.Failover.Reasons) > 0, "it says why")
			for _, check := range failover.Of(fleet, stored).Checks(fleet) {
				for _, reason := range check.Reasons {
					require.True(t, slices.ContainsFunc(reason.Code.Uses, func(use codes.Use) bool {
						return slices.Contains(use.Links, check.Link) && (use.Severity == "blocker") == reason.IsBlocker
					}), "%s is not declared so for %s", reason.Code.Name, check.Link)
				}
			}
		}
	})
}

func TestWhatIsNotProtectedHasAFindingAfterAnyWait(t *testing.T) {
	for _, f := range faults {
		for _, s := range shapes() {
			if slices.Contains(f.fits, s.storage) {
				c := healthy(s)
				f.apply(c)
				require.True(t, slices.ContainsFunc(c.view().Findings(aggregate.FindingFilter{}),
					func(f api.Finding) bool {
						return f.Applications > 0
					}), "%s in %v", f.name, s)
			}
		}
	}
}

func TestLosingAnAgentMakesNoVerdictBetter(t *testing.T) {
	rank := func(fleet *inventory.Fleet) int {
		app, _ := aggregate.NewView(fleet, aggregate.Access{}).Application("apps", "shop")
		return slices.Index([]api.Protection{
			api.ProtectionProtected, api.ProtectionAtRisk, api.ProtectionUnknown, api.ProtectionUnprotected,
		}, app.Protection)
	}
	lose := func(c *chain, how func(*Cluster)) (before, after *inventory.Fleet) {
		before = Then(inventory.NewFleet(), &Noon, c)
		for _, cluster := range []*Cluster{c.a, c.b, c.aHost, c.bHost} {
			how(cluster)
		}
		return before, Then(Then(before, &Noon, c), &Noon, c)
	}
	toView := func(c *Cluster) { c.ByView, c.Silent = len(c.Storage) > 0, len(c.Storage) == 0 }
	for _, f := range faults {
		for _, storage := range f.fits {
			c := healthy(shape{storage, "4.21.2"})
			f.apply(c)
			before, after := lose(c, toView)
			require.GreaterOrEqual(t, rank(after), rank(before), "%s on %s storage", f.name, storage)
		}
	}
	for _, how := range []func(*Cluster){toView, Silent} {
		c := healthy(shape{internalStorage, "4.21.2"})
		_, after := lose(c, how)
		require.Positive(t, rank(after))
		require.Equal(t, []string{"warning AgentNotReporting a", "warning AgentNotReporting b"},
			findings(aggregate.NewView(after, aggregate.Access{}))[:2])
		require.Zero(t, rank(Then(after, &Noon, healthy(c.shape))), "the agents are back")

		c = healthy(c.shape)
		c.b.With(cephHealth("HEALTH_ERR"))
		before, after := lose(c, how)
		require.Equal(t, rank(before), rank(after))
	}
}

func TestAValueThatIsNotKnownIsNeitherGoodNorAnError(t *testing.T) {
	for link, change := range map[string]func(*chain){
		"CephHealth":        func(c *chain) { c.bHost.With(cephHealth("HEALTH_NEW")) },
		"CephHealth phase":  func(c *chain) { reported(c.bHost).Phase = "Hibernating" },
		"MirroringHealth":   func(c *chain) { c.aHost.With(mirrors("RESYNCING")) },
		"MirrorPeer":        func(c *chain) { c.peering.Set("spec.type", "semisync") },
		"DRClusterStatus":   func(c *chain) { c.bDR.Set("status.phase", "Draining") },
		"PolicyStatus":      func(c *chain) { c.policy.Says("Validated", "Maybe") },
		"ApplicationStatus": func(c *chain) { c.app.Set("status.progression", "Resting") },
	} {
		c := healthy(shape{clientStorage, Version})
		change(c)
		app := c.shop(t)
		require.Equal(t, api.ProtectionUnknown, app.Protection, link)
		require.Equal(t, api.CheckResultUnknown, checkOf(app, api.Link(strings.Fields(link)[0])).Result, link)
		require.Equal(t, []string{"warning EvidenceMissing a,b"}, findings(c.view()), link)
	}
}

func TestNoCheckPassesOnFactsThatAreNotCurrent(t *testing.T) {
	app, _ := healthy(shape{clientStorage, Version}).view().NotCurrent().Application("apps", "shop")
	require.NotEmpty(t, app.Checks)
	for _, check := range app.Checks {
		require.NotEqual(t, api.CheckResultPassed, check.Result)
	}
}

func TestEditsThatAreHeldBackMayHideAFault(t *testing.T) {
	c := healthy(shape{clientStorage, Version})
	for cluster, ready := range map[*Cluster]*bool{c.a: new(true), c.aHost: new(true), c.b: nil, c.bHost: nil} {
		fleet := Fleet(c).Apply([]inventory.Change{
			{After: &inventory.CollectorCondition{Type: inventory.ConditionThrottled, Subject: cluster.Name}},
		})
		app, _ := aggregate.NewView(fleet, aggregate.Access{}).Application("apps", "shop")
		require.Equal(t, api.ProtectionUnknown, app.Protection, cluster.Name)
		require.Equal(t, ready, app.Failover.Ready, cluster.Name)
	}
}

// inFilesWithout is the view of files that hold no object of some kinds.
func inFilesWithout(c *chain, kinds ...string) aggregate.View {
	var parts Parts
	for _, object := range c.Objects() {
		if !slices.Contains(kinds, object["kind"].(string)) {
			parts = append(parts, Thing(object))
		}
	}
	facts := Fleet(parts).Facts()
	for _, kind := range kinds {
		facts = append(facts, &inventory.CollectorCondition{Type: inventory.ConditionNotInFiles, Subject: kind})
	}
	return aggregate.NewView(inventory.NewFleet(facts...), aggregate.Access{})
}

func TestWhatFilesLackIsUnknown(t *testing.T) {
	c := healthy(shape{clientStorage, Version})
	view := inFilesWithout(c, "MirrorPeer", "DRPolicy", "DRCluster", "DRPlacementControl")
	require.Empty(t, findings(view))
	pairing, err := view.Pairing("a", "b", "")
	require.NoError(t, err)
	require.Equal(t, "?KindUnknown", summary(pairing.Reasons))

	for _, cluster := range inFilesWithout(c, "StorageReport", "ManagedClusterView").
		Clusters(aggregate.ClusterFilter{}) {
		require.Equal(t, api.StateUnknown, cluster.State, cluster.Name)
	}
}

func TestAClientIsToldOfItsProvidersFailure(t *testing.T) {
	fleet := Fleet(Provider("store", "edge").With(cephHealth("HEALTH_ERR")), Plain("edge"))
	for want, access := range map[string]aggregate.Access{
		"Provider ocs-storagecluster on store has failed": {},
		"A provider on a hidden cluster has failed":       {Sees: func(name string) bool { return name == "edge" }},
	} {
		found := aggregate.NewView(fleet, access).Findings(
			aggregate.FindingFilter{Cluster: new("edge"), Code: new(api.FindingCodeStorageUnhealthy)})
		require.Len(t, found, 1)
		require.Contains(t, found[0].Message, want)
	}
}

func TestAPairIsOfferedOnlyWhatItLacksOrAsksFor(t *testing.T) {
	pair := func(interval string, change func(*chain)) api.Pairing {
		c := healthy(shape{clientStorage, Version})
		c.policy.Set("spec.schedulingInterval", "1h")
		change(c)
		pairing, err := c.view().Pairing("a", "b", interval)
		require.NoError(t, err)
		return pairing
	}
	require.Nil(t, pair("", func(*chain) {}).DRPolicy)
	require.Nil(t, pair("60m", func(*chain) {}).DRPolicy)
	require.NotNil(t, pair("5m", func(*chain) {}).DRPolicy)
	require.NotNil(t, pair("", func(c *chain) { c.policy = nil }).DRPolicy)
	for _, change := range []func(*chain){func(c *chain) { c.peering.Deleting() }, func(c *chain) {
		c.policy.Deleting()
	}} {
		pairing := pair("", change)
		require.Equal(t, api.ReasonCodePairDeleting, pairing.Reasons[0].Code)
		require.False(t, pairing.Eligible || pairing.Paired)
	}
}
