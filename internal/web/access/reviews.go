package access

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/odf-topology/odf-topology/internal/web/bytecache"
)

const (
	// TrustFor is how long a review is trusted while the hub answers, and so how long a revoked right can work.
	TrustFor = 30 * time.Second
	// renewWithin is how soon before its end a review that is in use is made again. It is longer than the time
	// between two checks of an open watch, so that a watcher always has a review to carry into an outage.
	renewWithin = 12 * time.Second
	// refusalFor keeps a client that retries a bad token from costing a review each time.
	refusalFor   = 5 * time.Second
	refusalBytes = 2 << 20
)

var errHubDown = fmt.Errorf("%w: the hub is down", ErrUnchecked)

// result is what a review found.
type result interface{ bytes() int }

// reviews remembers the hub's answers to one kind of question.
type reviews[R result] struct {
	hub     *availability
	results *bytecache.Cache[digest, *review[R]]
	// refusals are kept apart, so that a flood of bad tokens pushes out no caller.
	refusals *bytecache.Cache[digest, refusal]
	inFlight singleflight.Group
	// renews is false where one request can use thousands of reviews.
	renews bool
}

type review[R result] struct {
	result   R
	expires  time.Time
	renewing atomic.Bool
}

type refusal struct {
	err     error
	expires time.Time
}

// question asks the hub.
type question[R result] func(context.Context) (R, error)

func newReviews[R result](hub *availability, maxBytes int, renews bool) *reviews[R] {
	return &reviews[R]{
		hub: hub, renews: renews,
		results: bytecache.New[digest, *review[R]](maxBytes), refusals: bytecache.New[digest, refusal](refusalBytes),
	}
}

// get gives the review that is trusted, or makes a new one.
func (r *reviews[R]) get(ctx context.Context, key digest, ask question[R]) (R, error) {
	now := r.hub.now()
	if refused, ok := r.refusals.Get(key); ok && now.Before(refused.expires) {
		return *new(R), refused.err
	}
	if known, ok := r.results.Get(key); ok && now.Before(known.expires) {
		if r.renews && known.expires.Sub(now) < renewWithin {
			r.renew(ctx, key, known, ask)
		}
		return known.result, nil
	}
	found, err := *new(R), errHubDown
	if !r.hub.isDown() {
		found, err = r.ask(ctx, key, ask)
	}
	if known, ok := r.results.Get(key); ok && errors.Is(err, ErrUnchecked) && r.hub.inGrace(known.expires) {
		return known.result, nil
	}
	return found, err
}

// renew tries once, in the background. If the hub does not answer, the review stays as it is.
func (r *reviews[R]) renew(ctx context.Context, key digest, known *review[R], ask question[R]) {
	if r.hub.isDown() {
		return
	}
	alreadyRenewing := known.renewing.Swap(true)
	if !alreadyRenewing {
		go r.ask(ctx, key, ask) //nolint:errcheck // It stores both a result and a refusal.
	}
}

// ask makes one review for all who ask at the same time, so it outlives the request that began it.
func (r *reviews[R]) ask(ctx context.Context, key digest, ask question[R]) (R, error) {
	found, err, _ := r.inFlight.Do(string(key[:]), func() (any, error) {
		expires := r.hub.now().Add(TrustFor)
		found, err := ask(context.WithoutCancel(ctx))
		switch {
		case err == nil:
			r.hub.noteExpiry(expires)
			r.results.Put(key, &review[R]{result: found, expires: expires}, entryBytes+found.bytes())
		case isRefusal(err):
			r.refuse(key, err)
		}
		return found, err
	})
	return found.(R), err
}

// refuse ends a review at once, and with it its grace.
func (r *reviews[R]) refuse(key digest, err error) {
	r.results.Remove(key)
	size := entryBytes + 2*bytesOf(err.Error()) // The cause repeats the text.
	r.refusals.Put(key, refusal{err, r.hub.now().Add(refusalFor)}, size)
}

func isRefusal(err error) bool { return err != nil && !errors.Is(err, ErrUnchecked) }
