package v1alpha1

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPlatformNamespaces(t *testing.T) {
	for name, want := range map[string]bool{
		"openshift": true, "openshift-storage": true, "openshifty": false, "my-openshift": false,
		"open-cluster-management": true, "open-cluster-management-agent": true, "kube-system": true, "kube": false,
		"multicluster-engine": true, "multicluster-engine-2": false,
	} {
		require.Equal(t, want, IsPlatformNamespace(name), name)
	}
}
