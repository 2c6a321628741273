package dump_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestAListWithManyBlanksIsRead(t *testing.T) {
	blanks := strings.Repeat(" ", 16<<20)
	item := func(name string) string { return `{"kind": "ManagedCluster", "metadata": {"name": "` + name + `"}}` }
	result, warnings, err := read(t, `{"kind": "List", "items": [`+item("a")+blanks+","+item("b")+"]}", "-")
	require.NoError(t, err)
	require.Empty(t, warnings)
	require.Equal(t, []string{"a", "b"}, result.Fleet.ClusterNames())
}

func TestNoItemIsLostAmongMixedLineEnds(t *testing.T) {
	item := func(name, lineEnd string) string {
		cluster := story.Thing(story.Plain(name).ManagedCluster()).Set("spec.hubAcceptsClient", true)
		return strings.ReplaceAll(asYAML([]story.Thing{cluster}), "\n", lineEnd)
	}
	const unread = "- apiVersion: addon.open-cluster-management.io/v1alpha1\r  kind: ManagedClusterAddOn\r" +
		"  metadata:\r    name: other\r    namespace: a\r  spec: {}\r"
	const secret = "- apiVersion: v1\n  kind: Secret\n  metadata:\n    name: other\n"
	for name, items := range map[string]string{
		"before an item of another kind": item("a", "\n") + item("b", "\r") + secret,
		"in an item that is read":        item("a", "\r") + item("b", "\n"),
		"in an item that is not read":    item("a", "\n") + unread + item("b", "\n"),
	} {
		t.Run(name, func(t *testing.T) {
			result, warnings, err := read(t, "apiVersion: v1\nitems:\n"+items+"kind: List\n", "-")
			require.NoError(t, err)
			require.Empty(t, warnings)
			require.Equal(t, []string{"a", "b"}, result.Fleet.ClusterNames())
		})
	}
}
