//go:build integration

package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

const (
	isolatedEdits = 100
	// isolatedBy is longer than the agent waits for a burst to settle.
	isolatedBy = 150 * time.Millisecond

	bursts, burstEdits = 5, 25

	watchers, watchersPerUser = 1000, 100
	watchedEdits              = 20
)

// spoke is a cluster with a real agent.
type spoke struct {
	*hubBench
	server *apiserver.Server
	name   string
	edits  int
}

// edit writes odf-info with a new mark in it.
func (s *spoke) edit() (mark string) {
	s.edits++
	mark = fmt.Sprintf("edit-%06d.example.test", s.edits)
	_, err := s.server.Kube.CoreV1().ConfigMaps(odftest.Namespace).Update(s.Context(), &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: odf.ConfigMapName}, Data: odftest.Info("4.21.2", "ceph", mark),
	}, metav1.UpdateOptions{})
	require.NoError(s, err)
	return mark
}

// editToVisible times an edit of odf-info on a spoke, through the real agent, until REST shows it.
func (h *hubBench) editToVisible(service *service) {
	s := &spoke{hubBench: h, server: apiserver.New(h, apiserver.SpokeCRDs...), name: name(5)}
	defer s.server.Close()
	require.NoError(h, s.server.Apply(h.Context(), odftest.Join(odftest.Provider("4.21.2", "ceph"),
		odftest.ClusterVersion(cluster(5).ID),
		odftest.InfoConfigMap(odftest.Namespace, odftest.Info("4.21.2", "ceph", "start")))))
	health, err := process.FreeAddress()
	require.NoError(h, err)
	agent := process.Run(h, "agent", "--kubeconfig", s.server.Kubeconfig, "--hub-kubeconfig", h.hub.Kubeconfig,
		"--cluster-name", s.name, "--namespace", "default", "--health-listen", health)
	defer agent.Kill()
	providers := "/api/v1/providers?cluster=" + s.name
	service.poll(providers, "start")

	await, stop := service.watch()
	defer stop()
	awaitAnswer := func(mark string) {
		await(mark)
		require.Contains(h, service.text(providers), mark)
	}
	isolated := func(run func()) time.Duration {
		time.Sleep(isolatedBy)
		return timed(run)
	}
	viaAgent := func() { awaitAnswer(s.edit()) }
	waits := make([]time.Duration, isolatedEdits)
	for i := range waits {
		waits[i] = isolated(viaAgent)
	}
	note(fmt.Sprintf("An isolated edit until REST shows it, p99 (median %v)", round(percentile(waits, 50))),
		round(percentile(waits, 99)))

	var inBursts []time.Duration
	for range bursts {
		time.Sleep(time.Second)
		inBursts = append(inBursts, s.burst(service)...)
	}
	note(fmt.Sprintf("An edit in a burst of %d, p99 (median %v)", burstEdits, round(percentile(inBursts, 50))),
		round(percentile(inBursts, 99)))

	received := h.openWatches(service)
	watched := make([]time.Duration, watchedEdits)
	for i := range watched {
		watched[i] = isolated(viaAgent)
	}
	note("An isolated edit with 1,000 watchers, median", round(percentile(watched, 50)))
	require.EqualValues(h, watchers*watchedEdits, received(), "each watcher gets each event")
	require.NotContains(h, agent.Log(), "level=ERROR")
}

// burst makes edits with no pause, and times each until the change feed has it or a later one.
func (s *spoke) burst(service *service) (waits []time.Duration) {
	body, err := service.open("/api/v1/watch?kind=Provider")
	require.NoError(s, err)
	defer body.Close()
	defer time.AfterFunc(patience, func() { _ = body.Close() }).Stop()
	var made, shown []time.Time
	var reading sync.WaitGroup
	first := s.edits + 1
	reading.Go(func() {
		for lines := bufio.NewScanner(body); len(shown) < burstEdits && lines.Scan(); {
			for i := len(shown); i < burstEdits; i++ {
				for len(shown) <= i && bytes.Contains(lines.Bytes(), fmt.Appendf(nil, "edit-%06d", first+i)) {
					shown = append(shown, time.Now())
				}
			}
		}
	})
	for range burstEdits {
		made = append(made, time.Now())
		s.edit()
	}
	reading.Wait()
	require.Len(s, shown, burstEdits)
	for i := range made {
		waits = append(waits, shown[i].Sub(made[i]))
	}
	return waits
}

// openWatches gives a function that waits until each watcher has had the watched edits, and counts what they got.
func (h *hubBench) openWatches(s *service) (received func() int64) {
	var reading sync.WaitGroup
	var events atomic.Int64
	for range watchers / watchersPerUser {
		user := s.as(h.account("watcher", "cluster-admin"))
		for range watchersPerUser {
			body, err := user.open("/api/v1/watch?kind=Provider")
			require.NoError(h, err)
			reading.Go(func() {
				defer body.Close()
				defer time.AfterFunc(patience, func() { _ = body.Close() }).Stop()
				for lines, seen := bufio.NewScanner(body), 0; seen < watchedEdits && lines.Scan(); {
					if bytes.HasPrefix(lines.Bytes(), []byte("data: ")) {
						seen++
						events.Add(1)
					}
				}
			})
		}
	}
	return func() int64 {
		reading.Wait()
		return events.Load()
	}
}
