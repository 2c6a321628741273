package aggregate

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
)

func TestRulesContractAndManualHaveTheSameCodes(t *testing.T) {
	var reasons, findings []string
	for _, rule := range pairingRules {
		reasons = append(reasons, string(rule.code))
	}
	for _, rule := range allFailoverRules() {
		reasons = append(reasons, string(rule.code))
	}
	for code := range manifestRemedies {
		reasons = append(reasons, string(code))
	}
	for _, rule := range allFindingRules() {
		findings = append(findings, string(rule.code))
	}

	reasons, findings = distinct(reasons...), distinct(findings...) // A code may have several rules.

	contract, err := openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
	require.NoError(t, err)
	require.ElementsMatch(t, reasons, contract.Components.Schemas["ReasonCode"].Value.Enum)
	require.ElementsMatch(t, findings, contract.Components.Schemas["FindingCode"].Value.Enum)

	manual, err := os.ReadFile("../../docs/codes.md")
	require.NoError(t, err)
	documented := func(section string) (codes []string) {
		for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` ").FindAllStringSubmatch(section, -1) {
			codes = append(codes, row[1])
		}
		return distinct(codes...)
	}
	reasonsPart, findingsPart, _ := strings.Cut(string(manual), "## Findings")
	require.ElementsMatch(t, reasons, documented(reasonsPart))
	require.ElementsMatch(t, findings, documented(findingsPart))
}
