package access

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCacheIsBoundedByBytes(t *testing.T) {
	const value = 1000
	c := newCache[string](3 * (entryBytes + value))
	held := func() (names string) {
		for _, entry := range c.entries.Values() {
			names += entry.value
		}
		return names
	}
	put := func(name string, bytes int) { c.put(digest{name[0]}, name, bytes) }

	for _, name := range []string{"a", "b", "b", "c"} {
		put(name, value)
	}
	require.Equal(t, "abc", held(), "a replaced entry counts once")
	c.get(digest{'a'})
	put("d", 2*value)
	require.Equal(t, "ad", held(), "one large entry pushes out two small ones")
	put("d", 10*value)
	require.Equal(t, "a", held(), "an entry that can never fit pushes out only its own old value")
	c.remove(digest{'a'})
	require.Zero(t, c.bytes)
}

func TestVisibilityCountsItsClusters(t *testing.T) {
	few := &visibility{clusters: map[string]bool{"a": true}}
	more := &visibility{clusters: map[string]bool{"a": true, "a-longer-name": true}}
	require.Greater(t, more.bytes()-few.bytes(), len("a-longer-name"))
}
