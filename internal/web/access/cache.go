package access

import (
	"crypto/sha256"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	// entryBytes is what an entry costs beside its text: its key, its times, and its place in the map and the list.
	entryBytes = 320
	// stringBytes is what a string costs in a slice or a map, beside its text.
	stringBytes = 64
)

// digest is a key of fixed size, which keeps tokens out of the caches.
type digest = [sha256.Size]byte

// cache drops the entries that were used least recently to stay within its bytes. It is safe for concurrent use.
type cache[V any] struct {
	mu              sync.Mutex
	entries         *simplelru.LRU[digest, sized[V]]
	bytes, maxBytes int
}

type sized[V any] struct {
	value V
	bytes int
}

func newCache[V any](maxBytes int) *cache[V] {
	c := &cache[V]{maxBytes: maxBytes}
	// Only a size below one is an error.
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ digest, entry sized[V]) { c.bytes -= entry.bytes })
	return c
}

func (c *cache[V]) get(key digest) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.entries.Get(key)
	return entry.value, ok
}

// put does not keep a value that is larger than the whole cache.
func (c *cache[V]) put(key digest, value V, valueBytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
	entry := sized[V]{value, entryBytes + valueBytes}
	if entry.bytes > c.maxBytes {
		return
	}
	c.entries.Add(key, entry)
	c.bytes += entry.bytes
	for c.bytes > c.maxBytes {
		c.entries.RemoveOldest()
	}
}

func (c *cache[V]) remove(key digest) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
}

func bytesOf(texts ...string) (bytes int) {
	for _, text := range texts {
		bytes += stringBytes + len(text)
	}
	return bytes
}
