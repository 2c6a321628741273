package web

import (
	"fmt"
	"net/http"

	"golang.org/x/sync/singleflight"

	"github.com/odf-topology/odf-topology/internal/web/bytecache"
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
	key cacheKey
}

// answerCache keeps the newest whole-fleet answer to each question.
type answerCache struct {
	rendering singleflight.Group
	answers   *bytecache.Cache[string, cachedAnswer]
}

func newAnswerCache() *answerCache {
	return &answerCache{answers: bytecache.New[string, cachedAnswer](cacheBytes)}
}

func (c *answerCache) get(key cacheKey) *rendered {
	if cached, _ := c.answers.Get(key.question); cached.key == key {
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
		if answer.status == http.StatusOK {
			// A larger one is kept too, alone, so that its readers share one body.
			size := min(len(key.question)+answer.body.Len()+entryOverhead, cacheBytes)
			c.answers.Put(key.question, cachedAnswer{answer, key}, size)
		}
		return answer, nil
	})
	return shared.(*rendered)
}
