package aggregate_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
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
			Parts{}, Application("shop", "a", "b").SyncedAt(Noon).FailedOverTo("b"), []string{"Moved shop"},
		},
		"added":   {Parts{}, metroApplication("payroll"), []string{"Added payroll"}},
		"removed": {metroApplication("payroll"), Parts{}, []string{"Removed payroll"}},
	} {
		diff := atNoon(twoSites(), c.after).DiffFrom(atNoon(twoSites(), c.before))
		require.Equal(t, c.want, describeDiff(diff), name)
	}
}

func TestAChangeIsSummedUpByName(t *testing.T) {
	west := func(edits ...func(*Cluster)) Part {
		return Provider("west").With(cephHealth("HEALTH_OK")).With(edits...)
	}
	shop := func() Thing { return Application("shop", "a", "b").SyncedAt(Noon) }
	for _, c := range []struct {
		before, after Part
		want          string
	}{
		{west(), west(cephHealth("HEALTH_ERR")), "west: Ceph HEALTH_OK → HEALTH_ERR"},
		{west(), west(cephHealth("HEALTH_ERR")), "west: failed storage none → some"},
		{west(), west(cephHealth("a\n\x1b[2Jb")), "west: Ceph HEALTH_OK → a\ufffd\ufffd[2Jb"},
		{
			west(), west(func(c *Cluster) { c.Report.ChangedAt.Time = Noon }),
			"west: it reported a change to its storage",
		},
		{west(), west(labelled("site", "east")), "west: label site none → east"},
		{west(), west(Down), "west: available → not available; facts current → stale"},
		{Provider("alpha", "alpha-2"), Provider("alpha"), "alpha-2 is no longer a client of alpha"},
		{Provider("alpha"), Provider("alpha", "alpha-2"), "alpha-2 is now a client of alpha"},
		{Plain("lab"), Parts{}, "lab is no longer a managed cluster"},
		{Parts{}, Policy("a", "b", "5m"), "DRPolicy policy-a-b was created for a and b"},
		{DRCluster("m"), Fenced("m"), "DRCluster m: clusterFence none → Fenced; phase Available → Fenced"},
		{shop(), shop().Set("status.phase", "Initiating"), "Application apps/shop: phase Deployed → Initiating"},
	} {
		changes := inventory.Diff(Fleet(c.before, Plain("alpha-2")).Facts(), Fleet(c.after, Plain("alpha-2")).Facts())
		require.Contains(t,
			each(changes, func(c inventory.Change) string {
				return aggregate.Summarize(c, []string{"alpha", "alpha-2"})
			}), c.want)
	}

	long := inventory.Diff(Fleet(west()).Facts(), Fleet(west(cephHealth(strings.Repeat("é", 400)))).Facts())
	require.Len(t, []rune(aggregate.Summarize(long[0], nil)), 300)
}
