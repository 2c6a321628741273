package web

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOneCallerCannotStarveTheRest(t *testing.T) {
	f := newInFlight()
	var releases []func()
	hold := func(caller string, size int) error {
		release, err := f.hold(caller, new(int), size)
		if err == nil {
			releases = append(releases, release)
		}
		return err
	}
	const wholeFleet = 16 << 20
	require.NoError(t, hold("greedy", wholeFleet))
	require.NoError(t, hold("greedy", wholeFleet))
	require.ErrorContains(t, hold("greedy", smallAnswer+1), "this caller is at its limit of 32 MiB")

	for i := range 4 {
		require.NoError(t, hold(fmt.Sprint("other-", i), wholeFleet))
	}
	require.ErrorContains(t, hold("late", smallAnswer+1), "this replica is at its limit of 96 MiB")
	require.NoError(t, hold("late", smallAnswer))

	require.NoError(t, hold("greedy", smallAnswer))
	for range answersPerCaller {
		_ = hold("greedy", smallAnswer)
	}
	require.ErrorContains(t, hold("greedy", smallAnswer), "unfinished requests")

	for _, release := range releases {
		release()
	}
	require.Equal(t, newInFlight(), f)
	require.NoError(t, hold("alone", maxAnswer), "no answer is too large for an idle replica")
}

func TestACallerWaitsOnlyForItsOwnTurn(t *testing.T) {
	f := newInFlight()
	release, err := f.takeTurn(t.Context(), "busy")
	require.NoError(t, err)
	other, err := f.takeTurn(t.Context(), "other")
	require.NoError(t, err)
	other()

	gaveUp, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = f.takeTurn(gaveUp, "busy")
	require.ErrorContains(t, err, "earlier requests")
	release()
	require.Empty(t, f.callers)
}
