//go:build integration

package agent_test

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

const schemaPath = "/spec/versions/0/schema/openAPIV3Schema"

// editSchema applies a JSON patch to a CRD, until restore is called or the test ends.
func editSchema(t *testing.T, server *apiserver.Server, crd, patch string) (restore func()) {
	crds := server.Dynamic.Resource(apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"))
	name := apiserver.Resource(crd).GroupResource().String()
	original, err := crds.Get(t.Context(), name, metav1.GetOptions{})
	require.NoError(t, err)
	_, err = crds.Patch(t.Context(), name, types.JSONPatchType, []byte(patch), metav1.PatchOptions{})
	require.NoError(t, err)
	restore = sync.OnceFunc(func() {
		spec := odftest.JSON(map[string]any{"spec": original.Object["spec"]})
		_, err := crds.Patch(context.Background(), name, types.MergePatchType, []byte(spec), metav1.PatchOptions{})
		require.NoError(t, err)
	})
	t.Cleanup(restore)
	return restore
}

// installReleasedCRD gives the hub the first release's CRD, which lacks RADOS namespaces and peers.
func installReleasedCRD(t *testing.T) (upgrade func()) {
	const fields = schemaPath + "/properties/spec/properties/storageClusters/items/properties/"
	upgrade = editSchema(t, hub, "storagereports",
		`[{"op": "remove", "path": "`+fields+`radosNamespaces"}, {"op": "remove", "path": "`+fields+`peers"}]`)
	trial, err := apiserver.Parse(`apiVersion: ` + v1alpha1.GroupVersion.String() + `
kind: StorageReport
metadata: {namespace: default, name: odf-topology}
spec: {changedAt: "` + odftest.Noon + `", storageClusters: [{namespace: a, name: a, peers: [{name: a}]}]}`)
	require.NoError(t, err)
	eventually.Holds(t, func(c eventually.T) {
		_, err := hub.ClientFor(trial[0]).Create(t.Context(), trial[0],
			metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict})
		require.ErrorContains(c, err, "unknown field")
	})
	return upgrade
}

func TestAnOutdatedCRDDropsNothingInSilence(t *testing.T) {
	upgrade := installReleasedCRD(t)
	s := newSite(t, mirroringProvider("4.20.0"), mirroring("ERROR", "Failed")).start()
	s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonCRDOutdated)

	upgrade()
	s.awaitMirroring("ERROR", "Failed")
	s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)
	s.requireQuiet(s.poke)
}
