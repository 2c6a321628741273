//go:build integration

package agent_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

func (s *site) awaitProtection(want v1alpha1.Protection) {
	s.t.Helper()
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
		require.Equal(t, &want, report.Protection)
	})
}

func replicationSource(result, syncedAt string) string {
	return fmt.Sprintf(`apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: data}
spec: {}
status: {lastSyncTime: %q, latestMoverStatus: {result: %s, logs: %[1]q}}`, syncedAt, result)
}

func TestWhatProtectsApplicationsIsReported(t *testing.T) {
	s := newSite(t, odftest.Provider("4.20.0", fsid)).start()
	want := v1alpha1.Protection{
		Ramen: v1alpha1.ServiceMissing, Velero: v1alpha1.ServiceMissing, ObjectStore: v1alpha1.ServiceMissing,
	}
	s.awaitProtection(want)

	all := []string{
		odftest.RamenOperator(true), odftest.Velero(false), odftest.NooBaa(true), odftest.Group("shop", "shop", "data"),
		odftest.PVC("shop", "data"), odftest.PVC("shop", "logs"), odftest.PVC(odftest.Namespace, "mon"),
		replicationSource("Failed", odftest.Noon),
	}
	s.apply(all...)
	want.Ramen, want.Velero, want.ObjectStore = v1alpha1.ServiceAvailable, v1alpha1.ServiceUnavailable,
		v1alpha1.ServiceAvailable
	want.Namespaces = []v1alpha1.NamespaceVolumes{
		{Name: "shop", Protected: 1, Unprotected: 1, Examples: []string{"logs"}},
	}
	want.VolSyncErrors = []v1alpha1.VolSyncError{{
		Namespace: "shop", Name: "data",
		Message: "VolSync's last mover has failed, and status.latestMoverStatus has its log",
	}}
	s.awaitProtection(want)
	s.requireQuiet(func() { s.apply(replicationSource("Failed", "2026-01-01T12:05:00Z")) })

	s.apply(replicationSource("Successful", odftest.Noon), odftest.Group("shop", "shop", "data", "logs"),
		odftest.NooBaa(false))
	want.Namespaces, want.VolSyncErrors = []v1alpha1.NamespaceVolumes{{Name: "shop", Protected: 2}}, nil
	want.ObjectStore = v1alpha1.ServiceUnavailable
	s.awaitProtection(want)
}

func TestTheGateTurnsThatOff(t *testing.T) {
	s := newSite(t, odftest.RamenOperator(true)).start("--feature-gates=ProtectionReport=false")
	s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)
	require.Nil(t, s.report(t).Spec.Protection)
	for _, request := range requests(t, spoke)[s.since:] {
		require.False(t, request.User == agentAccount && request.Resource == "persistentvolumeclaims")
	}
}

// BenchmarkManyPVCs measures an agent beside 10,000 PVCs in 2,500 namespaces. One operation is the loss or the return
// of Ramen's operator, until the hub has it.
func BenchmarkManyPVCs(b *testing.B) {
	s := newSite(b, odftest.Provider("4.20.0", fsid))
	inParallel(b, 2500, func(i int) error { return spoke.EnsureNamespace(b.Context(), fmt.Sprint("team-", i)) })
	inParallel(b, 10_000, func(i int) error {
		return spoke.Apply(b.Context(), odftest.PVC(fmt.Sprint("team-", i/4), fmt.Sprint("data-of-a-database-", i)))
	})
	s.start()
	for i := 0; b.Loop(); i++ {
		s.apply(odftest.RamenOperator(i%2 == 0))
		s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
			require.Equal(t, []string{v1alpha1.ServiceAvailable, v1alpha1.ServiceUnavailable}[i%2],
				report.Protection.Ramen)
		})
	}
	report, count := s.report(b).Spec, int32(0)
	for _, namespace := range report.Protection.Namespaces {
		count += namespace.Unprotected
	}
	require.EqualValues(b, 10_000, count)
	b.ReportMetric(float64(len(odftest.JSON(report)))/1024, "KiB-report")
	b.ReportMetric(mebibytes(b, s.agent.PID(), "VmHWM"), "MiB-peak")
}
