//go:build integration

package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	yamlv2 "go.yaml.in/yaml/v2"
	yamlv3 "go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/yaml"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// objectsPerList keeps each List under the limit of one YAML document, which the whole fleet is not.
const objectsPerList = 5000

// BenchmarkFiles times a whole drtopo command on the fleet as YAML Lists, beside a plain parse of those files.
func BenchmarkFiles(b *testing.B) {
	parts := realFleet(fleetSize)
	moment := time.Now().UTC().Truncate(time.Second)
	objects, path, size := parts.Objects(), b.TempDir(), 0
	var saved [][]byte
	for first := 0; first < len(objects); first += objectsPerList {
		list := asSavedList(b, first, objects[first:min(first+objectsPerList, len(objects))])
		require.NoError(b, os.WriteFile(filepath.Join(path, fmt.Sprint(first, ".yaml")), list, 0o600))
		saved, size = append(saved, list), size+len(list)
	}
	want := aggregate.NewView(story.Then(inventory.NewFleet(), &moment, parts...), aggregate.Access{}).
		At(&moment, inventory.SyncTimes{}).Summary()
	want.CollectedAt, want.Current = &moment, true
	require.Equal(b, fleetSize, want.Clusters.Total)

	// The runs take turns, so that a busy spell of the machine meets them all.
	var ours, ourCPU, v2, v3 []time.Duration
	peak := 0
	for range 3 {
		run := runStatus(b, "--from", path, "--at", moment.Format(time.RFC3339))
		want.Revision, want.Hub = run.summary.Revision, run.summary.Hub
		require.JSONEq(b, odftest.JSON(want), odftest.JSON(run.summary))
		ours, ourCPU, peak = append(ours, run.took), append(ourCPU, run.cpu), max(peak, run.peakMiB)
		v2, v3 = append(v2, timeParse(b, yamlv2.Unmarshal, saved)), append(v3, timeParse(b, yamlv3.Unmarshal, saved))
	}
	fmt.Printf("\n== drtopo on %d objects in %d YAML Lists, %.0f MB\n", len(objects), len(saved), float64(size)/1e6)
	atMost("status --from, beside the quicker parse", percentile(ours, 50),
		min(percentile(v2, 50), percentile(v3, 50)), 2)
	note("Its processor time", round(percentile(ourCPU, 50)))
	note("Its peak memory", fmt.Sprint(peak, " MiB"))
	note("One parse by yaml/v2, which sigs.k8s.io/yaml uses", round(percentile(v2, 50)))
	note("One parse by yaml/v3", round(percentile(v3, 50)))
}

// asSavedList writes what `kubectl get -o yaml` would, with the fields that an API server adds.
func asSavedList(b *testing.B, first int, objects []story.Object) []byte {
	list := bytes.NewBufferString("apiVersion: v1\nitems:\n")
	for i, object := range objects {
		i += first
		item, err := yaml.Marshal([]story.Thing{
			story.Thing(object).Set("metadata.uid", uuidOf(i)).Set("metadata.resourceVersion", strconv.Itoa(1e6+i)).
				Set("metadata.generation", 1).Set("metadata.creationTimestamp", story.Morning),
		})
		require.NoError(b, err)
		list.Write(item)
	}
	list.WriteString("kind: List\nmetadata:\n  resourceVersion: \"\"\n")
	return list.Bytes()
}

func timeParse(b *testing.B, unmarshal func([]byte, any) error, lists [][]byte) time.Duration {
	defer debug.FreeOSMemory() // Or this garbage would be collected during the next run.
	return timed(func() {
		for _, list := range lists {
			require.NoError(b, unmarshal(list, new(any)))
		}
	})
}

type statusRun struct {
	summary   api.Summary
	took, cpu time.Duration
	peakMiB   int
}

func runStatus(b *testing.B, source ...string) (run statusRun) {
	drtopo, err := process.Program("drtopo")
	require.NoError(b, err)
	command := exec.CommandContext(b.Context(), drtopo, append([]string{"status", "-o", "json"}, source...)...)
	var answer, notes bytes.Buffer
	command.Stdout, command.Stderr = &answer, &notes
	run.took = timed(func() {
		require.NoError(b, command.Start())
		stop := followPeak(command.Process.Pid, &run.peakMiB)
		defer stop()
		_ = command.Wait() // The status tells of the fleet's findings, and the answer is checked.
	})
	run.cpu = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	require.NoError(b, json.Unmarshal(answer.Bytes(), &run.summary), notes.String())
	return run
}

// followPeak reads a process's peak while it lives. The peak that it leaves at its end includes its parent's.
func followPeak(pid int, peakMiB *int) (stop func()) {
	ended := make(chan struct{})
	var following sync.WaitGroup
	following.Go(func() {
		peak := regexp.MustCompile(`VmHWM:\s+(\d+)`)
		wait.Until(func() {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // It may have just ended.
			if match := peak.FindSubmatch(status); match != nil {
				kiB, _ := strconv.Atoi(string(match[1]))
				*peakMiB = kiB >> 10
			}
		}, 10*time.Millisecond, ended)
	})
	return func() {
		close(ended)
		following.Wait()
	}
}
