//go:build integration

package agent_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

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

// hubWrites counts the agent's attempts to write its report.
func (s *site) hubWrites() (actual, dryRuns int) {
	for _, r := range requests(s.t, s.hub) {
		switch {
		case r.Namespace != s.name || !r.IsWrite():
		case strings.Contains(r.URI, "dryRun=All"):
			dryRuns++
		default:
			actual++
		}
	}
	return actual, dryRuns
}

func TestHubWithTheReleasedCRD(t *testing.T) {
	upgrade := installReleasedCRD(t)
	s := newSite(t, mirroringProvider("4.20.0"), mirroring("OK", "Peered")).start()
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonCRDOutdated)

	// The fields that the hub has still follow the cluster.
	s.apply(odftest.CephCluster(odftest.StorageClusterName, fsid, "HEALTH_WARN", odftest.Noon))
	s.awaitReport(func(t eventually.T, report v1alpha1.StorageReportSpec) {
		require.Equal(t, "HEALTH_WARN", report.StorageClusters[0].CephHealth)
	})
	s.settle()
	before := s.report(t)
	require.Empty(t, before.Spec.StorageClusters[0].RadosNamespaces)
	writesBefore, _ := s.hubWrites()

	// Neither a change that the hub would drop, nor a restart, is worth a write. The lease goes on.
	s.apply(mirroring("ERROR", "Failed"))
	s.settle()
	require.Equal(t, 1, strings.Count(s.agent.Log(), "CRD is out of date"))
	require.NotContains(t, s.agent.Log(), "unknown field")
	require.NoError(t, s.agent.Stop())
	_, dryRunsBefore := s.hubWrites()
	restarted := time.Now()
	s.start().settle()
	writes, dryRuns := s.hubWrites()
	require.Equal(t, writesBefore, writes)
	require.LessOrEqual(t, dryRuns-dryRunsBefore, 1+int(time.Since(restarted)/leaseInterval))
	require.Equal(t, before, s.report(t))
	s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)

	// A time has whole seconds, so the upgrade must come in a later one to show that changedAt moves.
	eventually.Holds(t, func(t eventually.T) {
		require.Greater(t, time.Since(before.Spec.ChangedAt.Time), time.Second)
	})
	upgrade()
	s.awaitMirroring("ERROR", "Failed")
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonAsExpected)
	require.True(t, s.report(t).Spec.ChangedAt.After(before.Spec.ChangedAt.Time))
	s.requireQuiet(s.poke)
	require.Equal(t, 1, strings.Count(s.agent.Log(), "Reported new content"))
}

func TestFirstPeerUnderTheReleasedCRDChangesOnlyTheCondition(t *testing.T) {
	installReleasedCRD(t)
	s := newSite(t, mirroringProvider("4.20.0")).start()
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonAsExpected)
	s.settle()
	before := s.report(t)

	s.apply(odftest.Peer("west", "Pending"))
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonCRDOutdated)
	s.delete(odftest.Peer("west", "Pending"))
	s.awaitReason(v1alpha1.ConditionDegraded, v1alpha1.ReasonAsExpected)
	require.Equal(t, before.Spec, s.report(t).Spec)
	require.Equal(t, 1, strings.Count(s.agent.Log(), "Reported new content"))
}
