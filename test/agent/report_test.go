//go:build integration

package agent_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

const otherClass = "apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: other}\nprovisioner: " +
	"csi.example.com"

func TestReportHoldsTheFactsAndNothingThatTicks(t *testing.T) {
	info := odftest.Info("4.20.0", fsid, "a.example.com:50051", remote)
	s := newSite(t, odftest.ClusterVersion("own-id"), odftest.Provider("4.20.0", fsid, remote),
		odftest.InfoConfigMap(odftest.Namespace, info),
		odftest.Client("local"), odftest.RBDClass("abc"), otherClass).start("--log-level=debug", "--addon")
	s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)

	kubeSystem, err := spoke.Kube.CoreV1().Namespaces().Get(t.Context(), "kube-system", metav1.GetOptions{})
	require.NoError(t, err)
	client, err := spoke.Dynamic.Resource(apiserver.Resource("storageclients")).
		Get(t.Context(), "local", metav1.GetOptions{})
	require.NoError(t, err)
	report := s.report(t)
	require.Equal(t, v1alpha1.StorageReportSpec{
		ChangedAt: report.Spec.ChangedAt, Addon: true, OpenShiftID: "own-id", KubeSystemUID: string(kubeSystem.UID),
		Claim: infoPath,
		Info:  &v1alpha1.Info{Namespace: odftest.Namespace, Name: "odf-info", Data: info},
		StorageClusters: []v1alpha1.StorageCluster{{
			Namespace: odftest.Namespace, Name: odftest.StorageClusterName, Phase: "Ready", CephHealth: "HEALTH_OK",
			Pools: []v1alpha1.Pool{{Name: odftest.PoolName, MirroringHealth: "OK"}},
			Consumers: []v1alpha1.Consumer{
				{Name: "consumer-0", ClientName: remote.Name, ClusterID: remote.ClusterID, State: "Ready"},
			},
		}},
		StorageClients: []v1alpha1.StorageClient{{Name: "local", UID: string(client.GetUID()), Phase: "Connected"}},
		StorageClasses: []v1alpha1.StorageClass{
			{Name: "ocs-storagecluster-ceph-rbd", Provisioner: "openshift-storage.rbd.csi.ceph.com", StorageID: "abc"},
		},
		Protection: &v1alpha1.Protection{Ramen: "Missing", Velero: "Missing", ObjectStore: "Missing"},
	}, report.Spec)
	require.Empty(t, report.Labels)
	require.Empty(t, report.OwnerReferences)

	const later = "2026-01-01T12:01:00Z"
	s.requireQuiet(func() {
		s.apply(odftest.Consumer("consumer-0", remote, "Ready", later), odftest.Pool(odftest.PoolName, "OK", later),
			odftest.CephCluster(odftest.StorageClusterName, fsid, "HEALTH_OK", later))
	})
	require.NotContains(t, s.agent.Log(), odftest.Ticket)

	// Only a line in the middle of the value changes.
	edited := odftest.Info("4.20.0", fsid, "b.example.com:50051", remote)
	s.apply(odftest.InfoConfigMap(odftest.Namespace, edited))
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
		require.Equal(t, edited, report.Info.Data)
	})

	s.settle()
	before := s.report(t)
	require.NoError(t, hub.Dynamic.Resource(apiserver.Resource("storagereports")).Namespace(s.name).
		Delete(t.Context(), before.Name, metav1.DeleteOptions{}))
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) { require.Equal(t, before.Spec, report) })
}

func TestCRDsComeAndGo(t *testing.T) {
	s := newSite(t)
	kinds := []string{"storageclusters", "cephclusters", "clusterclaims"}
	remove := func() {
		for _, name := range kinds {
			require.NoError(t, spoke.DeleteCRD(t.Context(), name))
		}
	}
	remove()
	s.start().awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)

	for round := range 2 {
		if round > 0 {
			remove()
			s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
				require.Nil(t, report.Info)
				require.Empty(t, report.StorageClusters)
				require.Empty(t, report.Claim)
			})
		}
		require.NoError(t, spoke.InstallCRDs(t.Context(), kinds...))
		thisFSID := fmt.Sprint("fsid-", round)
		s.apply(odftest.Provider("4.16.3", thisFSID))
		s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
			require.Equal(t, infoPath, report.Claim)
			require.Contains(t, report.Info.Data[odftest.Key], thisFSID)
		})
	}
	require.False(t, s.agent.Exited())
	require.LessOrEqual(t, strings.Count(s.agent.Log(), "level=WARN"), 1,
		"at most one write can meet a CRD that is just leaving")
}

