package kindwatch

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ErrCatchingUp is a State's error from CatchUp until that is done, or fails with another.
var ErrCatchingUp = errors.New("it is catching up")

// CatchUp makes the cache count as not current until it holds all that the server held at some time after this call.
// A quiet watch cannot show that by itself. It costs a list of one object and a new watch, and does not block.
func (w *Watch[T]) CatchUp() {
	w.mu.Lock()
	definition, isAbsent := w.definition, w.state.Synced && !w.state.Installed
	if !isAbsent {
		w.mustCatchUp = true
		if w.state.Err == nil {
			w.state.Err = ErrCatchingUp
		}
		if w.endAttempt != nil {
			w.endAttempt(ErrCatchingUp)
		}
	}
	w.mu.Unlock()
	if definition != nil {
		definition.CatchUp()
	}
}

// beginAttempt gives the context of one watch request, which CatchUp ends. If it was asked for, a consistent list
// comes first: a server answers that only when its own cache, from which it serves the watch, has caught up with etcd.
func (f *follower[T]) beginAttempt(ctx context.Context) (context.Context, error) {
	w := f.cache
	attempt, end := context.WithCancelCause(ctx)
	w.mu.Lock()
	if w.endAttempt != nil {
		w.endAttempt(nil)
	}
	w.endAttempt = end
	mustCatchUp := w.mustCatchUp
	w.mu.Unlock()
	if !mustCatchUp {
		return attempt, nil
	}
	listing, cancel := context.WithTimeout(attempt, openTimeout)
	defer cancel()
	_, err := w.client.list(listing, w.kind, f.version, metav1.ListOptions{Limit: 1}, func([]byte) error { return nil })
	w.mu.Lock()
	defer w.mu.Unlock()
	w.mustCatchUp = err != nil || attempt.Err() != nil
	return attempt, err
}

func isInterrupted(attempt context.Context) bool {
	return errors.Is(context.Cause(attempt), ErrCatchingUp)
}
