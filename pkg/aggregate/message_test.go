package aggregate_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// messagesIn finds the reasons and findings in any JSON. A reason is read as a finding with no clusters.
func messagesIn(node any) (found []api.Finding) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			found = append(found, messagesIn(item)...)
		}
	case map[string]any:
		if node["code"] == nil || node["remedy"] == nil {
			return messagesIn(slices.Collect(maps.Values(node)))
		}
		found = make([]api.Finding, 1)
		text, _ := json.Marshal(node)
		_ = json.Unmarshal(text, &found[0])
	}
	return found
}

var severalValues = regexp.MustCompile(`_((, | and )_)+`)

// wordingOf puts _ in the place of each value, or list of values.
func wordingOf(t require.TestingT, m api.Finding) string {
	var values []string
	for name, value := range m.Params {
		switch {
		case name == "cause":
		case strings.Contains(m.Message, value):
			values = append(values, value)
		default:
			values = append(values, strings.Split(value, ",")...)
		}
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	wording := m.Message
	for _, value := range slices.Compact(values) {
		require.Contains(t, m.Message, value)
		if value != "" {
			wording = regexp.MustCompile(`(^|\W)`+regexp.QuoteMeta(value)+`($|[^\w-])`).
				ReplaceAllString(wording, "${1}_${2}")
		}
	}
	// The story's clients are named "client". A mode follows from the type or the interval before it.
	wording = strings.NewReplacer(`""`, `"_"`, "client", "_", " (RDR)", "", " (MDR)", "").Replace(wording)
	_, clauses, _ := strings.Cut(severalValues.ReplaceAllString(strings.TrimSuffix(wording, "."), "_"), "of _: ")
	if m.Code == api.FindingCodePairModeMismatch && clauses != "" { // It has a clause for each object.
		return strings.Join(slices.Compact(strings.Split(clauses, "; ")), "; ")
	}
	return severalValues.ReplaceAllString(wording, "_")
}

func TestParamsAreAllThatAMessageSays(t *testing.T) {
	wordings := map[string]map[string]bool{}
	collect := func(t require.TestingT, answers string) {
		var all any
		require.NoError(t, json.Unmarshal([]byte(answers), &all))
		for _, m := range messagesIn(all) {
			require.NotNil(t, m.Params, m.Message)
			key := fmt.Sprint(m.Code, " ", m.Severity, " ", m.Params["cause"], slices.Sorted(maps.Keys(m.Params)))
			if wordings[key] == nil {
				wordings[key] = map[string]bool{}
			}
			wordings[key][wordingOf(t, m)] = true
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		collect(t, everything(t, whole(Random(t))))
		collect(t, everything(t, broken(t).view()))
	})
	require.Greater(t, len(wordings), 80)
	for key, texts := range wordings {
		assert.Len(t, texts, 1, "a UI cannot tell these apart: %s", key)
	}
}

func TestEveryParamIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/api.md")
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(manual), "## Translating messages")
	section, _, _ = strings.Cut(section, "\n## ")
	files, err := filepath.Glob("*/*.go")
	require.NoError(t, err)
	uses, count := regexp.MustCompile(`phrase\.(?:Value|Quoted|Time|Number|Clusters?)\("(\w+)"`), 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, use := range uses.FindAllSubmatch(source, -1) {
			assert.True(t, strings.Contains(section, "`"+string(use[1])+"`"), "%s in %s", use[1], file)
			count++
		}
	}
	require.Greater(t, count, 50)
}
