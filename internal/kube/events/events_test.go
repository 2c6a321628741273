package events

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAMessageIsOneBoundedLineOfText(t *testing.T) {
	require.Equal(t, "100%s é  [2J next ", printable("100%s é \x1b[2J\nnext\u202e"))
	require.Equal(t, strings.Repeat("é", maxMessage), printable(strings.Repeat("é", 2*maxMessage)))
}
