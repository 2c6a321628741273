//go:build integration

package agent_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

var remote = odf.Client{Name: "storage-client", ClusterID: "remote-id", ClientID: "remote-uid"}

// awaitKeys waits until odf-info has this many keys and the hub has heard, and returns them.
func (s *site) awaitKeys(count int) (data map[string]string) {
	s.t.Helper()
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
		require.NotNil(t, report.Info)
		require.Len(t, report.Info.Data, count)
		data = report.Info.Data
	})
	return data
}

func (s *site) patchInfo(patch string) {
	_, err := spoke.Kube.CoreV1().ConfigMaps(odftest.Namespace).
		Patch(s.t.Context(), odf.ConfigMapName, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	require.NoError(s.t, err)
}

// restoreForever keeps the given keys in odf-info byte for byte, as ocs-operator does, and counts its writes.
func (s *site) restoreForever(manager string, data map[string]string) *atomic.Int32 {
	configMaps := spoke.Kube.CoreV1().ConfigMaps(odftest.Namespace)
	ctx, stop := context.WithCancel(s.t.Context())
	events, err := configMaps.Watch(ctx,
		metav1.ListOptions{FieldSelector: "metadata.name=" + odf.ConfigMapName, ResourceVersion: "0"})
	require.NoError(s.t, err)
	var writes atomic.Int32
	var running sync.WaitGroup
	running.Go(func() {
		for event := range events.ResultChan() {
			info, ok := event.Object.(*corev1.ConfigMap)
			if !ok || info.Data[odftest.Key] == data[odftest.Key] {
				continue
			}
			maps.Copy(info.Data, data)
			if _, err := configMaps.Update(ctx, info, metav1.UpdateOptions{FieldManager: manager}); err == nil {
				writes.Add(1)
			}
		}
	})
	s.t.Cleanup(func() {
		stop()
		running.Wait()
	})
	return &writes
}

func TestWritesInfoWhereNobodyElseDoes(t *testing.T) {
	s := newSite(t, odftest.Provider("4.16.3-rhodf", fsid, remote),
		odftest.Consumer("not-onboarded", odf.Client{}, "Configuring", odftest.Noon),
		odftest.StorageCluster("second", "{}", "Ignored"),
		odftest.StorageCluster("objects", "{multiCloudGateway: {reconcileStrategy: standalone}}", "Ready"), `
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: openshift-storage, name: builtin-mgr, labels: {ocs.openshift.io/for-internal-use-only: "true"}}
spec: {}`, `
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {namespace: tenant, name: ocs-operator.v4.20.0, labels: {olm.copiedFrom: elsewhere}}
spec: {version: 4.20.0, displayName: copy, install: {strategy: deployment}}`).start()

	cluster, err := spoke.Dynamic.Resource(apiserver.Resource("storageclusters")).Namespace(odftest.Namespace).
		Get(t.Context(), odftest.StorageClusterName, metav1.GetOptions{})
	require.NoError(t, err)
	wanted := map[string]string{odftest.Key: fmt.Sprintf(`version: 4.16.3-rhodf
deploymentType: internal
clients:
    - name: storage-client
      clusterId: remote-id
      clientId: remote-uid
storageCluster:
    namespacedName:
        namespace: openshift-storage
        name: ocs-storagecluster
    storageProviderEndpoint: 172.30.0.7:50051
    cephClusterFSID: %s
    storageClusterUID: %s
    annotations:
        uninstall.ocs.openshift.io/mode: graceful
    infoCephBlockPools:
        - name: ocs-storagecluster-cephblockpool
          mirrorEnabled: true
`, fsid, cluster.GetUID())}
	require.Equal(t, wanted, s.awaitKeys(1))
	require.True(t, s.report(t).Spec.Info.WrittenByAgent)
	require.Equal(t, infoPath, s.report(t).Spec.Claim, "the first report already has the claim")

	s.settle()
	generation := s.report(t).Generation
	for _, edit := range []func(){
		func() { s.patchInfo(`{"data":{"` + odftest.Key + `":"edited","extra":"key"}}`) },
		func() { s.patchInfo(`{"metadata":{"labels":null}}`) },
		func() { s.delete(odftest.InfoConfigMap(odftest.Namespace, nil)) },
	} {
		edit()
		eventually.Holds(t, func(t eventually.T) {
			info := s.info(t)
			require.NotNil(t, info)
			require.Equal(t, wanted, info.Data)
			require.Equal(t, odf.ManagedByAgent, info.Labels[odf.ManagedByLabel])
		})
	}
	s.settle()
	require.Equal(t, generation, s.report(t).Generation, "the hub never hears of what was repaired")

	external := odftest.StorageCluster("external", "{externalStorage: {enable: true}}", "Connecting")
	s.apply(external)
	require.Contains(t, s.awaitKeys(2)[odf.Key(odftest.Namespace, "external")], "deploymentType: external")
	s.awaitReason(v1alpha1.ConditionProgressing, v1alpha1.ReasonAwaitingFSID)
	s.delete(external)
	require.Equal(t, wanted, s.awaitKeys(1))

	s.delete(odftest.StorageCluster(odftest.StorageClusterName, "{}", ""))
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) { require.Nil(t, report.Info) })
	require.Nil(t, s.info(t))
	require.Empty(t, s.claim(t))

	for _, r := range requests(t, spoke)[s.since:] {
		require.NotEqual(t, "secrets", r.Resource)
		require.NotEqual(t, 403, r.Code, r.URI)
		if r.Resource == "clusterserviceversions" {
			require.Contains(t, r.URI, "labelSelector=%21olm.copiedFrom")
		}
	}
}

