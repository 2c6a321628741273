package web

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestBlocksGiveBackWhatWasAdded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var body blocks
		var want strings.Builder
		for _, times := range rapid.SliceOfN(rapid.IntRange(0, blockSize), 0, 8).Draw(t, "repeats") {
			chunk := strings.Repeat(rapid.StringN(0, -1, 4).Draw(t, "text"), times)
			body.add([]byte(chunk))
			want.WriteString(chunk)
		}
		require.Equal(t, want.Len(), body.Len())
		require.Equal(t, want.String(), body.String())
	})
}
