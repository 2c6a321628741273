//go:build integration

package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const (
	edits    = 200
	watchers = 1000
	// betweenEdits lets one edit's work end before the next begins.
	betweenEdits = 50 * time.Millisecond
)

// editToVisible times an edit of odf-info on a spoke, through the real agent, until REST shows it.
func (h *hubBench) editToVisible(s *service) {
	spoke, spokeName, count := apiserver.New(h, apiserver.SpokeCRDs...), name(5), 0
	defer spoke.Close()
	require.NoError(h, spoke.Apply(h.Context(), odftest.Join(odftest.Provider("4.21.2", "ceph"),
		odftest.InfoConfigMap(odftest.Namespace, odftest.Info("4.21.2", "ceph", "start")))))
	configMaps := spoke.Kube.CoreV1().ConfigMaps(odftest.Namespace)
	sample := func(visible func(mark string)) []time.Duration {
		samples := make([]time.Duration, edits)
		for i := range samples {
			time.Sleep(betweenEdits)
			count++
			mark := fmt.Sprintf("edit-%d.example.test", count)
			edited := &corev1.ConfigMap{
				ObjectMeta: metav1.ObjectMeta{Name: odf.ConfigMapName}, Data: odftest.Info("4.21.2", "ceph", mark),
			}
			samples[i] = timed(func() {
				_, err := configMaps.Update(h.Context(), edited, metav1.UpdateOptions{})
				require.NoError(h, err)
				visible(mark)
			})
		}
		return samples
	}

	// The bare relay writes a report that belongs to no cluster, so the service stores nothing for it.
	create(h.B, h.hub, story.Parts{story.Thing(story.Provider("relay").StorageReport())})
	events, err := configMaps.Watch(h.Context(), metav1.SingleObject(metav1.ObjectMeta{Name: odf.ConfigMapName}))
	require.NoError(h, err)
	<-events.ResultChan()
	relay := sample(func(string) {
		data := (<-events.ResultChan()).Object.(*corev1.ConfigMap).Data
		_, err := h.hub.Dynamic.Resource(apiserver.Resource("storagereports")).Namespace("relay").
			Patch(h.Context(), v1alpha1.ReportName, types.MergePatchType,
				[]byte(odftest.JSON(story.Thing{}.Set("spec.info.data", data))), metav1.PatchOptions{})
		require.NoError(h, err)
	})
	events.Stop()

	await, stop := s.watch()
	health, err := process.FreeAddress()
	require.NoError(h, err)
	agent := process.Run(h, "agent", "--kubeconfig", spoke.Kubeconfig, "--hub-kubeconfig", h.hub.Kubeconfig,
		"--cluster-name", spokeName,
		"--namespace", "default", "--health-listen", health)
	defer agent.Kill()
	await(`"source":"Agent"`)
	stop()
	visible := func(mark string) {
		for deadline := time.Now().Add(time.Minute); !strings.Contains(s.text("/api/v1/providers?cluster="+spokeName),
			mark); {
			require.True(h, time.Now().Before(deadline))
			time.Sleep(time.Millisecond)
		}
	}
	alone := sample(visible)
	atMost(fmt.Sprintf("Edit to visible, p99 (medians %v, %v)", round(percentile(alone, 50)),
		round(percentile(relay, 50))), percentile(alone, 99), percentile(relay, 99), 3)

	var reading sync.WaitGroup
	var received atomic.Int64
	for range watchers {
		body, err := s.open("/api/v1/watch?kind=Provider")
		require.NoError(h, err)
		reading.Go(func() {
			defer body.Close()
			defer time.AfterFunc(2*time.Minute, func() { _ = body.Close() }).Stop()
			seen := 0
			for lines := bufio.NewScanner(body); seen < edits && lines.Scan(); {
				if bytes.HasPrefix(lines.Bytes(), []byte("data: ")) {
					seen++
				}
			}
			received.Add(int64(seen))
		})
	}
	watched := sample(visible)
	reading.Wait()
	atMost("The same with 1,000 watchers, p99", percentile(watched, 99), percentile(alone, 99), 2)
	row("Events that the watchers got", received.Load(), edits*watchers, "all", received.Load() == edits*watchers)
	require.False(h, strings.Contains(agent.Log(), "level=ERROR"))
}
