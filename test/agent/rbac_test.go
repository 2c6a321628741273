//go:build integration

package agent_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/dynamic"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

// watchRights lists what the chart lets the agent read, as "resource/name". An empty name means all.
func watchRights(t *testing.T) []string {
	objects, err := apiserver.Parse(agentRBAC(t))
	require.NoError(t, err)
	rights := sets.New[string]()
	for _, object := range objects {
		var role rbacv1.ClusterRole
		require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &role))
		for _, rule := range role.Rules {
			if !sets.New(rule.Verbs...).HasAny("get", "list", "watch", "*") {
				continue
			}
			names := rule.ResourceNames
			if len(names) == 0 {
				names = []string{""}
			}
			for _, resource := range rule.Resources {
				for _, name := range names {
					rights.Insert(resource + "/" + name)
				}
			}
		}
	}
	return sets.List(rights)
}

func TestChartLetsTheAgentReadWhatItWatchesAndNoMore(t *testing.T) {
	s := newSite(t).start()
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonAsExpected)
	rights := watchRights(t)
	eventually.Holds(t, func(t eventually.T) {
		asked, watching := sets.New[string](), sets.New[string]()
		for _, r := range requests(t, spoke)[s.since:] {
			if r.User != agentAccount || r.IsWrite() {
				continue
			}
			asked.Insert(r.Resource + "/" + r.Name)
			if r.Verb == "watch" && r.Code == http.StatusOK {
				watching.Insert(r.Resource + "/" + r.Name)
			}
		}
		require.Equal(t, rights, sets.List(asked))
		require.Equal(t, rights, sets.List(watching))
	})
}

// applyReleasedRBAC takes away the rights to RADOS namespaces and peers, and waits until that is in force.
func (s *site) applyReleasedRBAC() {
	released := agentRBAC(s.t)
	for _, added := range []string{
		", storageclusterpeers", "      - storageclusterpeers.ocs.openshift.io\n",
		", cephblockpoolradosnamespaces", "      - cephblockpoolradosnamespaces.ceph.rook.io\n",
	} {
		require.Contains(s.t, released, added)
		released = strings.Replace(released, added, "", 1)
	}
	s.apply(released)
	s.awaitForbidden("storageclusterpeers")
}

func TestAgentIsUpgradedBeforeItsClusterRole(t *testing.T) {
	s := newSite(t, mirroringProvider("4.20.0"), mirroring("ERROR", "Failed"))
	s.applyReleasedRBAC()
	degraded := s.start().awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonRBACOutdated)
	require.Contains(t, degraded.Message, "cephblockpoolradosnamespaces.ceph.rook.io and storageclusterpeers")
	s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)
	require.Equal(t, "HEALTH_OK", s.report(t).Spec.StorageClusters[0].CephHealth)
	s.settle()

	s.apply(agentRBAC(t))
	s.awaitMirroring("ERROR", "Failed")
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonAsExpected)

	// Once the hub knows of a failure, the loss of a right must not make it look fixed.
	before := s.report(t).Spec
	require.NoError(t, s.agent.Stop())
	s.applyReleasedRBAC()
	s.start("--log-level=debug").awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonClusterUnreadable)
	s.requireNoRenewal()
	require.Equal(t, before, s.report(t).Spec)
}

func (s *site) awaitForbidden(crd string) {
	account, err := spoke.ServiceAccount(s.t.Context(), agentNamespace, "odf-topology-agent")
	require.NoError(s.t, err)
	client, err := dynamic.NewForConfig(account)
	require.NoError(s.t, err)
	eventually.Holds(s.t, func(t eventually.T) {
		_, err := client.Resource(apiserver.Resource(crd)).List(s.t.Context(), metav1.ListOptions{})
		require.True(t, apierrors.IsForbidden(err), err)
	})
}
