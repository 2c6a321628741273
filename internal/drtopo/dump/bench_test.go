package dump_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/drtopo/dump"
	"github.com/odf-topology/odf-topology/test/harness/proxied"
)

// BenchmarkRead reads 3,500 clusters, alone and among Pods and logs, which must cost the memory of one file only.
func BenchmarkRead(b *testing.B) {
	for _, noiseMiB := range []int{0, 1024} {
		b.Run(fmt.Sprintf("noise=%dMiB", noiseMiB), func(b *testing.B) {
			writeGather(b, noiseMiB)
			var peak uint64
			options := dump.Options{Warn: func(message string) { b.Error(message) }, Progress: func(int, int) {
				var stats runtime.MemStats
				runtime.ReadMemStats(&stats)
				peak = max(peak, stats.HeapAlloc)
			}}
			runtime.GC()
			for b.Loop() {
				result, err := dump.Read(b.Context(), []string{"."}, options)
				require.NoError(b, err)
				require.Equal(b, 3500, result.Objects["ManagedCluster"])
			}
			b.ReportMetric(float64(peak)/(1<<20), "heap-MiB")
		})
	}
}

func writeGather(b *testing.B, noiseMiB int) {
	const fileMiB = 32
	fill := func(text string) string { return strings.Repeat(text, fileMiB<<20/len(text)) }
	pod := item("apiVersion: v1\nkind: Pod\nspec:\n" + strings.Repeat("  someField: a value of a usual length\n", 100))
	pods, log := "items:\n"+fill(pod)+"kind: PodList\n", fill("2026-03-01T08:00:00Z INFO reconciled MirrorPeer\n")
	files := tree{"fleet.yaml": asYAML(list("List", proxied.Large().Objects()...)), "timestamp": ""}
	for i := range noiseMiB / fileMiB / 2 {
		files[fmt.Sprintf("namespaces/%d/pods.yaml", i)], files[fmt.Sprintf("namespaces/%d/current.log", i)] = pods, log
	}
	files.enter(b)
}
