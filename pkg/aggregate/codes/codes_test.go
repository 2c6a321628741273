package codes

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
)

func TestEveryCodeHasARuleAndAdvice(t *testing.T) {
	files, err := filepath.Glob("../*/*.go")
	require.NoError(t, err)
	var sources []byte
	for _, file := range append(files, "../hide.go") {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		sources = append(sources, source...)
	}
	for _, code := range All() {
		assert.True(t, regexp.MustCompile(`\bcodes\.`+code.Name+`\b`).Match(sources), "no rule gives %s", code.Name)
		assert.True(t, api.ReasonCode(code.Name).Valid() || api.FindingCode(code.Name).Valid(), "run make generate")
		assert.NotContains(t, code.Remedies(), "", code.Name)
	}
}

func TestTheAlertsNameFindingsAndMissNone(t *testing.T) {
	alerts, err := os.ReadFile("../../../charts/odf-topology/files/alerts.yaml")
	require.NoError(t, err)
	matching := func(pattern string) []*Code {
		return slices.DeleteFunc(All(), func(c *Code) bool {
			return !c.Finding().IsFinding() || !regexp.MustCompile("^(?:"+pattern+")$").MatchString(c.Name)
		})
	}
	alerted := map[*Code]bool{}
	selectors := regexp.MustCompile(`code(=~?|!~)"([^"]+)"`).FindAllStringSubmatch(string(alerts), -1)
	require.NotEmpty(t, selectors)
	for _, selector := range selectors {
		for _, word := range regexp.MustCompile(`(?:[^|(]|\([^)]*\))+`).FindAllString(selector[2], -1) {
			assert.NotEmpty(t, matching(word), "%s matches no finding", word)
		}
		for _, code := range matching(selector[2]) {
			alerted[code] = alerted[code] || selector[1] != "!~"
		}
	}
	// Ramen's own alerts cover the first three. The others have alerts on metrics of their own.
	elsewhere := []*Code{SyncBehind, NotProtected, NeverSynced, StaleCluster, EvidenceMissing}
	for _, code := range All() {
		isAlerted, isNamed := alerted[code]
		putsAtRisk := code.Finding().Severity == warning && slices.ContainsFunc(code.Uses, func(use Use) bool {
			return use.In == InFailover && use.Severity == warning
		})
		if (isNamed || putsAtRisk) && !slices.Contains(elsewhere, code) {
			assert.True(t, isAlerted, "no alert covers %s", code.Name)
		}
	}
}
