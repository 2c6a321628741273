package facts_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestAFieldOfTheWrongTypeIsNamed(t *testing.T) {
	for kind, fields := range map[string][]string{
		"DRPolicy": {
			"spec.schedulingInterval", "spec.replicationClassSelector", "spec.volumeSnapshotClassSelector.matchLabels",
		},
		"DRPlacementControl": {"spec.pvcSelector", "spec.action", "status.actionDuration", "status.lastGroupSyncTime"},
		"StorageReport":      {"spec.changedAt", "spec.claim"},
	} {
		decode := facts.Kinds[slices.IndexFunc(facts.Kinds, func(k *facts.Kind) bool { return k.Name == kind })].Decode
		for _, field := range fields {
			_, err := decode([]byte(odftest.JSON(story.Thing{}.Set(field, 5))))
			require.EqualError(t, facts.ExplainType(err), field+" cannot be of type number")
		}
	}
}