func TestFailedCephPollAndRestartKeepTheFSID(t *testing.T) {
	s := newSite(t, odftest.Provider("4.16.3", fsid)).start()
	before := s.awaitKeys(1)
	require.Contains(t, before[odftest.Key], fsid)

	s.apply(odftest.CephCluster(odftest.StorageClusterName, "", "HEALTH_ERR", odftest.Noon))
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
		require.Equal(t, "HEALTH_ERR", report.StorageClusters[0].CephHealth)
		require.Equal(t, before, report.Info.Data)
	})
	// A start that took "not synced" for "empty" would delete the key, or blank the report.
	s.requireQuiet(func() {
		require.NoError(t, s.agent.Stop())
		s.start()
	})
}

func TestLeavesInfoToOCSOperator(t *testing.T) {
	s := newSite(t, odftest.Provider("4.17.0-rhodf", fsid),
		odftest.InfoConfigMap("tenant", map[string]string{"decoy.yaml": "x"})).start()
	s.awaitReason(v1alpha1.ConditionProgressing, v1alpha1.ReasonAwaitingInfo)
	require.Nil(t, s.report(t).Spec.Info)

	written := odftest.Info("4.17.0-rhodf", fsid, "a.example.com:50051")
	s.applyAs("ocs-operator", odftest.InfoConfigMap(odftest.Namespace, written))
	restores := s.restoreForever("ocs-operator", written)
	require.Equal(t, written, s.awaitKeys(1))
	s.apply(odftest.StorageCluster("external", "{externalStorage: {enable: true}}", "Ready"))
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) { require.Len(t, report.StorageClusters, 2) })
	s.settle()

	onSpoke, _ := s.writes()
	require.Equal(t, []string{"patch clusterclaims"}, onSpoke)
	require.Zero(t, restores.Load())
	require.Equal(t, infoPath, s.claim(t))
}

