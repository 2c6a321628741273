//go:build integration

package agent

import (
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/internal/agent/spoke"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// ocs-operator can write between the agent's look at its cache and its own write.
func TestAPlanFromAnOldSnapshotChangesNothing(t *testing.T) {
	server := apiserver.New(t)
	configMaps := server.Kube.CoreV1().ConfigMaps(odftest.Namespace)
	write := func(value string) string {
		require.NoError(t, server.Apply(t.Context(),
			odftest.InfoConfigMap(odftest.Namespace, map[string]string{"theirs": value})))
		info, err := configMaps.Get(t.Context(), "odf-info", metav1.GetOptions{})
		require.NoError(t, err)
		return info.ResourceVersion
	}
	seen := infoIn(odftest.Namespace).Shared
	seen.ResourceVersion = write("first")
	latest := write("second")

	for _, action := range []action{create, update, unlabel, remove} {
		planned := &change{
			kind: spoke.InfoKind, target: seen, action: action,
			content: dataPatch(nil, map[string]string{"ours": "value"}),
		}
		err := newWriter(server.Dynamic).write(t.Context(), planned)
		require.True(t, apierrors.IsConflict(err), "%s: got %v", action, err)
	}
	require.Equal(t, latest, write("second"))
}
