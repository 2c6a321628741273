package drtopo_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func protected() Parts {
	return Parts{
		MCO(Version), Provider("east"), Provider("west"), Regional("east", "west"),
		Application("shop", "east", "west").SyncedAt(Noon),
	}
}

func TestStatusExitsWithZeroOnlyOnProof(t *testing.T) {
	const atNoon = " --at 2026-03-01T12:00:00Z"
	late := Application("shop", "east", "west").SyncedAt(Noon.Add(-11 * time.Minute))
	for name, c := range map[string]struct {
		fleet  Parts
		line   string
		status int
		says   string
	}{
		"protected":          {protected(), "status" + atNoon, 0, "As of"},
		"at risk":            {Parts{protected(), late}, "status" + atNoon, 0, "AtRisk"},
		"at risk, strictly":  {Parts{protected(), late}, "status --fail-on atrisk" + atNoon, 1, "AtRisk"},
		"an old dump":        {protected(), "status", 2, "--max-age"},
		"an old dump, asked": {protected(), "status --max-age 100y", 0, ""},
		"unknown": {
			Parts{protected(), Application("shop", "east", "west").Restored()}, "status" + atNoon, 2,
			"not known whether",
		},
		"no application in the files": {protected()[:4], "status" + atNoon, 2, "nothing is known of applications"},
		"a site is down": {
			Parts{protected(), Provider("east").With(Down)}, "status" + atNoon, 1,
			`(?s)east.*1 Down.*drtopo runbook --down.*Clusters:`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := ask(c.fleet, c.line)
			require.Equal(t, c.status, got.status, got.stdout+got.stderr)
			require.Regexp(t, c.says, got.stdout+got.stderr)
		})
	}
}

func TestNoValueOfAFlagIsDroppedInSilence(t *testing.T) {
	got := ask(protected(), "runbook east -n apps -n bank")
	require.Equal(t, 2, got.status)
	require.Contains(t, got.stderr, "given twice")

	t.Setenv("ODF_TOPOLOGY_NAMESPACE", "bank")
	got = ask(protected(), "runbook east")
	require.Contains(t, got.stdout, "drplacementcontrol/shop")
	require.Contains(t, got.stderr, "Ignoring ODF_TOPOLOGY_NAMESPACE")
}
