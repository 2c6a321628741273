package output_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/output"
)

func TestColourDoesNotMoveColumns(t *testing.T) {
	table := func(colour bool) string {
		var out strings.Builder
		printer := output.New(&out, colour)
		printer.Findings(api.FindingList{Items: []api.Finding{
			{Severity: "error", Code: "StaleCluster", Clusters: []string{"a", "b"}, Message: "Down.", Remedy: "Look."},
			{Severity: "info", Code: "NoDRPartner", Message: "A\ttab.", Remedy: "Choose."},
		}})
		require.NoError(t, printer.Flush())
		return out.String()
	}
	require.Equal(t, `SEVERITY   CODE           CLUSTERS   APPLICATIONS   MESSAGE
error      StaleCluster   a,b        0              Down.
info       NoDRPartner    <none>     0              A\ttab.

Remedies
  StaleCluster: Look.
  NoDRPartner: Choose.
`, table(false))
	require.Contains(t, table(true), "\x1b[31merror\x1b[0m")
	require.Equal(t, table(false), regexp.MustCompile("\x1b\\[\\d+m").ReplaceAllString(table(true), ""))
}
