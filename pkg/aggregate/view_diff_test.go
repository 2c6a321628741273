package aggregate_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func describeDiff(diff api.Diff) []string {
	lines := each(diff.Applications, func(a api.ApplicationDiff) string { return fmt.Sprint(a.Trend, " ", a.Name) })
	for _, finding := range diff.Appeared {
		lines = append(lines, fmt.Sprint("+", finding.Severity, " ", finding.Code))
	}
	for _, finding := range diff.Cleared {
		lines = append(lines, fmt.Sprint("-", finding.Severity, " ", finding.Code))
	}
	return lines
}

func TestDiff(t *testing.T) {
	behind := func(lag time.Duration) Part { return Application("shop", "a", "b").SyncedAt(Noon.Add(-lag)) }
	for name, c := range map[string]struct {
		before, after Part
		want          []string
	}{
		"nothing": {Parts{}, Parts{}, []string{}},
		"worse":   {Parts{}, behind(time.Hour), []string{"Worse shop", "+error SyncBehind"}},
		"better":  {behind(time.Hour), Parts{}, []string{"Better shop", "-error SyncBehind"}},
		"a warning that became an error has not cleared": {
			behind(12 * time.Minute), behind(time.Hour), []string{"Worse shop", "+error SyncBehind"},
		},
		"a fault that only aged": {behind(time.Hour), behind(2 * time.Hour), []string{}},
		"moved": {
			Parts{}, failedOver(Application("shop", "a", "b").SyncedAt(Noon), "b"), []string{"Moved shop"},
		},
		"added":   {Parts{}, metroApplication("payroll"), []string{"Added payroll"}},
		"removed": {metroApplication("payroll"), Parts{}, []string{"Removed payroll"}},
	} {
		diff := atNoon(twoSites(), c.after).DiffFrom(atNoon(twoSites(), c.before))
		require.Equal(t, c.want, describeDiff(diff), name)
	}
}

func TestAChangeIsSummedUpByName(t *testing.T) {
	west, alpha := func() *Cluster { return Provider("west").With(cephHealth("HEALTH_OK")) }, Provider("alpha", "alpha-2")
	shop := func() Thing { return Application("shop", "a", "b").SyncedAt(Noon) }
	for want, c := range map[string][2]Parts{
		"west: Ceph HEALTH_OK → HEALTH_ERR": {{west()}, {west().With(cephHealth("HEALTH_ERR"))}},
		"west: failed storage none → some":  {{west()}, {west().With(cephHealth("HEALTH_ERR"))}},
		"west: it reported a change to its storage": {
			{west()}, {west().With(func(c *Cluster) { c.Report.ChangedAt.Time = Noon })},
		},
		"west: label site none → east":                                      {{west()}, {west().With(labelled("site", "east"))}},
		"alpha-2 is no longer a client of alpha":                            {{alpha}, {Provider("alpha")}},
		"alpha-2 is now a client of alpha":                                  {{Provider("alpha")}, {alpha}},
		"lab is no longer a managed cluster":                                {{Plain("lab")}, {}},
		"DRPolicy policy-a-b was created for a and b":                       {{}, {Policy("a", "b", "5m")}},
		"DRCluster m: clusterFence none → Fenced; phase Available → Fenced": {{DRCluster("m")}, {Fenced("m")}},
		"Application apps/shop: phase Deployed → Initiating":                {{shop()}, {shop().Set("status.phase", "Initiating")}},
		"west: available → not available; facts current → stale":            {{west()}, {west().With(Down)}},
		"west: Ceph HEALTH_OK → a\ufffd\ufffd[2Jb":                          {{west()}, {west().With(cephHealth("a\n\x1b[2Jb"))}},
	} {
		changes := aggregate.Diff(Fleet(c[0], Plain("alpha-2")).Facts(), Fleet(c[1], Plain("alpha-2")).Facts())
		require.Contains(t,
			each(changes, func(c aggregate.Change) string { return c.Summary([]string{"alpha", "alpha-2"}) }), want)
	}

	long := aggregate.Diff(Fleet(west()).Facts(), Fleet(west().With(cephHealth(strings.Repeat("é", 400)))).Facts())
	require.Len(t, []rune(long[0].Summary(nil)), 300)
}
