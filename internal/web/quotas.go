package web

import (
	"net/http"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

const maxRatedCallers = 10_000

// Limits apply to each user on each replica. Zero means no limit.
type Limits struct {
	RequestsPerSecond int
	RequestBurst      int
	Watches           int
}

type quotas struct {
	limits func() Limits
	rates  *lru.Cache[string, *rate.Limiter]

	mu      sync.Mutex
	watches map[string]int
}

func newQuotas(limits func() Limits) *quotas {
	rates, _ := lru.New[string, *rate.Limiter](maxRatedCallers) // It fails only for a size below one.
	return &quotas{limits: limits, rates: rates, watches: map[string]int{}}
}

func (q *quotas) takeRequest(user string) error {
	limits := q.limits()
	if limits.RequestsPerSecond == 0 {
		return nil
	}
	perSecond, burst := rate.Limit(limits.RequestsPerSecond), max(limits.RequestBurst, 1)
	limiter, ok := q.rates.Get(user)
	if !ok || limiter.Limit() != perSecond || limiter.Burst() != burst {
		limiter = rate.NewLimiter(perSecond, burst)
		q.rates.Add(user, limiter)
	}
	allowed := limiter.Allow()
	if !allowed {
		return problem(http.StatusTooManyRequests, "this caller is past its limit of %d requests a second",
			limits.RequestsPerSecond)
	}
	return nil
}

func (q *quotas) takeWatch(user string) (release func(), err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if most := q.limits().Watches; most > 0 && q.watches[user] >= most {
		return nil, problem(http.StatusTooManyRequests, "this caller is at its limit of %d open watches", most)
	}
	q.watches[user]++
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.watches[user]--
		if q.watches[user] == 0 {
			delete(q.watches, user)
		}
	}, nil
}
