//go:build integration

package agent_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// mirroring is the RADOS namespace of a provider's first consumer, and the provider's peer.
func mirroring(health, peerState string) string {
	return odftest.Join(
		odftest.RadosNamespace("consumer-0", "uid-0", true, health, odftest.Noon), odftest.Peer("west", peerState))
}

// mirroringProvider is a provider with one client, whose odf-info and claim are already in place.
func mirroringProvider(version string) string {
	return odftest.Join(odftest.Provider(version, fsid, remote), odftest.Claim(infoPath),
		odftest.InfoConfigMap(odftest.Namespace, odftest.Info(version, fsid, "", remote)))
}

func (s *site) awaitMirroring(health, peerState string) {
	s.t.Helper()
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
		require.Len(t, report.StorageClusters, 1)
		require.Equal(t, []v1alpha1.RadosNamespace{
			{Name: odftest.PoolName + "-consumer-0", Consumer: "consumer-0", MirroringHealth: health},
		}, report.StorageClusters[0].RadosNamespaces)
		require.Equal(t, []v1alpha1.StorageClusterPeer{{Name: "west", State: peerState}},
			report.StorageClusters[0].Peers)
	})
}

func TestReportFollowsMirroringAndPeers(t *testing.T) {
	s := newSite(t, mirroringProvider("4.20.0"), mirroring("OK", "Pending")).start("--log-level=debug")
	s.awaitMirroring("OK", "Pending")
	s.requireQuiet(func() {
		s.apply(odftest.RadosNamespace("consumer-0", "uid-0", true, "OK", "2026-01-01T12:01:00Z"))
	})

	s.apply(mirroring("ERROR", "Peered"))
	s.awaitMirroring("ERROR", "Peered")
	require.NotContains(t, odftest.JSON(s.report(t)), odftest.PeerToken)

	s.apply(odftest.RadosNamespace("consumer-0", "uid-0", false, "ERROR", odftest.Noon))
	s.delete(odftest.Peer("west", "Peered"))
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
		require.Empty(t, report.StorageClusters[0].RadosNamespaces, "its status is left over")
		require.Empty(t, report.StorageClusters[0].Peers)
	})
	require.NotContains(t, s.agent.Log(), odftest.PeerToken)
}

func TestThePeerKindOf417DoesNoHarm(t *testing.T) {
	editSchema(t, spoke, "storageclusterpeers", `[{"op": "replace", "path": "`+schemaPath+`",
		"value": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}]`)
	s := newSite(t, mirroringProvider("4.17.0"))
	eventually.Holds(t, func(c eventually.T) { // Until the edit is in force, the real schema refuses it.
		require.NoError(c, spoke.Apply(t.Context(), `apiVersion: ocs.openshift.io/v1
kind: StorageClusterPeer
metadata: {namespace: `+odftest.Namespace+`, name: west}
spec: {remoteCluster: {apiEndpoint: "west.example.com:50051", onboardingTicket: `+odftest.PeerToken+`}}`))
	})
	s.start("--log-level=debug").awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonAsExpected)
	require.Empty(t, s.report(t).Spec.StorageClusters[0].Peers)
	require.NotContains(t, s.agent.Log(), "Cannot read an object")
	require.NotContains(t, s.agent.Log()+odftest.JSON(s.report(t)), odftest.PeerToken)
}
