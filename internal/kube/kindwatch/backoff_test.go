package kindwatch

import (
	"io"
	"net"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestOnlyFailuresThatCostTheServerNothingAreRetriedSoon(t *testing.T) {
	for name, c := range map[string]struct {
		err  error
		last time.Duration
	}{
		"connection refused":    {&net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}, 2 * time.Second},
		"forbidden":             {apierrors.NewForbidden(schema.GroupResource{}, "", nil), 2 * time.Second},
		"a cut answer":          {io.ErrUnexpectedEOF, 30 * time.Second},
		"too many requests":     {apierrors.NewTooManyRequests("", 1), 30 * time.Second},
		"always expired":        {apierrors.NewResourceExpired(""), 30 * time.Second},
		"a long Retry-After":    {apierrors.NewTooManyRequests("", 120), 2 * time.Minute},
		"an absurd Retry-After": {apierrors.NewTooManyRequests("", 1<<30), maxRetryAfter},
	} {
		b, delays := newBackoff(), map[time.Duration]bool{}
		for range 10 {
			b.delay(c.err)
		}
		for range 10 {
			delay := b.delay(c.err)
			require.GreaterOrEqual(t, delay, c.last, name)
			require.LessOrEqual(t, delay, 2*c.last, name)
			delays[delay] = true
		}
		require.Greater(t, len(delays), 1, "%s has no jitter", name)
	}
}
