package drtopo_test

import (
	"regexp"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/charts"
)

func TestEveryVerdictLinkAndAlertIsExplained(t *testing.T) {
	contract, err := openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
	require.NoError(t, err)
	for schema, says := range map[string]string{
		"Protection": "Protection: verdict", "RPO": "RPO: verdict", "WorkloadState": "State: verdict",
		"Link": "It passes when",
	} {
		for _, value := range contract.Components.Schemas[schema].Value.Enum {
			require.Contains(t, ask(protectedFleet(), "explain "+value.(string)).stdout, says, value)
		}
	}
	names := regexp.MustCompile(`- alert: (\w+)`).FindAllStringSubmatch(string(charts.Alerts), -1)
	require.NotEmpty(t, names)
	for _, name := range names {
		got := ask(protectedFleet(), "explain "+name[1]).stdout
		require.Regexp(t, `(?s)Alerts: (critical|warning).*https://`, got)
		require.NotContains(t, got, "{{")
	}
}
