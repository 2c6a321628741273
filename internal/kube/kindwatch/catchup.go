package kindwatch

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
)

// ErrCatchingUp is a State's error from CatchUp until that is done, or fails with another.
var ErrCatchingUp = errors.New("it is catching up")

// CatchUp makes the cache count as not current until a new watch has delivered what the server had waiting. A watch
// that is open and quiet shows nothing of that. It costs a list of one object, and does not block.
func (w *Watch[T]) CatchUp() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.mustCatchUp = true
	if w.endAttempt != nil {
		w.endAttempt(ErrCatchingUp)
	}
	w.endBackoff()
	if w.definition != nil {
		w.definition.CatchUp()
		if len(w.definition.Keys()) == 0 {
			return // The CRD's watch has the state, until the CRD comes.
		}
	}
	w.noteCatchingUp(&w.state)
}

// Retry ends the wait after a failure, for a caller who has seen the server answer again.
func (w *Watch[T]) Retry() {
	w.mu.RLock()
	defer w.mu.RUnlock()
	if w.state.Err != nil {
		w.endBackoff()
	}
	if w.definition != nil {
		w.definition.Retry()
	}
}

func (w *Watch[T]) endBackoff() {
	select {
	case w.hurry <- struct{}{}:
	default:
	}
}

func (w *Watch[T]) noteCatchingUp(state *State) {
	if w.mustCatchUp && state.Err == nil {
		state.Err = ErrCatchingUp
	}
}

// beginAttempt gives the context of one watch request, which CatchUp ends. If it was asked for, a consistent list
// comes first. From Kubernetes 1.31, a server answers that only when the cache that serves its watches has caught up
// with etcd.
func (f *follower[T]) beginAttempt(ctx context.Context, from string) (context.Context, error) {
	w := f.cache
	attempt, end := context.WithCancelCause(ctx)
	w.mu.Lock()
	if w.endAttempt != nil {
		w.endAttempt(nil)
	}
	w.endAttempt = end
	mustCatchUp := w.mustCatchUp
	select {
	case <-w.hurry:
	default:
	}
	w.mu.Unlock()
	if !mustCatchUp {
		return attempt, nil
	}
	listing, cancel := context.WithTimeout(attempt, openTimeout)
	defer cancel()
	now, err := w.client.list(listing, w.kind, f.version, metav1.ListOptions{Limit: 1},
		func([]byte) error { return nil })
	if order, unordered := resourceversion.CompareResourceVersion(now.ResourceVersion, from); unordered == nil &&
		order < 0 {
		err = errRestored
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.mustCatchUp = err != nil || attempt.Err() != nil
	return attempt, err
}

func isInterrupted(attempt context.Context) bool {
	return errors.Is(context.Cause(attempt), ErrCatchingUp)
}
