package collector

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var start = time.Unix(1000, 0)

func failedAt(seconds int) (kindwatch.State, *time.Time, time.Time) {
	at := start.Add(time.Duration(seconds) * time.Second)
	return kindwatch.State{Err: errors.New("forbidden\x00"), FailedAt: at}, &start, at
}

func TestAKindIsUnlistedOnlyByFailuresOnAHubThatAnswers(t *testing.T) {
	u := newUnlistedKinds(inventory.NewFleet())
	fails := func(seconds int) bool {
		state, heartbeat, now := failedAt(seconds)
		return u.update("DRPolicy", state, heartbeat, now)
	}
	require.False(t, fails(0))
	u.hubFailed()
	require.False(t, fails(20))
	backingOff, _, _ := failedAt(20)
	require.False(t, u.update("DRPolicy", backingOff, &start, start.Add(time.Minute)))

	require.True(t, fails(61))
	require.False(t, fails(62), "the condition is written once")
	want := &inventory.CollectorCondition{
		Type: "NotListed", Subject: "DRPolicy", Since: &start, Message: "forbidden\uFFFD",
	}
	require.Equal(t, facts.Unlisted{"DRPolicy": want}, u.conditions)

	successor := newUnlistedKinds(inventory.NewFleet(want))
	require.False(t, successor.update("DRPolicy", kindwatch.State{}, nil, start),
		"a new leader keeps it while it lists")
	require.True(t, successor.update("DRPolicy", kindwatch.State{Synced: true}, nil, start))
	require.Empty(t, successor.conditions)
}

func TestWhatIsHeldBackWhileAKindHasNoList(t *testing.T) {
	w := newWatches(nil, nil)
	for name, test := range map[string]struct {
		kind     string
		unlisted bool
		held     api.FactKind
	}{
		"reports that are still being listed":  {"StorageReport", false, api.FactKindCluster},
		"reports that cannot be listed":        {"StorageReport", true, ""},
		"policies that are still being listed": {"DRPolicy", false, api.FactKindDRPolicy},
		"policies that cannot be listed":       {"DRPolicy", true, api.FactKindDRPolicy},
	} {
		states, unlisted := w.states(), facts.Unlisted{}
		for kind := range states {
			states[kind] = kindwatch.State{Synced: kind != test.kind}
		}
		if test.unlisted {
			unlisted[test.kind] = &inventory.CollectorCondition{}
		}
		got := readinessOf(states, unlisted)
		require.Equal(t, test.unlisted, got.synced, name)
		for _, kind := range facts.Kinds {
			require.Equal(t, kind.Gives == test.held, got.held[kind.Gives], "%s: %s", name, kind.Name)
		}
	}
}
