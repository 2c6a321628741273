package web

import (
	"fmt"
	"net/http"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	// cacheBytes holds several whole-fleet answers at 3,500 clusters, and the topology at 35,000.
	cacheBytes = 8 << 20
	// entryOverhead makes many tiny answers count too.
	entryOverhead = 1 << 10
)

// cacheKey names an answer. The question must hold the caller's rights.
type cacheKey struct {
	revision store.Revision
	question string
	// moment is zero unless the answer changes with the time.
	moment    int64
	isCurrent bool
}

type cachedAnswer struct {
	*rendered
	key   cacheKey
	bytes int
}

// answerCache keeps whole-fleet answers for one revision, and the newest moment of each.
type answerCache struct {
	rendering singleflight.Group

	mu       sync.Mutex
	revision store.Revision
	answers  map[string]cachedAnswer
	bytes    int
}

func (c *answerCache) get(key cacheKey) *rendered {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cached := c.answers[key.question]; cached.key == key {
		return cached.rendered
	}
	return nil
}

func (c *answerCache) getOrRender(key cacheKey, render func() *rendered) *rendered {
	shared, _, _ := c.rendering.Do(fmt.Sprint(key), func() (any, error) {
		if cached := c.get(key); cached != nil {
			return cached, nil
		}
		answer := render()
		c.put(key, answer)
		return answer, nil
	})
	return shared.(*rendered)
}

func (c *answerCache) put(key cacheKey, answer *rendered) {
	size := len(key.question) + answer.body.Len() + entryOverhead
	if answer.status != http.StatusOK || size > cacheBytes {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bytes -= c.answers[key.question].bytes
	if c.answers == nil || c.revision != key.revision || c.bytes+size > cacheBytes {
		c.revision, c.answers, c.bytes = key.revision, map[string]cachedAnswer{}, 0
	}
	c.answers[key.question] = cachedAnswer{answer, key, size}
	c.bytes += size
}
