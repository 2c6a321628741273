package aggregate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func TestAnObjectiveDecidesWhenALagIsCritical(t *testing.T) {
	for _, c := range []struct {
		interval, ofPolicy, own string
		lag                     time.Duration
		want                    string
	}{
		{"1d", "", "", 47 * time.Hour, "Met Protected true "},
		{"1d", "25h", "", 47 * time.Hour, "Critical Unprotected true ?SyncBehind@a"},
		{"5m", "1h", "7m", 7 * time.Minute, "Met Protected true "},
		{"5m", "1h", " 7 M\r\n", 8 * time.Minute, "Critical Unprotected true ?SyncBehind@a"},
		{"5m", "1h", "", 20 * time.Minute, "Warning AtRisk true ?SyncBehind@a"},
		{"1h", "", "15m", time.Minute, "Met AtRisk true ?IntervalTooLong"},
		{"5m", "", "soon", time.Minute, "Unknown Unknown true ?UnreadableAnnotation"},
	} {
		chain := healthy(shape{internalStorage, Version})
		chain.policy.Set("spec.schedulingInterval", c.interval).States("rpo", c.ofPolicy)
		chain.app.SyncedAt(Noon.Add(-c.lag)).States("rpo", c.own)
		app := chain.shop(t)
		require.Equal(t, c.want, string(app.RPO)+" "+verdictOf(app), c)
		require.Equal(t, app.Protection == api.ProtectionProtected, len(findings(chain.view())) == 0, c)
	}
}

func TestAnAnnotationThatHasNoEffectIsAFinding(t *testing.T) {
	for _, value := range []string{
		"wave=first", "rto=0", "rpo=-5m", "accept=VolumeLeftOut=31/12/2027", "accept=NoSuchCode", "accept=TargetDown",
		"accept=EvidenceMissing",
	} {
		c := healthy(shape{internalStorage, Version})
		name, text, _ := strings.Cut(value, "=")
		c.app.States(name, text)
		found := c.view().Findings(aggregate.FindingFilter{})
		require.Len(t, found, 1, value)
		require.Equal(t, api.FindingCodeUnreadableAnnotation, found[0].Code)
		require.Contains(t, found[0].Message, value)
	}
}

func TestAClustersOwnerAcceptsAWarningUntilADate(t *testing.T) {
	for until, want := range map[string]string{
		"2026-3-2": "Protected info true", "2026-03-01T12:00:01Z": "Protected info true",
		"2026-03-01": "AtRisk warning false",
	} {
		c := healthy(shape{internalStorage, Version})
		c.bNet.Reports("SubmarinerConnectionDegraded", "True", "Degraded", "", Morning)
		c.more = Parts{Thing(c.b.ManagedCluster()).States("accept", "networkdegraded = "+until)}
		app, found := c.shop(t), c.view().Findings(aggregate.FindingFilter{})
		require.Len(t, found, 1)
		require.Equal(t, want, fmt.Sprint(app.Protection, " ", found[0].Severity, " ", found[0].Accepted))
		require.Equal(t, found[0].Accepted, app.Failover.Reasons[0].Accepted, "it stays in sight")
	}
}

func TestOnlyAWarningCanBeAccepted(t *testing.T) {
	var names []string
	for _, code := range codes.All() {
		names = append(names, code.Name)
	}
	for _, f := range faults {
		c := healthy(shape{f.fits[0], "4.21.2"})
		f.apply(c)
		before := c.shop(t)
		for chunk := range slices.Chunk(names, 30) {
			c.app.States("accept", strings.Join(chunk, ","))
			after := c.shop(t)
			require.Equal(t, before.Failover.Ready, after.Failover.Ready, f.name)
			if before.Protection != api.ProtectionAtRisk && !strings.Contains(f.verdict, "NoVolumes") {
				require.Equal(t, before.Protection, after.Protection, f.name)
			}
		}
	}
}
