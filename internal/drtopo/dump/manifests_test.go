package dump_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/drtopo/dump"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestManifestsAreReadFromFoldersAndArchives(t *testing.T) {
	policy := story.Manifests(story.Policy("a", "b", "5m"))
	files := tree{
		"dr/policy.yaml": policy, "dr/README.md": policy,
		"dr/template.yaml": "kind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}-x\n",
	}
	files["dr.tgz"] = files.tarGz()
	files["broken/policy.yaml"] = policy + "{{- end }}\n"
	files.enter(t)
	for path, folder := range map[string]string{"dr": "dr", "dr.tgz": "dr.tgz/dr"} {
		var warnings []string
		batch, err := dump.ReadManifests(t.Context(), []string{path}, nil,
			func(message string) { warnings = append(warnings, message) })
		require.NoError(t, err)
		require.Equal(t, []string{folder + "/policy.yaml"}, batch.Files)
		require.Len(t, warnings, 1)
		require.Contains(t, warnings[0], "template.yaml shows no DR object")
	}
	for _, path := range []string{"dr/template.yaml", "broken"} {
		_, err := dump.ReadManifests(t.Context(), []string{"dr/policy.yaml", path}, nil, nil)
		require.ErrorContains(t, err, "it is not valid YAML")
	}
}
