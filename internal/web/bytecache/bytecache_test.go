package bytecache

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCacheIsBoundedByBytes(t *testing.T) {
	c := New[string, bool](3)
	for _, name := range []string{"a", "b", "b", "c"} {
		c.Put(name, true, 1)
	}
	require.ElementsMatch(t, []string{"a", "b", "c"}, c.entries.Keys(), "a replaced entry counts once")
	c.Get("a")
	c.Put("d", true, 2)
	require.ElementsMatch(t, []string{"a", "d"}, c.entries.Keys(), "one large entry pushes out two small ones")
	c.Put("d", true, 10)
	require.Equal(t, []string{"a"}, c.entries.Keys(), "an entry that can never fit pushes out only its own old value")
	c.Remove("a")
	require.Empty(t, c.entries.Keys())
}
