package aggregate_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// amongOthers puts a chain in a random fleet, but for that fleet's MCO.
func amongOthers(t *rapid.T, c *chain) *chain {
	for _, object := range Random(t).Objects() {
		if object["kind"] != "ClusterServiceVersion" && object["kind"] != "ConfigMap" {
			c.more = append(c.more, Thing(object))
		}
	}
	return c
}

func TestABrokenLinkNeverLeavesAnApplicationProtected(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := amongOthers(t, broken(t))
		require.Equal(t, api.ProtectionProtected, amongOthers(t, healthy(c.shape)).shop(t).Protection)
		require.NotEqual(t, api.ProtectionProtected, c.shop(t).Protection)
	})
}

func TestReadyNeedsItsEvidence(t *testing.T) {
	unlisted := func(kind string) inventory.Fact {
		return &inventory.CollectorCondition{Type: inventory.ConditionNotListed, Subject: kind, Since: &Morning}
	}
	rapid.Check(t, func(t *rapid.T) {
		c := healthy(rapid.SampledFrom(shapes()).Draw(t, "shape"))
		if c.storage == metroStorage {
			c.aDR = Fenced("a")
		}
		require.Equal(t, new(true), c.shop(t).Failover.Ready)

		var conditions []inventory.Fact
		statuses := []func(){
			func() { c.app.Restored() },
			func() { c.app.Lacks("PeerReady") },
			func() { c.policy.Restored() },
			func() { c.bDR.Restored() },
			func() { c.more = append(c.more, Thing(c.b.ManagedCluster()).Restored()) },
			func() { c.more = append(c.more, Thing(c.bHost.ManagedCluster()).Restored()) },
			func() { conditions = append(conditions, unlisted("DRPlacementControl")) },
			func() { conditions = append(conditions, unlisted("DRPolicy")) },
			func() { conditions = append(conditions, unlisted("DRCluster")) },
		}
		objects := []func(){
			func() { c.policy = nil },
			func() { c.aDR = nil },
			func() { c.bDR = nil },
			func() { c.b.Name = "renamed" },
		}
		isObject := rapid.Bool().Draw(t, "an object, not a status")
		drops := map[bool][]func(){false: statuses, true: objects}[isObject]
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(drops)-1), 1, 2).Draw(t, "drops") {
			drops[i]()
		}
		app, _ := aggregate.NewView(inventory.NewFleet(append(Fleet(c).Facts(), conditions...)...), aggregate.Access{}).
			Application("apps", "shop")
		if isObject {
			require.Equal(t, new(false), app.Failover.Ready)
			return
		}
		require.Nil(t, app.Failover.Ready, "unknown is not bad either")
		require.Equal(t, api.ProtectionUnknown, app.Protection)
		require.NotEmpty(t, app.Unchecked)
	})
}

// step is a state that Ramen passes through. protected is the reason of that condition.
type step struct{ phase, progression, protected string }

var wellGoing = map[string][]step{
	"": {
		{"Initiating", "", "Unknown"}, {"Deploying", "CreatingMW", "Unknown"}, {"Deployed", "Completed", "Progressing"},
	},
	"Failover": {
		{"Initiating", "CheckingFailoverPrerequisites", "Protected"},
		{"FailingOver", "WaitForStorageMaintenanceActivation", "Protected"},
		{"FailingOver", "WaitingForResourceRestore", "Unknown"},
		{"FailedOver", "WaitOnUserToCleanUp", "Progressing"},
		{"FailedOver", "Cleaning Up", "Progressing"},
		{"FailedOver", "Completed", "Progressing"},
	},
	"Relocate": {
		{"Initiating", "PreparingFinalSync", "Protected"},
		{"Relocating", "WaitOnUserToCleanUp", "Protected"},
		{"Relocating", "RunningFinalSync", "Progressing"},
		{"Relocating", "EnsuringVolumesAreSecondary", "Progressing"},
		{"Relocated", "Cleaning Up", "Progressing"},
		{"Relocated", "Completed", "Protected"},
	},
}

