package access

import (
	"log/slog"
	"sync"
	"time"
)

// probeAfter is how long the hub may be silent, while a review is trusted, before it is probed. A review that
// expired about this long before an outage can pass for one that was still trusted when the outage began.
const probeAfter = 2 * time.Second

// availability tracks whether the hub answers, and when it last did.
//
// Only the service's own probe can find the hub down, and any answer ends the grace of every review
// that has expired. So callers gain nothing by making their own reviews fail.
type availability struct {
	now   func() time.Time
	grace time.Duration

	mu         sync.RWMutex
	answeredAt time.Time
	// lastExpiry is when the newest review expires.
	lastExpiry time.Time
	// suspect is set from a failed review until the next answer.
	suspect, down bool
}

func (a *availability) answered() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.down {
		slog.Info("The hub answers access reviews again")
	}
	a.answeredAt, a.suspect, a.down = a.now(), false, false
}

func (a *availability) reviewFailed() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.suspect = true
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

func (a *availability) noteExpiry(expires time.Time) {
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

// inGrace reports whether a review was still trusted when the hub last answered, and that is recent enough.
func (a *availability) inGrace(expires time.Time) bool {
	a.mu.RLock()
	defer a.mu.RUnlock()
	return expires.After(a.answeredAt) && a.now().Sub(a.answeredAt) < a.grace
}

// needsProbe is false for an idle service, once the hub has answered after every review expired.
func (a *availability) needsProbe() bool {
	a.mu.RLock()
	defer a.mu.RUnlock()
	couldGetGrace := a.grace > 0 && a.lastExpiry.After(a.answeredAt)
	return a.down || a.suspect || couldGetGrace && a.now().Sub(a.answeredAt) >= probeAfter
}
