package settings

import (
	"errors"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
)

type sample struct {
	Count int
	Names []string
}

func TestEditsApplyAndBadOnesDoNot(t *testing.T) {
	base := sample{Count: 1, Names: []string{"from-flag"}}
	live, err := New(Schema[sample]{
		ConfigMap: "settings",
		Bind: func(flags *pflag.FlagSet, s *sample) {
			flags.IntVar(&s.Count, "max-count", s.Count, "")
			flags.StringSliceVar(&s.Names, "names", s.Names, "")
		},
		Validate: func(s sample) error {
			if s.Count < 0 {
				return errors.New("negative")
			}
			return nil
		},
	}, base, func(sample) {})
	require.NoError(t, err)

	live.apply(map[string]string{"max-count": "many"})
	require.False(t, live.Applied())

	good := sample{Count: 2, Names: []string{"a", "b", "c"}}
	live.apply(map[string]string{"MAX_COUNT": "\ufeff2\r\n", "names": "a\r\n\r\nb, c\n"})
	require.NoError(t, live.Problem())
	require.Equal(t, good, live.Get())

	for cause, data := range map[string]map[string]string{
		`key "max-count"`:  {"max-count": "many", "names": "z"},
		"max-count, names": {"listen": ":80"},
		"the same setting": {"names": "a", "Names": "b"},
		"negative":         {"max-count": "-1"},
	} {
		live.apply(data)
		require.ErrorContains(t, live.Problem(), cause)
		require.Equal(t, good, live.Get())
		require.True(t, live.Applied())
	}

	live.apply(nil)
	require.NoError(t, live.Problem())
	require.Equal(t, base, live.Get())
}
