package agent

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/agent/spoke"
)

func TestAssess(t *testing.T) {
	old, upgraded := provider("4.16.3"), provider("4.20.0")
	ours, theirs := location{info: written(t, true, agentManager)}, location{info: written(t, false, operatorManager)}
	claiming := func(value string) *spoke.Snapshot { return &spoke.Snapshot{Claim: &spoke.Claim{Value: value}} }
	second := func(s *spoke.Snapshot) { s.StorageClusters = append(s.StorageClusters, storageCluster("second")) }
	for name, c := range map[string]struct {
		cluster *spoke.Snapshot
		found   location
		known   fsids
		mode    string
		want    string
	}{
		"settled":                        {cluster: old, found: ours, known: mainFSID},
		"no odf-info":                    {cluster: upgraded, want: "AwaitingInfo"},
		"one key of two":                 {cluster: provider("4.20.0", second), found: theirs, want: "AwaitingInfo"},
		"an ignored one needs no key":    {cluster: provider("4.20.0", ignored)},
		"our key without an FSID":        {cluster: old, found: ours, want: "AwaitingFSID"},
		"the operator's FSID is its own": {cluster: upgraded, found: theirs},
		"ours, only observed": {
			cluster: old, found: ours, known: mainFSID, mode: modeObserve, want: "InfoUnmaintained",
		},
		"the operator's, only observed": {cluster: upgraded, found: theirs, mode: modeObserve},
		"a claim ahead of its odf-info": {cluster: claiming("odf/odf-info")},
		"a claim of another name":       {cluster: claiming("odf/other"), want: "ClaimMismatch"},
		"a claim of another namespace":  {cluster: claiming("other/odf-info"), found: theirs, want: "ClaimMismatch"},
		"a claim that misses the only one": {
			cluster: claiming("odf/odf-info"),
			found:   location{rejected: []string{"a/odf-info"}}, want: "ClaimMismatch",
		},
		"a decoy beside a new operator": {
			cluster: provider("4.20.0", ignored, withClaim(claimOn("odf", operatorManager))),
			found:   location{rejected: []string{"a/odf-info"}},
		},
		"several": {cluster: &spoke.Snapshot{}, found: location{ambiguous: true}, want: "InfoAmbiguous"},
	} {
		t.Run(name, func(t *testing.T) {
			got := assess(c.cluster, c.found, c.known, Settings{Mode: c.mode})
			var reasons []string
			for _, n := range slices.Concat(got.unavailable, got.progressing, got.degraded) {
				reasons = append(reasons, n.reason)
			}
			require.Equal(t, c.want, strings.Join(reasons, " "))
		})
	}
}

func TestConditionsTakeTheFirstReasonAndEveryMessage(t *testing.T) {
	long := conditionCause{"Second", strings.Repeat("x", 5000)}
	got := status{unavailable: []conditionCause{{"First", "One."}}, degraded: []conditionCause{long}}.conditions()
	available, progressing, degraded := got[0], got[1], got[2]
	require.EqualValues(t, "False", available.Status)
	require.EqualValues(t, "False", progressing.Status)
	require.EqualValues(t, "True", degraded.Status)
	require.Equal(t, "First", degraded.Reason)
	require.Equal(t, "One. "+strings.Repeat("x", maxMessage-5), degraded.Message)
}
