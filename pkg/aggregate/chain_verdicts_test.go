package aggregate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func verdictOf(app api.Application) string {
	ready := "null"
	if app.Failover.Ready != nil {
		ready = fmt.Sprint(*app.Failover.Ready)
	}
	return string(app.Protection) + " " + ready + " " + summary(app.Failover.Reasons)
}

func TestEachBrokenLinkIsOneFinding(t *testing.T) {
	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			c := healthy(shape{f.fits[0], "4.21.2"})
			f.apply(c)
			require.Equal(t, f.verdict, verdictOf(c.shop(t)))
			require.Equal(t, f.findings, strings.Join(findings(c.view()), "; "))
			var text string
			for _, finding := range c.view().Findings(aggregate.FindingFilter{}) {
				if finding.Severity != api.FindingSeverityInfo {
					require.Equal(t, finding.Code != api.FindingCodeInfoOutOfDate, finding.Applications > 0)
					require.NotEmpty(t, finding.Objects)
					require.NotEmpty(t, finding.Remedy)
					text += finding.Message + finding.Remedy
				}
			}
			require.Contains(t, text, f.says)
		})
	}
}

func TestWhatIsNoFault(t *testing.T) {
	vm := func(name, parameter, value string) Thing {
		return discovered(Application(name, "a", "b").SyncedAt(Noon), "vms").Set("spec.kubeObjectProtection", Object{
			"recipeRef": Object{"name": "vm-recipe"}, "recipeParameters": Object{parameter: []string{value, name}},
		})
	}
	for _, f := range []fault{
		{
			"only 4.21 refuses", anyStorage,
			func(c *chain) {
				*c = *healthy(shape{internalStorage, "4.22.0"})
				fails(c.app, "Protected", "Progressing")
			},
			"AtRisk true ?NotProtected@a", "error NotProtected a,b", "",
		},
		{
			"with no release, nobody knows whether it refuses", anyStorage,
			func(c *chain) { c.mco, c.app = nil, fails(c.app, "Protected", "Progressing") },
			"Unknown null ?NotProtected@a ?EvidenceMissing", "error NotProtected a,b; warning EvidenceMissing a,b", "",
		},
		{
			"the target's availability is not known", anyStorage,
			func(c *chain) { c.more = Parts{Thing(c.b.ManagedCluster()).Restored()} },
			"Unknown null ?EvidenceMissing", "warning StaleCluster b", "",
		},
		{
			"a cluster that may be the target's provider is down, and has never reported", onlyClients,
			func(c *chain) { c.bHost.With(Silent, Down) }, "Unknown null ?EvidenceMissing",
			"warning EvidenceMissing a,b; warning StaleCluster q", "",
		},
		{
			"a dry run rests", anyStorage,
			func(c *chain) {
				c.failsOver("FailingOver", "TestingFailover", time.Hour)
				c.app.Set("spec.dryRun", true)
			},
			"AtRisk true ?TestInProgress", "", "",
		},
		{
			"a warning of Ceph", anyStorage, func(c *chain) { c.b.With(cephHealth("HEALTH_WARN")) }, "Protected true ",
			"", "",
		},
		{
			"no peer classes", anyStorage, func(c *chain) { c.policy.Set("status.async", nil) },
			"Protected true ", "warning PolicyWithoutPeerClasses a,b", "",
		},
		{
			"other storage on clusters that also have ODF, at its own pace", anyStorage,
			func(c *chain) {
				c.peering = nil
				c.b.With(cephHealth("HEALTH_WARN"))
				c.app.SyncedAt(Morning)
				c.policy.Set("spec.schedulingInterval", "0m").
					Set("status.async.peerClasses", []Object{{"storageClassName": "array", "offloaded": true}})
			},
			"Protected true ", "", "",
		},
		{
			"fenced by hand, with no CIDRs", onlyMetro,
			func(c *chain) {
				c.a.With(Down)
				c.aDR = Fenced("a").Set("spec.cidrs", nil).Set("spec.clusterFence", "ManuallyFenced")
			},
			"AtRisk true ?HomeDown@a", "error StaleCluster a", "",
		},
		{
			"the newer of two Metro policies is at fault", onlyMetro,
			func(c *chain) {
				c.policy.Set("metadata.creationTimestamp", Morning)
				c.more = Parts{Policy("b", "a", "0m").Set("metadata.creationTimestamp", Noon)}
			},
			"Protected false FenceFirst@a", "error PolicyConflict a,b", "",
		},
		{
			"two managed applications in one namespace", anyStorage,
			func(c *chain) { c.more = Parts{Application("mail", "a", "b").SyncedAt(Noon)} }, "Protected true ", "", "",
		},
		{
			"one namespace on other clusters", anyStorage,
			func(c *chain) {
				c.more = Parts{
					Provider("x"), Provider("y"), Regional("x", "y"), discovered(Application("mail", "x", "y").
						SyncedAt(Noon), "apps"),
				}
			},
			"Protected true ", "", "",
		},
		{
			"separate virtual machines, beside two that overlap", anyStorage,
			func(c *chain) {
				c.app = vm("shop", "PROTECTED_VMS", "one")
				c.more = Parts{vm("x", "PVC_RESOURCE_SELECTOR", "one"), vm("y", "PVC_RESOURCE_SELECTOR", "one")}
			},
			"Protected true ", "error ApplicationConflict a,b", "",
		},
	} {
		t.Run(f.name, func(t *testing.T) {
			c := healthy(shape{f.fits[0], "4.21.2"})
			f.apply(c)
			require.Equal(t, f.verdict, verdictOf(c.shop(t)))
			require.Equal(t, f.findings, strings.Join(findings(c.view()), "; "))
		})
	}
}

// broken draws a healthy chain of any shape, and breaks a link that it has.
func broken(t *rapid.T) *chain {
	f := faults[rapid.IntRange(0, 1<<20).Draw(t, "fault")%len(faults)]
	t.Log(f.name)
	c := healthy(rapid.SampledFrom(slices.DeleteFunc(shapes(), func(s shape) bool {
		return !slices.Contains(f.fits, s.storage)
	})).Draw(t, "shape"))
	f.apply(c)
	return c
}

func TestEveryFaultInEveryShapeEndsTheProtection(t *testing.T) {
	for _, f := range faults {
		for _, s := range shapes() {
			if slices.Contains(f.fits, s.storage) {
				c := healthy(s)
				f.apply(c)
				require.NotEqual(t, api.ProtectionProtected, c.shop(t).Protection, "%s in %v", f.name, s)
			}
		}
	}
}
