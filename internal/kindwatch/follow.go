package kindwatch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
)

const (
	firstRetry = 50 * time.Millisecond
	lastRetry  = 4 * time.Second
	// warnFromRetry keeps quiet about a failure that the first retries mend, as when a new CRD is not quite served yet.
	warnFromRetry = 16 * firstRetry
	// steadyAfter is how long a stream must have lasted for the next failure to count as a first one.
	steadyAfter = 10 * time.Second
)

// Run keeps the cache until ctx ends, and leaves no goroutine behind.
func (w *Watch[T]) Run(ctx context.Context) {
	if w.kind.BuiltIn {
		w.follow(ctx, w.kind.Versions[0])
		return
	}
	w.followDefinition(ctx)
}

// follow lists and watches one version of the kind, and starts over after each failure.
func (w *Watch[T]) follow(ctx context.Context, version string) {
	delay, logged := firstRetry, false
	for {
		started := time.Now()
		err := w.listAndWatch(ctx, version)
		if ctx.Err() != nil {
			return
		}
		if time.Since(started) > steadyAfter && w.State().Current() {
			delay, logged = firstRetry, false
		}
		w.setState(func(state *State) { state.Err, state.FailedAt = fmt.Errorf("watch %s: %w", w.kind, err), time.Now() })
		// These two are routine: the history has moved on, or the CRD is just arriving or leaving.
		routine := apierrors.IsResourceExpired(err) || apierrors.IsNotFound(err)
		if !logged && !routine && delay >= warnFromRetry {
			slog.Warn("Cannot follow the API server; keeping the last content and retrying", "kind", w.kind.String(), "error", err)
			logged = true
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait.Jitter(delay, 0.25)):
			delay = min(2*delay, lastRetry)
		}
	}
}

type objectMetadata struct {
	Metadata struct {
		Namespace       string `json:"namespace"`
		Name            string `json:"name"`
		ResourceVersion string `json:"resourceVersion"`
	} `json:"metadata"`
}

func identify(object []byte) (key Key, resourceVersion string, err error) {
	var head objectMetadata
	err = json.Unmarshal(object, &head)
	return Key{head.Metadata.Namespace, head.Metadata.Name}, head.Metadata.ResourceVersion, err
}

func (w *Watch[T]) listAndWatch(ctx context.Context, version string) error {
	objects := map[Key]T{}
	position, err := w.client.list(ctx, w.kind, version, func(object []byte) error {
		key, _, err := identify(object)
		if value, ok := w.reduce(key, object); ok {
			objects[key] = value
		}
		return err
	})
	if err != nil {
		return err
	}
	w.replace(objects, true)

	for {
		started := time.Now()
		err := w.client.watch(ctx, w.kind, version, position, func(event watch.EventType, object []byte) error {
			key, resourceVersion, err := identify(object)
			if err != nil {
				return err
			}
			position = resourceVersion
			if event == watch.Deleted {
				w.put(key, *new(T), false)
			} else if event != watch.Bookmark {
				value, ok := w.reduce(key, object)
				w.put(key, value, ok)
			}
			return nil
		})
		if err != nil {
			return err
		}
		if time.Since(started) < time.Second {
			return apierrors.NewResourceExpired("the server ended the watch at once")
		}
	}
}

func (w *Watch[T]) reduce(key Key, object []byte) (T, bool) {
	value, err := w.decode(object)
	if err == nil || errors.Is(err, ErrSkip) {
		return value, err == nil
	}
	slog.Warn("Cannot read an object; keeping its last content", "kind", w.kind.String(), "namespace", key.Namespace, "name", key.Name, "error", err)
	return w.Get(key.Namespace, key.Name)
}
