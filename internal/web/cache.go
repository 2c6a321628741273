package web

import (
	"net/http"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	// cacheBytes holds several whole-fleet answers at 3,500 clusters, and the topology at 35,000.
	cacheBytes = 24 << 20
	// entryOverhead makes many tiny answers count too.
	entryOverhead = 1 << 10
)

// answerCache keeps whole-fleet answers for one revision. The key must hold the caller's fingerprint.
type answerCache struct {
	rendering singleflight.Group

	mu       sync.Mutex
	revision store.Revision
	answers  map[string]*rendered
	bytes    int
}

func (c *answerCache) get(revision store.Revision, key string) *rendered {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.revision != revision {
		return nil
	}
	return c.answers[key]
}

func (c *answerCache) getOrRender(revision store.Revision, key string, render func() *rendered) *rendered {
	shared, _, _ := c.rendering.Do(revision.String()+key, func() (any, error) {
		if cached := c.get(revision, key); cached != nil {
			return cached, nil
		}
		answer := render()
		c.put(revision, key, answer)
		return answer, nil
	})
	return shared.(*rendered)
}

func (c *answerCache) put(revision store.Revision, key string, answer *rendered) {
	size := len(key) + answer.memory() + entryOverhead
	if answer.status != http.StatusOK || size > cacheBytes {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.answers == nil || c.revision != revision || c.bytes+size > cacheBytes {
		c.revision, c.answers, c.bytes = revision, map[string]*rendered{}, 0
	}
	c.answers[key] = answer
	c.bytes += size
}
