//go:build integration

package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const (
	applicationTotal = 5000
	applicationPairs = 50
	syncsFor         = time.Minute
)

func teamOf(i int) string { return fmt.Sprint("team-", i%applicationPairs) }

// syncedApplication has about the size of a DRPlacementControl that Ramen has written, most of which is not read.
func syncedApplication(i int, at time.Time) story.Thing {
	home := 2 * (i % applicationPairs)
	var resourceConditions []story.Object
	for _, conditionType := range []string{
		"DataReady", "DataProtected", "ClusterDataReady", "ClusterDataProtected", "KubeObjectsReady",
		"NoClusterDataConflict",
	} {
		condition := story.Condition(conditionType, "True", story.Morning)
		condition["message"] = strings.Repeat("All is well. ", 6)
		resourceConditions = append(resourceConditions, condition)
	}
	return story.Application(fmt.Sprint("app-", i), name(home), name(home+1)).SyncedAt(at.UTC().Truncate(time.Second)).
		Set("metadata.namespace", teamOf(i)).
		Reports("Available", "True", "Deployed", "Initial deployment completed", story.Morning).
		Set("status.lastUpdateTime", at).Set("status.resourceConditions.conditions", resourceConditions)
}

// BenchmarkSyncingApplications has 5,000 healthy applications sync every five minutes.
func BenchmarkSyncingApplications(b *testing.B) {
	parts := story.Parts{story.MCO(story.Version)}
	for i := 0; i < 2*applicationPairs; i += 2 {
		parts = append(parts, story.Provider(name(i)), story.Provider(name(i+1)), story.Regional(name(i), name(i+1)))
	}
	for i := range applicationTotal {
		parts = append(parts, syncedApplication(i, time.Now()))
	}
	hub, postgres := apiserver.New(b, apiserver.HubCRDs...), database.New(b)
	create(b, hub, parts)
	s := serve(b, hub.Kubeconfig, postgres.NewDatabase(b))
	summary := func() (summary api.Summary) {
		require.NoError(b, json.Unmarshal([]byte(s.text("/api/v1/summary")), &summary))
		require.Equal(b, api.ProtectionCounts{Protected: applicationTotal}, summary.Applications)
		return summary
	}
	before := summary().Revision

	processes := func() []int { return append(postgres.Children(), postgres.PID()) }
	hubBefore, postgresBefore, started := cpuTime(s.PID()), cpuTime(processes()...), time.Now()
	pace := time.NewTicker(syncEvery / applicationTotal)
	defer pace.Stop()
	var last time.Time
	var writes errgroup.Group
	syncs := 0
	for ; time.Since(started) < syncsFor; syncs++ {
		last = <-pace.C
		i, at := syncs, last.UTC().Format(time.RFC3339)
		writes.Go(func() error {
			patch := odftest.JSON(story.Thing{}.Set("status.lastGroupSyncTime", at).Set("status.lastUpdateTime", at))
			_, err := hub.Dynamic.Resource(apiserver.Resource("drplacementcontrols")).Namespace(teamOf(i)).Patch(
				b.Context(), fmt.Sprint("app-", i), types.MergePatchType, []byte(patch), metav1.PatchOptions{},
				"status")
			return err
		})
	}
	require.NoError(b, writes.Wait())
	took := time.Since(started)
	percent := func(used time.Duration) float64 { return 100 * used.Seconds() / took.Seconds() }
	hubShare, postgresShare := percent(cpuTime(s.PID())-hubBefore), percent(cpuTime(processes()...)-postgresBefore)
	require.Eventually(b, func() bool {
		return strings.Contains(s.text(fmt.Sprintf("/api/v1/applications/%s/app-%d", teamOf(syncs-1), syncs-1)),
			last.UTC().Format(time.RFC3339))
	}, time.Minute, 10*time.Millisecond)

	fmt.Printf("\n== 5,000 applications, %.1f syncs a second for %v; the last was visible after %v\n",
		float64(syncs)/took.Seconds(), syncsFor, round(time.Since(last)))
	require.Equal(b, before, summary().Revision, "a healthy sync makes no revision")
	row("CPU of hub serve, and of PostgreSQL", fmt.Sprintf("%.1f%%", hubShare), fmt.Sprintf("%.1f%%", postgresShare),
		"under 5% of a core", hubShare < 5)
	timeApplicationAnswers(s)
}

// timeApplicationAnswers asks once a heartbeat, so that no answer comes from the cache.
func timeApplicationAnswers(s *service) {
	pace := time.NewTicker(1100 * time.Millisecond)
	defer pace.Stop()
	paths := []string{
		"/api/v1/applications", "/api/v1/applications?limit=5000", "/api/v1/applications/team-7/app-7",
		"/api/v1/summary", "/metrics",
	}
	samples := map[string][]time.Duration{}
	for range 9 {
		<-pace.C
		for _, path := range paths {
			samples[path] = append(samples[path], s.time(path))
		}
	}
	for _, path := range paths {
		fmt.Printf("%-40s %10v %8d kB\n", path, round(percentile(samples[path], 50)), len(s.text(path))/1000)
	}
	_, peak := residentMiB(s.b, s.PID())
	fmt.Printf("Resident memory peaked at %d MiB\n", peak)
}

// cpuTime adds up the user and system time of processes, and of their children that have ended.
func cpuTime(pids ...int) (total time.Duration) {
	const tick = 10 * time.Millisecond
	for _, pid := range pids {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			continue // It has ended, and counts for its parent.
		}
		_, afterName, _ := strings.Cut(string(stat), ") ")
		for _, field := range strings.Fields(afterName)[11:15] {
			ticks, _ := strconv.Atoi(field)
			total += time.Duration(ticks) * tick
		}
	}
	return total
}
