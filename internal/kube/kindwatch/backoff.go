package kindwatch

import (
	"context"
	"errors"
	"math"
	"net"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	// steadyAfter is how long a cache must have been current for the next failure to count as a first one.
	steadyAfter = 5 * time.Second
	// maxRetryAfter keeps one absurd header from ending a watch for good.
	maxRetryAfter = 5 * time.Minute
)

// backoff spaces the requests of one watch after a failure. Jitter stretches each delay by up to as much again.
type backoff struct {
	// quick is for failures that cost the server next to nothing. slow has a Reflector's own delays.
	quick, slow wait.Backoff
	expired     bool
	notBefore   time.Time
}

func newBackoff() *backoff {
	doubling := func(first, last time.Duration) wait.Backoff {
		return wait.Backoff{Duration: first, Cap: last, Factor: 2, Jitter: 1, Steps: math.MaxInt}
	}
	return &backoff{
		quick: doubling(50*time.Millisecond, 2*time.Second),
		slow:  doubling(800*time.Millisecond, 30*time.Second),
	}
}

func (b *backoff) failed(err error) { b.notBefore = time.Now().Add(b.delay(err)) }

func (b *backoff) delay(err error) time.Duration {
	steps := &b.slow
	switch {
	case apierrors.IsResourceExpired(err) && !b.expired:
		// Once is routine. More often, and the lists that follow are a load.
		steps, b.expired = &b.quick, true
	case neverConnected(err), apierrors.IsNotFound(err), apierrors.IsForbidden(err), apierrors.IsUnauthorized(err):
		steps = &b.quick
	}
	seconds, _ := apierrors.SuggestsClientDelay(err)
	retryAfter := min(time.Duration(seconds)*time.Second, maxRetryAfter)
	return max(steps.Step(), wait.Jitter(retryAfter, 0.25))
}

func neverConnected(err error) bool {
	failure, ok := errors.AsType[*net.OpError](err)
	return ok && failure.Op == "dial"
}

// wait returns when the next request may be made, or at once if it is told to hurry.
func (b *backoff) wait(ctx context.Context, hurry <-chan struct{}) error {
	select {
	case <-hurry:
		*b = *newBackoff() // A server that has just come back may refuse once more.
	case <-ctx.Done():
	case <-time.After(time.Until(b.notBefore)):
	}
	return ctx.Err()
}
