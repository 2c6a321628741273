package drtopo_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/output"
)

func TestEveryCodeOfTheContractIsExplained(t *testing.T) {
	contract, err := openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
	require.NoError(t, err)
	listed := strings.Fields(run("", "drtopo explain").stdout)
	for _, schema := range []string{"ReasonCode", "FindingCode"} {
		for _, code := range contract.Components.Schemas[schema].Value.Enum {
			require.Contains(t, listed, code)
			var explanation output.Explanation
			require.NoError(t, json.Unmarshal([]byte(run("", "drtopo explain -o json "+code.(string)).stdout),
				&explanation))
			require.NotEmpty(t, explanation.Remedies, code)
			require.NotEmpty(t, explanation.Uses, code)
			for _, use := range explanation.Uses {
				require.Regexp(t, "^(Pairing|Manifests|Failover|Runbook|Findings)$", use.In, code)
				require.Regexp(t, "^(blocker|error|warning|info)", use.Severity, code)
				require.NotEmpty(t, use.When, code)
			}
		}
	}
}

func TestCodesAreCompleted(t *testing.T) {
	require.Regexp(t, `^SyncBehind\n:4\n$`, run("", "drtopo __complete explain Sy").stdout)
}