func TestUpgradeFrom416HandsInfoOver(t *testing.T) {
	for _, csvFirst := range []bool{true, false} {
		t.Run(fmt.Sprint("CSV first: ", csvFirst), func(t *testing.T) {
			s := newSite(t, odftest.Provider("4.16.3", fsid)).start()
			s.awaitKeys(1)
			if csvFirst {
				s.apply(odftest.CSV(odftest.Namespace, "ocs-operator", "4.17.0-rhodf"))
				s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
					require.False(t, report.Info.WrittenByAgent)
				})
			}
			written := odftest.Info("4.17.0-rhodf", fsid, "a.example.com:50051")
			restores := s.restoreForever("ocs-operator", written)
			s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
				require.Equal(t, &v1alpha1.Info{Namespace: odftest.Namespace, Name: "odf-info", Data: written},
					report.Info)
			})
			s.requireQuiet(func() {
				require.NoError(t, s.agent.Stop())
				s.start()
			})
			require.EqualValues(t, 1, restores.Load())
			require.Empty(t, s.info(t).Labels, "the mark would make the hub distrust MCO's view")
		})
	}
}

func TestGivesUpAFightWithAnUnknownWriter(t *testing.T) {
	s := newSite(t, odftest.Provider("4.16.3", fsid)).start()
	s.awaitKeys(1)
	restores := s.restoreForever("gitops", map[string]string{odftest.Key: "theirs"})
	degraded := s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonWriteFailed)
	require.Contains(t, degraded.Message, "another writer keeps undoing")
	// Events are sent in the background, and this is the last of a burst.
	s.awaitEvent("Warning ReconcileFailed .*another writer keeps undoing")
	s.requireQuiet(s.poke)
	require.Less(t, restores.Load(), int32(15))
}

func TestObserveWritesOnlyTheLease(t *testing.T) {
	s := newSite(t, odftest.Provider("4.16.3", fsid)).start("--odf-info=observe")
	s.awaitReason(v1alpha1.ConditionProgressing, v1alpha1.ReasonAwaitingInfo)
	s.apply(odftest.InfoConfigMap(odftest.Namespace, map[string]string{odftest.Key: "by hand"}))
	s.awaitKeys(1)
	s.settle()
	onSpoke, _ := s.writes()
	require.Empty(t, onSpoke)
}

func TestAConfigMapAloneInventsNoProvider(t *testing.T) {
	data := odftest.Info("4.20.0", fsid, "")
	s := newSite(t, odftest.InfoConfigMap(odftest.Namespace, data))
	s.applyAs("ocs-operator", odftest.InfoConfigMap("tenant", data))
	s.applyAs("odf-topology-agent", odftest.Claim("tenant/odf-info")) // An earlier agent believed it.
	s.start().awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonAsExpected)
	s.settle()
	require.Nil(t, s.report(t).Spec.Info)
	require.Empty(t, s.claim(t))

	s.apply(odftest.CSV(odftest.Namespace, "ocs-operator", "4.20.0"))
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
		require.NotNil(t, report.Info)
		require.Equal(t, infoPath, report.Claim)
	})
}

func TestClaim(t *testing.T) {
	info := odftest.InfoConfigMap(odftest.Namespace, odftest.Info("4.20.0", fsid, ""))
	s := newSite(t, info).start("--odf-namespaces=" + odftest.Namespace)
	awaitClaim := func(value string) {
		eventually.Holds(t, func(t eventually.T) { require.Equal(t, value, s.claim(t)) })
	}
	awaitClaim(infoPath)
	s.applyAs("kubectl", odftest.Claim("edited/odf-info"))
	awaitClaim(infoPath)
	s.delete(odftest.Claim(""))
	awaitClaim(infoPath)
	s.delete(info)
	awaitClaim("")

	ours, _ := s.writes()
	s.applyAs("someone-else", odftest.Claim("elsewhere/odf-info"))
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
		require.Equal(t, "elsewhere/odf-info", report.Claim)
	})
	s.apply(info)
	require.Contains(t, s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonClaimMismatch).Message,
		`"elsewhere/odf-info"`)
	s.delete(info)
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonAsExpected)
	all, _ := s.writes()
	require.True(t, slices.Equal(ours, all), "another writer's claim was touched: %v", all[len(ours):])
}
