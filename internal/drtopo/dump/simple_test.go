package dump

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/odf-topology/odf-topology/internal/facts"
)

// isSimple tells, for some YAML, whether the short way must take it.
var isSimple = map[string]bool{
	"- b: 1\n  a: [x, {}, [], '2', \"<\\t\\u2028é\\\"\"]\n  B: |\n    two\n    lines\n": true,
	"a: [true, ~, null, 0x1f, 1_000, 1.50, 1e3, 2026-03-01 08:00:00, yes]\nb:\n":        true,
	"1: a\ntrue: b\n~: c\n'': d\n": true,
	"a: &x {b: 1}\nc: *x\n":        false,
	"<<: {a: 1}\n":                 false,
	"a: 1\nb: 2\na: 3\n":           false,
	"a: !!binary eA==\n":           false,
	"[a]: b\n":                     false,
	"a: .inf\n":                    false,
	strings.Repeat("[", 300) + strings.Repeat("]", 300): false,
}

func FuzzSimpleJSONEqualsTheFullConversion(f *testing.F) {
	for text := range isSimple {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var root yaml.Node
		if yaml.Unmarshal([]byte(text), &root) != nil {
			require.NotContains(t, isSimple, text)
			return
		}
		got, ok := appendSimpleJSON(nil, &root, 0)
		if want, isSeed := isSimple[text]; isSeed {
			require.Equal(t, want, ok)
		}
		if ok {
			want, err := facts.YAMLToJSON(&root, new(2*maxObjectBytes))
			require.NoError(t, err)
			require.Equal(t, string(want), string(got))
		}
	})
}