func TestTooLargeKeepsTheLastContent(t *testing.T) {
	small := odftest.Info("4.20.0", fsid, "")
	s := newSite(t, odftest.Claim(infoPath), odftest.InfoConfigMap(odftest.Namespace, small)).start("--log-level=debug")
	s.awaitKeys(1)
	s.settle()

	// The ConfigMap fits, but as JSON each quotation mark takes two bytes.
	s.apply(odftest.InfoConfigMap(odftest.Namespace, map[string]string{odftest.Key: strings.Repeat(`"`, 900_000)}))
	require.Equal(t, metav1.ConditionFalse,
		s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReportTooLarge).Status)
	require.Equal(t, small, s.report(t).Spec.Info.Data)
	s.requireNoRenewal()

	require.NoError(t, hub.Dynamic.Resource(apiserver.Resource("storagereports")).Namespace(s.name).
		Delete(t.Context(), v1alpha1.ReportName, metav1.DeleteOptions{}))
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonReportTooLarge)

	s.apply(odftest.InfoConfigMap(odftest.Namespace, small))
	s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)
	s.settle()
}

func TestUnreadableKindIsNotAnEmptyOne(t *testing.T) {
	s := newSite(t, odftest.Provider("4.16.3", fsid)).start()
	s.awaitKeys(1)
	s.settle()
	before := s.report(t).Spec
	require.NoError(t, s.agent.Stop())

	s.apply(strings.Replace(agentRBAC(t), "[storageclusters, ", "[", 1))
	s.start()
	require.Contains(t, s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonClusterUnreadable).Message,
		"storageclusters")
	require.Equal(t, before, s.report(t).Spec)
	require.Equal(t, before.Info.Data, s.info(t).Data)

	s.apply(agentRBAC(t))
	s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)
}

func TestSettingsChangeWithNoRestart(t *testing.T) {
	awaitClasses := func(s *site, count int) {
		s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
			require.Len(t, report.StorageClasses, count)
		})
	}
	t.Setenv("ODF_TOPOLOGY_PROVISIONERS", "csi.example.com")
	t.Setenv("ODF_TOPOLOGY_ODF_INFO", "not used, since the flag wins")
	s := newSite(t, odftest.Provider("4.16.3", fsid), otherClass, settings(map[string]string{"odf-info": "observe"})).
		start("--odf-info=auto")
	awaitClasses(s, 1)
	require.Nil(t, s.info(t), "the ConfigMap counts from the first pass")
	require.NotContains(t, s.agent.Log(), "level=DEBUG")

	s.apply(settings(map[string]string{
		"log-level": "debug", "provisioners": "first.example.com\nsecond.example.com\n",
	}))
	awaitClasses(s, 0)
	s.awaitKeys(1)
	eventually.Holds(t, func(t eventually.T) { require.Contains(t, s.agent.Log(), "level=DEBUG") })
	s.apply(settings(map[string]string{"odf-info": "observe", "provisioners": "first.example.com\ncsi.example.com\n"}))
	awaitClasses(s, 1)
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonInfoUnmaintained)

	s.apply(settings(map[string]string{"odf-info": "sometimes", "provisioners": "first.example.com"}))
	eventually.Holds(t, func(t eventually.T) { require.Contains(t, odftest.JSON(s.report(t).Status), "sometimes") })
	awaitClasses(s, 1)

	s.delete(settings(nil))
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonAsExpected)
	s.apply(settings(map[string]string{"colour": "blue"}))
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonBadSettings)
	require.False(t, s.agent.Exited())
}

func TestOutlivesItsHub(t *testing.T) {
	s := newSite(t, odftest.Provider("4.16.3", fsid)).start("--log-level=debug")
	s.awaitKeys(1)
	setHealth := func(health string) {
		s.apply(odftest.CephCluster(odftest.StorageClusterName, fsid, health, odftest.Noon))
	}
	awaitHealth := func(health string) {
		s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
			require.Equal(t, health, report.StorageClusters[0].CephHealth)
		})
	}

	// The new certificate has another name, so that the old one stops working.
	s.register(hub, s.name+"-rotated")
	setHealth("HEALTH_WARN")
	awaitHealth("HEALTH_WARN")

	hub.Stop()
	setHealth("HEALTH_ERR")
	s.apply(odftest.Consumer("late", remote, "Ready", odftest.Noon))
	eventually.Holds(t, func(t eventually.T) {
		require.Contains(t, s.info(t).Data[odftest.Key], remote.ClientID, "odf-info needs no hub")
		require.Contains(t, s.agent.Log(), "Cannot finish")
	})
	s.requireNoRenewal()
	require.NoError(t, hub.Restart(t.Context()))
	awaitHealth("HEALTH_ERR")
	s.settle()

	// The spoke's server plays the restored hub: it has another address and another authority.
	before := s.report(t).Spec
	require.NoError(t, spoke.InstallCRDs(t.Context(), "storagereports"))
	s.register(spoke, s.name)
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) { require.Equal(t, before, report) })
	s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)
}
