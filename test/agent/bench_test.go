//go:build integration && linux

package agent_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

const consumers, unrelatedConfigMaps = 500, 10_000

// BenchmarkBusySpoke measures an agent that writes odf-info on a large provider. One operation is a change
// of Ceph's health, until the hub has it. Then every consumer sends a heartbeat, which is a cluster at rest.
func BenchmarkBusySpoke(b *testing.B) {
	s := newSite(b, odftest.Provider("4.16.3", fsid))
	heartbeat := func(at string) {
		inParallel(b, consumers, func(i int) error {
			id := fmt.Sprintf("00000000-0000-4000-8000-%012d", i)
			client := odf.Client{Name: "storage-client", ClusterID: id, ClientID: id}
			return spoke.Apply(b.Context(), odftest.Consumer("consumer-"+id, client, "Ready", at))
		})
	}
	heartbeat(odftest.Noon)
	inParallel(b, unrelatedConfigMaps, func(i int) error {
		_, err := spoke.Kube.CoreV1().ConfigMaps(odftest.Namespace).Create(b.Context(), &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("unrelated-", i)},
			Data:       map[string]string{"text": strings.Repeat("x", 1024)},
		}, metav1.CreateOptions{})
		return err
	})
	require.Equal(b, consumers, strings.Count(s.start().awaitKeys(1)[odftest.Key], "clientId"))

	for i := 0; b.Loop(); i++ {
		health := []string{"HEALTH_WARN", "HEALTH_OK"}[i%2]
		s.apply(odftest.CephCluster(odftest.StorageClusterName, fsid, health, odftest.Noon))
		s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
			require.Equal(t, health, report.StorageClusters[0].CephHealth)
		})
	}

	s.settle()
	before := len(slices.Concat(s.writes()))
	heartbeat("2026-01-01T12:01:00Z")
	s.settle()
	b.ReportMetric(float64(len(slices.Concat(s.writes()))-before), "writes-at-rest")
	b.ReportMetric(mebibytes(b, s.agent.PID(), "VmRSS"), "MiB-resident")
	b.ReportMetric(mebibytes(b, s.agent.PID(), "VmHWM"), "MiB-peak")
}

func inParallel(b *testing.B, count int, do func(int) error) {
	var group errgroup.Group
	group.SetLimit(16)
	for i := range count {
		group.Go(func() error { return do(i) })
	}
	require.NoError(b, group.Wait())
}

func mebibytes(b *testing.B, pid int, field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	require.NoError(b, err)
	kibibytes, err := strconv.ParseFloat(regexp.MustCompile(field + `:\s+(\d+) kB`).
		FindStringSubmatch(string(status))[1], 64)
	require.NoError(b, err)
	return kibibytes / 1024
}
