package kindwatch

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/cache"
)

// warnAfter keeps quiet about a failure that the first retries fix, as when a new CRD is not quite served yet.
const warnAfter = 750 * time.Millisecond

// Run keeps the cache until ctx ends, and leaves no goroutine behind.
func (w *Watch[T]) Run(ctx context.Context) {
	if w.kind.BuiltIn {
		w.follow(ctx, w.kind.Versions[0])
		return
	}
	w.followDefinition(ctx)
}

// follower is a Reflector's source and its store, for one version of a kind. The Reflector tells nobody of most
// failures, so they are noted where the requests are made. It calls one method at a time.
type follower[T any] struct {
	cache   *Watch[T]
	version string
	backoff *backoff
	// listing is held during a list, which a Reflector that is stopped does not wait for.
	listing sync.Mutex

	// At most one of these two times is set.
	currentSince, failingSince time.Time
	warned                     bool
}

// follow lists and watches one version of the kind, and lists again only when the watch cannot be resumed.
func (w *Watch[T]) follow(ctx context.Context, version string) {
	f := &follower[T]{cache: w, version: version, backoff: newBackoff()}
	source := cache.ToListWatcherWithWatchListSemantics(
		&cache.ListWatch{ListWithContextFunc: f.list, WatchFuncWithContext: f.watch}, pagedLists{})
	ctx = logr.NewContext(ctx, logr.Discard()) // The Reflector would log each retry.
	for ctx.Err() == nil {
		// Reflector.Run would wait up to a minute for a server that only restarts, so requests wait on our backoff.
		reflector := cache.NewReflectorWithOptions(source, &item[T]{}, f, cache.ReflectorOptions{Name: w.kind.String()})
		reflector.WatchListPageSize = pageSize
		_ = reflector.ListAndWatchWithContext(ctx) // The request that failed has noted it.
	}
	f.listing.Lock()
	defer f.listing.Unlock()
}

// pagedLists turns streaming lists off. Older servers refuse them, which costs a request each time,
// and a Reflector that backs off from one cannot be stopped.
type pagedLists struct{}

func (pagedLists) IsWatchListSemanticsUnSupported() bool { return true }

// failed marks the cache as not current, and delays the next request.
func (f *follower[T]) failed(ctx context.Context, err error) {
	if ctx.Err() != nil {
		return
	}
	if !f.currentSince.IsZero() && time.Since(f.currentSince) > steadyAfter {
		f.backoff, f.warned = newBackoff(), false
	}
	if f.failingSince.IsZero() {
		f.currentSince, f.failingSince = time.Time{}, time.Now()
	}
	f.backoff.failed(err)
	f.cache.setFailed(err)

	// These two are routine: the history has moved on, or the CRD is just arriving or leaving.
	routine := apierrors.IsResourceExpired(err) || apierrors.IsNotFound(err)
	if !f.warned && !routine && time.Since(f.failingSince) >= warnAfter {
		slog.Warn("Cannot follow the API server; keeping the last content and retrying",
			"kind", f.cache.kind.String(), "error", err)
		f.warned = true
	}
}

// caughtUp marks the cache as current.
func (f *follower[T]) caughtUp() {
	if f.currentSince.IsZero() {
		f.currentSince, f.failingSince = time.Now(), time.Time{}
	}
	f.cache.setState(func(state *State) {
		if !f.cache.mustCatchUp {
			state.Err, state.FailedAt = nil, time.Time{}
		}
	})
}
