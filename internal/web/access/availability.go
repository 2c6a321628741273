package access

import (
	"log/slog"
	"sync"
	"time"
)

// quietFor is how long the hub may go unheard while a review is believed. A review that
// ran out about this long before an outage can pass for one that was believed when it began.
const quietFor = 2 * time.Second

// availability tracks whether the hub answers, and when it last did.
//
// Only the service's own probe can find the hub down, and any answer ends the grace of every review
// that has run out. So callers gain nothing by making their own reviews fail.
type availability struct {
	now   func() time.Time
	grace time.Duration

	mu         sync.RWMutex
	answeredAt time.Time
	// lastExpiry is when the newest review runs out.
	lastExpiry time.Time
	// doubted is set from a failed review until the next answer.
	doubted, down bool
}

func (a *availability) answered() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.down {
		slog.Info("The hub answers access reviews again")
	}
	a.answeredAt, a.doubted, a.down = a.now(), false, false
}

func (a *availability) doubt() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.doubted = true
}

// probeFailed marks the hub down, unless it has answered something else since the probe began.
func (a *availability) probeFailed(began time.Time, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.down || a.answeredAt.After(began) {
		return
	}
	slog.Warn("The hub does not answer access reviews; no new caller gets in", "grace", a.grace, "error", err)
	a.down = true
}

func (a *availability) believedUntil(expires time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if expires.After(a.lastExpiry) {
		a.lastExpiry = expires
	}
}

func (a *availability) isDown() bool {
	a.mu.RLock()
	defer a.mu.RUnlock()
	return a.down
}

// inGrace reports whether a review was still believed when the hub last answered, and that is recent enough.
func (a *availability) inGrace(expires time.Time) bool {
	a.mu.RLock()
	defer a.mu.RUnlock()
	return expires.After(a.answeredAt) && a.now().Sub(a.answeredAt) < a.grace
}

// needsProbe is false for an idle service, once the hub has been heard after the end of every review.
func (a *availability) needsProbe() bool {
	a.mu.RLock()
	defer a.mu.RUnlock()
	couldGetGrace := a.grace > 0 && a.lastExpiry.After(a.answeredAt)
	return a.down || a.doubted || couldGetGrace && a.now().Sub(a.answeredAt) >= quietFor
}
