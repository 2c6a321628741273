// Package bytecache is the cache behind answers, reviews and past fleets.
package bytecache

import "github.com/jellydator/ttlcache/v3"

// Cache drops the entries that were used least recently to stay within its bytes. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	entries  *ttlcache.Cache[K, sized[V]]
	maxBytes int
}

type sized[V any] struct {
	value V
	bytes int
}

// New makes an empty cache.
func New[K comparable, V any](maxBytes int) *Cache[K, V] {
	cost := func(item ttlcache.CostItem[K, sized[V]]) uint64 { return uint64(item.Value.bytes) }
	return &Cache[K, V]{ttlcache.New(ttlcache.WithMaxCost(uint64(maxBytes), cost)), maxBytes}
}

// Get counts as a use.
func (c *Cache[K, V]) Get(key K) (value V, found bool) {
	if item := c.entries.Get(key); item != nil {
		return item.Value().value, true
	}
	return value, false
}

// Put does not keep a value that is larger than the whole cache, since it would push out all the others.
func (c *Cache[K, V]) Put(key K, value V, bytes int) {
	if bytes > c.maxBytes {
		c.Remove(key)
		return
	}
	c.entries.Set(key, sized[V]{value, bytes}, ttlcache.NoTTL)
}

// Remove drops an entry, if there is one.
func (c *Cache[K, V]) Remove(key K) { c.entries.Delete(key) }
