//go:build integration

package agent_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

func settings(data map[string]string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata: {namespace: agent, name: odf-topology-agent-settings}\ndata: " +
		odftest.JSON(data)
}

// requireWithheld checks that the hub has heard why, and that nothing was written on the spoke.
func (s *site) requireWithheld(cause string) {
	s.t.Helper()
	available := s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonBadSettings)
	require.EqualValues(s.t, "False", available.Status)
	require.Contains(s.t, s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonBadSettings).Message, cause)
	require.Nil(s.t, s.info(s.t))
	require.Empty(s.t, s.claim(s.t))
}

func TestATypoAtStartHoldsBackWritesAndContent(t *testing.T) {
	typo := settings(map[string]string{"odf-info": "observe", "log-levl": "debug"})
	s := newSite(t, odftest.Provider("4.16.3", fsid), typo).start()
	s.requireWithheld("log-levl")
	spec := s.report(t).Spec
	require.Equal(t, v1alpha1.StorageReportSpec{ChangedAt: spec.ChangedAt}, spec)

	s.apply(settings(map[string]string{"odf-info": "observe"}))
	s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)
	s.settle()
	reported := s.report(t).Spec
	require.Len(t, reported.StorageClusters, 1)

	t.Log("After a restart with the typo the last content stays, and the lease runs out")
	require.NoError(t, s.agent.Stop())
	s.apply(typo)
	s.start("--log-level=debug").requireWithheld("log-levl")
	s.requireNoRenewal()
	require.Equal(t, reported, s.report(t).Spec)
	onSpoke, _ := s.writes()
	require.Empty(t, onSpoke)
}

func TestUnreadableSettingsHoldBackWritesAndContent(t *testing.T) {
	s := newSite(t, odftest.Provider("4.16.3", fsid), odftest.InfoConfigMap("tenant", map[string]string{"key": "text"}))
	s.start("--namespace=not-granted", "--log-level=debug").requireWithheld("forbidden")
	eventually.Holds(t, func(t eventually.T) { require.Contains(t, s.agent.Log(), "Cannot finish") })
	require.Nil(t, s.report(t).Spec.Info)
}
