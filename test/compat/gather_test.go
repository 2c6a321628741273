//go:build integration

package compat

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAReleasedGatherOpensWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		recorded := decode[answers](t, r.text(t, answersFile)).Gathered
		if !strings.Contains(r.text(t, flagsFile), "drtopo gather:") {
			require.Empty(t, recorded)
			return
		}
		s := serveFile(t, r.path(gatherFile))
		s.stillAnswers(t, recorded)

		// The last item is the gather's own record.
		items := decode[struct{ Items []object }](t, r.text(t, gatherFile)).Items
		require.Contains(t, s.Log(), fmt.Sprintf("Read %d objects from 1 file", len(items)-1))
		require.NotContains(t, s.Log(), "damaged")
		require.Equal(t, items[len(items)-1]["time"], s.get(t, "/status")["collectedAt"])
	})
}
