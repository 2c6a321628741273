//go:build integration

package compat

import (
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/database"
)

// reporter is the cluster on which the release's agent ran.
const reporter = "reporter"

func storedReport(t *testing.T, hub *apiserver.Server) *unstructured.Unstructured {
	reports := hub.Dynamic.Resource(apiserver.Resource("storagereports")).Namespace(reporter)
	report, err := reports.Get(t.Context(), "odf-topology", metav1.GetOptions{})
	require.NoError(t, err)
	return report
}

func TestAReleasedReportIsAcceptedWholeAndRead(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		hub, report := apiserver.New(t, apiserver.HubCRDs...), r.text(t, reportFile)
		require.NoError(t, hub.Apply(t.Context(), report))
		stored, err := storedReport(t, hub).MarshalJSON()
		require.NoError(t, err)
		require.Empty(t, lost("report", decode[any](t, report), decode[any](t, string(stored))))

		// The database is empty, so the report is the only source of these answers.
		require.NoError(t, hub.Apply(t.Context(), r.text(t, hubFile)))
		s := serve(t, hub.Kubeconfig, database.New(t).NewDatabase(t))
		s.awaitSynced()
		s.stillAnswers(t, decode[answers](t, r.text(t, answersFile)).OfReport, "revision")
	})
}
