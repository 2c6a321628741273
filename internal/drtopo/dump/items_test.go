package dump_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestTheItemsOfALongListCountInTheirOrder(t *testing.T) {
	const copies, damagedEvery = 400, 100
	padding := strings.Repeat("x", 8<<10)
	text := []byte("apiVersion: v1\nitems:\n")
	var damagedLines []int
	for i := range copies {
		if i%damagedEvery == 0 {
			damagedLines = append(damagedLines, bytes.Count(text, []byte("\n"))+1)
			text = append(text, "- a: b: c\n"...)
		}
		// The copies have no version, so the last one counts. Some have a spec that is not their own.
		cluster := story.Thing(story.Plain("east").ManagedCluster()).Set("metadata.labels", story.Object{
			"copy": fmt.Sprint(i), []string{"other", "spec"}[i%2]: "",
		}).Set("metadata.annotations.padding", padding)
		text = append(text, asYAML([]story.Thing{cluster})...)
	}
	result, warnings, err := read(t, string(text)+"kind: List\n", "-")
	require.NoError(t, err)
	cluster, err := result.Fleet.View(aggregate.Access{}).Cluster("east")
	require.NoError(t, err)
	require.Equal(t, fmt.Sprint(copies-1), cluster.Labels["copy"])
	require.Len(t, warnings, len(damagedLines))
	for i, line := range damagedLines {
		require.Contains(t, warnings[i], fmt.Sprintf("line %d: it is not valid YAML", line))
	}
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
