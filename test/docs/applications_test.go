package docs_test

import (
	"regexp"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
)

const applicationsPage = "docs/concepts.md"

func valuesOf(t *testing.T, schemas ...string) (values []any) {
	contract, err := openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
	require.NoError(t, err)
	for _, schema := range schemas {
		values = append(values, contract.Components.Schemas[schema].Value.Enum...)
	}
	return values
}

func TestEveryVerdictAndLinkHasARow(t *testing.T) {
	rows := matches(regexp.MustCompile("(?m)^\\| `(\\w+)` "), read(t, applicationsPage))
	require.Subset(t, rows, valuesOf(t, "Protection", "RPO", "Link", "WorkloadState"))
}
