package replay

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/recording"
)

// listed gives the recordings in a table of the manual, whose rows begin with a scenario and its releases.
func listed(t *testing.T, heading string) (names []string) {
	manual, err := os.ReadFile("../../docs/ramen.md")
	require.NoError(t, err)
	_, section, found := strings.Cut(string(manual), "\n| "+heading+" |")
	require.True(t, found, heading)
	table, _, _ := strings.Cut(section, "\n\n")
	for _, row := range regexp.MustCompile("(?m)^\\| `([\\w-]+)` \\| ([\\d., ]+) \\| \\w").FindAllStringSubmatch(table,
		-1) {
		for release := range strings.SplitSeq(row[2], ", ") {
			names = append(names, release+"/"+row[1])
		}
	}
	return names
}

func last(moments []moment, stage recording.Stage) moment {
	for _, m := range slices.Backward(moments) {
		if m.Stage == stage {
			return m
		}
	}
	panic("every recording has the stage " + stage)
}

// A failure is foreseen if the application was not Protected before the outage, or if the runbook skips it. A false
// alarm is a runbook that skips one which then comes back whole.
func TestTheScore(t *testing.T) {
	all, err := recordings()
	require.NoError(t, err)
	var foreseen, missed, falseAlarms []string
	for _, r := range all {
		moments := play(t, r)
		before, _ := last(moments, recording.Broken).application()
		isSkipped := len(last(moments, recording.Deciding).runbook(t, r.From, api.DirectionFailover).Skipped) > 0
		switch {
		case r.Outcome == recording.Whole && isSkipped:
			falseAlarms = append(falseAlarms, r.String())
		case r.Outcome == recording.Whole:
		case isSkipped || before.Protection != api.ProtectionProtected:
			foreseen = append(foreseen, r.String())
		default:
			missed = append(missed, r.String())
		}
	}
	t.Logf("%d recordings: %d failures foreseen, %d missed, %d false alarms",
		len(all), len(foreseen), len(missed), len(falseAlarms))
	require.ElementsMatch(t, listed(t, "Missed"), missed)
	require.Empty(t, falseAlarms)
}
