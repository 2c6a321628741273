package docs_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
)

const applicationsPage = "docs/applications.md"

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
	require.Subset(t, rows, valuesOf(t, "Protection", "RPO", "Link"))
}

func TestEveryKnownFaultIsCoveredOrAdmitted(t *testing.T) {
	page, codes := read(t, applicationsPage), valuesOf(t, "ReasonCode", "FindingCode")
	for series, count := range map[string]int{"F": 23, "H": 6} {
		for i := range count {
			id := fmt.Sprint(series, i+1)
			cells := matches(regexp.MustCompile(`(?m)^\| `+id+` \|.*\| (.*) \|$`), page)
			require.Len(t, cells, 1, id)
			named := matches(regexp.MustCompile("`([A-Z]\\w+)`"), cells[0])
			assert.Subset(t, codes, named, id)
			isAdmitted := strings.HasPrefix(cells[0], "Not seen") || strings.HasPrefix(cells[0], "Does not apply")
			assert.True(t, len(named) > 0 || isAdmitted, id)
		}
	}
}
