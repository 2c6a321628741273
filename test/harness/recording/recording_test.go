package recording

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The replay counts on what the comments of the stages promise.
func TestEveryRecordingTellsAWholeStory(t *testing.T) {
	order := []Stage{
		Enrolling, Steady, Breaking, Broken, Down, Deciding, Asked, Ended, Repairing, Repaired, Returning, Returned,
	}
	all, err := All()
	require.NoError(t, err)
	commits := map[string]string{}
	for _, r := range all {
		counts := map[Stage]int{}
		for i, state := range r.States {
			counts[state.Stage]++
			assert.NotEmpty(t, state.Hub, r)
			if i > 0 {
				before := r.States[i-1]
				assert.False(t, state.Time.Before(before.Time), r)
				assert.GreaterOrEqual(t, slices.Index(order, state.Stage), slices.Index(order, before.Stage), r)
			}
		}
		assert.Equal(t, []int{1, 1, 1}, []int{counts[Broken], counts[Deciding], counts[Ended]}, r)
		if commit, isKnown := commits[r.Release]; isKnown {
			assert.Equal(t, commit, r.Commit, "%s is of another build than the rest of its release", r)
		}
		commits[r.Release] = r.Commit
	}
}