func TestAnActionThatGoesWellRaisesNoError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := healthy(rapid.SampledFrom(shapes()).Draw(t, "shape"))
		action := rapid.SampledFrom([]string{"", "Failover", "Relocate"}).Draw(t, "action")
		c.app.Set("spec.action", action).Set("spec.failoverCluster", "b").Set("status.actionStartTime", Noon).
			Set("metadata.annotations",
				Object{"drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster": "a"}).
			Reports("PeerReady", "False", "NotStarted", "", Noon)
		if action == "Relocate" {
			c.app.Set("spec.preferredCluster", "b")
		} else {
			c.app.Set("status.lastGroupSyncTime", nil)
		}
		if action == "Failover" && c.storage == metroStorage {
			c.aDR = Fenced("a")
		}
		now, before := Noon, "Protected"
		for _, s := range wellGoing[action] {
			c.app.Set("status.phase", s.phase).Set("status.progression", s.progression)
			if status := map[string]string{
				"Protected": "True", "Progressing": "False", "Unknown": "Unknown",
			}; s.protected != before {
				before = s.protected
				c.app.Reports("Protected", status[s.protected], s.protected, "", now)
			}
			if s.progression == "Completed" {
				c.app.Reports("PeerReady", "True", "Success", "", now).
					Set("status.actionDuration", now.Sub(Noon).String())
			}
			now = now.Add(time.Duration(rapid.IntRange(60, 240).Draw(t, "seconds")) * time.Second)
			view := aggregate.NewView(Then(inventory.NewFleet(), &now, c), aggregate.Access{})
			require.False(t, hasError(view), "%v: %v", s, findings(view))
		}
		if now = now.Add(time.Hour); c.storage != metroStorage {
			require.True(t, hasError(aggregate.NewView(Then(inventory.NewFleet(), &now, c), aggregate.Access{})),
				"the first sync never came")
		}
	})
}

func TestAnApplicationsFailoverAgreesWithImpact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := amongOthers(t, broken(t))
		if rapid.Bool().Draw(t, "the hub is the home") {
			c.a.With(isHub)
		}
		view := c.view()
		for _, app := range view.Applications(aggregate.ApplicationFilter{}) {
			impact, err := view.Impact(*app.Cluster)
			if err != nil {
				continue // It is no ManagedCluster.
			}
			hit := impact.Applications[slices.IndexFunc(impact.Applications, func(hit api.HitApplication) bool {
				return hit.Name == app.Name
			})]
			require.Equal(t, app.Failover.To, hit.FailoverTo)
			require.Equal(t, app.LastSyncTime, hit.LastSyncTime)
			// An impact takes the loss of the home as given.
			isAboutTheLoss := func(r api.Reason) bool {
				return r.Code == api.ReasonCodeHubDown || r.Code == api.ReasonCodeHomeDown ||
					r.Code == api.ReasonCodeStale
			}
			require.Equal(t, slices.DeleteFunc(slices.Clone(app.Failover.Reasons), isAboutTheLoss),
				slices.DeleteFunc(hit.Reasons, isAboutTheLoss))
			if impact.HubLost {
				require.Equal(t, new(false), hit.Ready)
			} else {
				require.Equal(t, app.Failover.Ready, hit.Ready)
			}
		}
	})
}

func TestNoFaultShowsWhatACallerMayNotSee(t *testing.T) {
	answers := func(view aggregate.View) string {
		impact, _ := view.Impact("a")
		down, _ := view.SiteImpact(aggregate.Site{Down: true}, nil)
		away, _ := view.Runbook(aggregate.RunbookRequest{Site: named("a"), Direction: api.DirectionFailover})
		back, _ := view.Runbook(aggregate.RunbookRequest{Site: named("a"), Direction: api.DirectionBack})
		text, err := json.Marshal([]any{
			view.Applications(aggregate.ApplicationFilter{}), view.Policies(nil), view.Summary(),
			view.Findings(aggregate.FindingFilter{}), impact, down, away, back, view.DiffFrom(whole()),
		})
		require.NoError(t, err)
		return string(text)
	}
	for _, f := range faults {
		c := healthy(shape{f.fits[0], "4.21.2"})
		f.apply(c)
		fleet := Fleet(c)
		withoutApplications := answers(aggregate.NewView(fleet, aggregate.Access{HideApplications: true}))
		require.NotRegexp(t, "shop|rival|apps|"+upstreamWords, withoutApplications, f.name)
		inOneNamespace := answers(aggregate.NewView(fleet, aggregate.Access{HideApplications: true,
			ApplicationNamespace: "apps"}))
		require.Contains(t, inOneNamespace, "shop", f.name)
		require.NotContains(t, inOneNamespace, upstreamWords, f.name)

		// A lone b or q is the name of the other side or its provider.
		homeOnly := answers(aggregate.NewView(fleet, aggregate.Access{Sees: func(name string) bool {
			return name == "a"
		}}))
		require.NotRegexp(t, `\b[bpq]\b|`+upstreamWords, homeOnly, f.name)
	}
}
