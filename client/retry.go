package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

const (
	firstBackoff   = 200 * time.Millisecond
	longestBackoff = 5 * time.Second
	// longestWait is the most that a call waits for a retry. Past it, the caller gets the error, and can requeue.
	longestWait = 30 * time.Second
)

// retry tries again while the service is busy or away.
func (c *Client) retry(ctx context.Context, try func() error) error {
	for failures := 1; ; failures++ {
		err := try()
		isPassing := errors.Is(err, ErrUnavailable) || errors.Is(err, ErrTooManyRequests)
		if !isPassing || failures >= c.config.Attempts {
			return err
		}
		wait := backoff(failures, err)
		if deadline, ok := ctx.Deadline(); wait > longestWait || ok && time.Until(deadline) < wait {
			return err
		}
		if !sleep(ctx, wait) {
			return errors.Join(ctx.Err(), err)
		}
	}
}

// backoff doubles with each failure, and is never shorter than the server asked for.
func backoff(failures int, err error) time.Duration {
	wait := min(firstBackoff<<min(failures-1, 10), longestBackoff)
	wait -= rand.N(wait / 2)
	var refused *StatusError
	if errors.As(err, &refused) {
		return max(wait, refused.RetryAfter)
	}
	return wait
}

// sleep reports whether the time has passed before ctx ended.
func sleep(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait):
		return true
	}
}
