//go:build integration

package agent_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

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
