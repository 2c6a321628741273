//go:build integration

package access

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

// presentMadeUpTokens returns a function that waits until all have been answered.
func (s *scene) presentMadeUpTokens(count int) (wait func()) {
	var callers sync.WaitGroup
	for i := range count {
		callers.Go(func() { _, _ = s.identify(http.Header{"Authorization": {fmt.Sprint("Bearer made-up-", i)}}) })
	}
	return callers.Wait
}

func unknownTokensStarveNobody(s *scene) {
	alice := s.admin("alice")
	s.admits(alice)
	var held, givenUp atomic.Int32
	release := make(chan struct{})
	s.proxy.Set(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		body, _ := io.ReadAll(r.Body)
		if bytes.Contains(body, []byte("made-up")) {
			held.Add(1)
			select {
			case <-release:
			case <-r.Context().Done():
				givenUp.Add(1)
			}
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		server.ServeHTTP(w, r)
	})
	defer s.presentMadeUpTokens(2 * maxReviews)()
	defer close(release)
	eventually.Holds(s, func(t eventually.T) { require.GreaterOrEqual(t, int(held.Load()), maxUnknownReviews) })

	s.clock.Step(TrustFor)
	s.allows(alice, GetMetrics)
	require.Zero(s, givenUp.Load(), "she waited for none of them")
	require.EqualValues(s, maxUnknownReviews, held.Load())
}

func unknownTokensAreRated(s *scene) {
	s.answer(http.StatusUnauthorized, "") // At once, so that only the budget sets the pace.
	began := time.Now()
	// In turn, since the limiter counts a moment twice if two callers reach its lock out of order.
	for i := range unknownReviewBurst + unknownReviewsPerSecond {
		_, _ = s.identify(http.Header{"Authorization": {fmt.Sprint("Bearer made-up-", i)}})
	}
	require.Greater(s, int(s.requests.Load()), maxUnknownReviews)
	require.LessOrEqual(s, float64(s.requests.Load()),
		unknownReviewBurst+unknownReviewsPerSecond*time.Since(began).Seconds())
}
