package access

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestVisibilityCountsItsClusters(t *testing.T) {
	few := &visibility{clusters: map[string]bool{"a": true}}
	more := &visibility{clusters: map[string]bool{"a": true, "a-longer-name": true}}
	require.Greater(t, more.bytes()-few.bytes(), len("a-longer-name"))
}
