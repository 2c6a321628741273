package dump_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const created = `  creationTimestamp: "2026-03-01T08:00:00Z"`

// saved is a small fleet as an API server returns it.
func saved() []story.Object {
	objects := story.Parts{
		story.Plain("east"), story.MCOKnows("east_client"), story.Policy("east", "west", "5m"),
	}.Objects()
	for _, object := range objects {
		story.Thing(object).Set("metadata.creationTimestamp", story.Morning)
	}
	return objects
}

// unnoticedCuts gives each length at which the content reads with no complaint, and yet as another fleet.
func unnoticedCuts(t *testing.T, content string) (lengths []int) {
	whole, warnings, err := read(t, content, "-")
	require.NoError(t, err)
	require.Empty(t, warnings)
	for length := range len(content) {
		result, _, err := read(t, content[:length], "-")
		if err == nil && result.Damaged == 0 && len(inventory.Diff(whole.Fleet.Facts(), result.Fleet.Facts())) > 0 {
			lengths = append(lengths, length)
		}
	}
	return lengths
}

func TestNoCutOfAListOrAnArchiveGoesUnnoticed(t *testing.T) {
	files := tree{}
	for i, object := range saved() {
		files[fmt.Sprint(i, ".yaml")] = asYAML(object)
	}
	for name, content := range map[string]string{
		"YAML":   asYAML(list("List", saved()...)),
		"JSON":   asJSON(list("List", saved()...)),
		"gzip":   zipped(each(saved(), asYAML, "---\n")),
		"tar.gz": files.tarGz(),
		"tar":    string(must(io.ReadAll(must(gzip.NewReader(strings.NewReader(files.tarGz())))))),
	} {
		t.Run(name, func(t *testing.T) { require.Empty(t, unnoticedCuts(t, content)) })
	}
}

func TestCutsThatStillParseAreNamed(t *testing.T) {
	a := fmt.Sprintf(cluster, "a")
	for name, c := range map[string]struct{ content, warning string }{
		"a List before its kind":      {"apiVersion: v1\nitems:\n" + item(a), "the List has no kind"},
		"a List in its kind":          {"apiVersion: v1\nitems:\n" + item(a) + "kind: Li", "the List has no kind"},
		"an item before its kind":     {"kind: List\nitems:\n" + item(a) + "- apiVersion: v1\n", "has no kind"},
		"a ConfigMap before its kind": {a + "---\napiVersion: v1\ndata:\n  key: text\n", "has no kind"},
		"an object with its kind last": {
			a + "---\napiVersion: ramendr.openshift.io/v1alpha1\nmetadata:\n  name: policy\n", "has no kind",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result, warnings, err := read(t, c.content, "-")
			require.NoError(t, err)
			require.Len(t, warnings, 1)
			require.Contains(t, warnings[0], c.warning)
			require.Equal(t, 1, result.Damaged)
			require.Contains(t, result.Fleet.ClusterNames(), "a")
		})
	}
}

func TestWholeFilesAndUnrelatedTemplatesAreNoDamage(t *testing.T) {
	a := fmt.Sprintf(cluster, "a")
	tree{
		"dump/no-newline.yaml":       strings.TrimSpace(a),
		"dump/empty-spec.yaml":       a + "spec:\n",
		"dump/last-comment.yaml":     a + "# to do:",
		"dump/last-separator.yaml":   a + "---",
		"dump/kind-last.yaml":        "metadata: {name: a}\nkind: ManagedCluster",
		"dump/saved-no-newline.yaml": a + created,
		"dump/templates/config.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}-x\n" +
			"{{- if .Values.data }}\n",
		"dump/empty-list.yaml":      "apiVersion: v1\nitems: null\nkind: ConfigMapList",
		"dump/list-no-newline.yaml": strings.TrimSpace(asYAML(list("List", saved()...))),
		"dump/Chart.yaml":           "apiVersion: v1\nname: chart\n",
		"dump/pod.yaml":             "kind: Pod\nmetadata:\n" + created,
	}.enter(t)
	_, warnings, err := read(t, "", "dump")
	require.NoError(t, err)
	require.Empty(t, warnings)
}
