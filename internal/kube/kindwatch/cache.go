package kindwatch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"
)

// ErrSkip, from a Decoder, leaves the object out of the cache.
var ErrSkip = errors.New("object is not wanted")

// Key names an object. The zero Key, given to a change handler, means that the State changed.
type Key struct{ Namespace, Name string }

// Decoder reduces an object's JSON to what the caller needs. It must not keep the bytes.
// After an error other than ErrSkip, the cache keeps what it last had for that object.
type Decoder[T any] func(object []byte) (T, error)

// JSON is the Decoder for a struct that mirrors the wanted fields.
func JSON[T any](object []byte) (T, error) {
	var value T
	err := json.Unmarshal(object, &value)
	return value, err
}

// State says how far a cache can be trusted.
type State struct {
	// Synced is true once the cache has held a whole list, or the CRD is known to be absent.
	// Until then an empty cache means nothing.
	Synced bool
	// Installed is true while the server has the kind.
	Installed bool
	// Err is why the cache is not following the server now. The cache keeps its last content meanwhile.
	// It is cleared once a watch is open again and has delivered what was missed.
	Err error
	// FailedAt is when the last attempt to list or watch failed. It is zero while Err is nil.
	// Attempts are up to a minute apart while the server is overloaded, or longer if it asks for that.
	FailedAt time.Time
}

// Current reports whether the cache is whole and follows the server.
func (s State) Current() bool { return s.Synced && s.Err == nil }

// Watch is a cache of one Kind. Its values are shared: treat them as read-only.
type Watch[T any] struct {
	client   *Client
	kind     Kind
	decode   Decoder[T]
	onChange func(Key)

	mu         sync.RWMutex
	objects    map[Key]T
	state      State
	definition *Watch[definition]
	// mustCatchUp holds from CatchUp until the list that it asks for, and endAttempt ends the present watch request.
	mustCatchUp bool
	endAttempt  context.CancelCauseFunc
	// hurry ends a backoff.
	hurry chan struct{}
}

// New prepares a watch. onChange is called, and must not block, when an object's decoded value or the State changes;
// an edit of fields that the decoder drops is no change. The cache already holds the change by then.
func New[T any](client *Client, kind Kind, decode Decoder[T], onChange func(Key)) *Watch[T] {
	return &Watch[T]{
		client: client, kind: kind, decode: decode, onChange: onChange, objects: map[Key]T{},
		hurry: make(chan struct{}, 1),
	}
}

// Kind is what the watch was made for.
func (w *Watch[T]) Kind() Kind { return w.kind }

// State is the cache's present state.
func (w *Watch[T]) State() State {
	w.mu.RLock()
	defer w.mu.RUnlock()
	state := w.state
	// While the kind is served, its own watch has the state. While it is not, only the CRD's watch does.
	if w.definition != nil && !state.Installed && state.Err == nil {
		crd := w.definition.State()
		state.Err, state.FailedAt = crd.Err, crd.FailedAt
	}
	return state
}

// Get finds one object. The namespace of a cluster-scoped one is empty.
func (w *Watch[T]) Get(namespace, name string) (T, bool) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	value, ok := w.objects[Key{namespace, name}]
	return value, ok
}

// Keys lists the objects' names, sorted.
func (w *Watch[T]) Keys() []Key {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return w.sortedKeys()
}

// List gives all objects, sorted by namespace and name.
func (w *Watch[T]) List() []T {
	w.mu.RLock()
	defer w.mu.RUnlock()
	values := make([]T, 0, len(w.objects))
	for _, key := range w.sortedKeys() {
		values = append(values, w.objects[key])
	}
	return values
}

func (w *Watch[T]) sortedKeys() []Key {
	return slices.SortedFunc(maps.Keys(w.objects), func(a, b Key) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
}

func (w *Watch[T]) put(key Key, value T, present bool) {
	w.mu.Lock()
	old, had := w.objects[key]
	changed := had != present || present && !reflect.DeepEqual(old, value)
	if !present {
		delete(w.objects, key)
	} else if changed { // Otherwise the old value stays, whose memory its readers share.
		w.objects[key] = value
	}
	w.mu.Unlock()
	if changed {
		w.onChange(key)
	}
}

// replace swaps in a whole list. Change the state only afterwards, so that whoever sees a current cache
// has already been told what changed in it.
func (w *Watch[T]) replace(objects map[Key]T) {
	var changed []Key
	w.mu.Lock()
	for key, value := range objects {
		if before, had := w.objects[key]; had && reflect.DeepEqual(before, value) {
			objects[key] = before
		} else {
			changed = append(changed, key)
		}
		delete(w.objects, key)
	}
	changed = slices.AppendSeq(changed, maps.Keys(w.objects))
	w.objects = objects
	w.mu.Unlock()
	for _, key := range changed {
		w.onChange(key)
	}
}

func (w *Watch[T]) setFailed(err error) {
	w.setState(func(state *State) { state.Err, state.FailedAt = fmt.Errorf("watch %s: %w", w.kind, err), time.Now() })
}

func (w *Watch[T]) setState(edit func(*State)) {
	w.mu.Lock()
	before := w.state
	edit(&w.state)
	after := w.state
	w.mu.Unlock()
	failedOrRecovered := (before.Err == nil) != (after.Err == nil)
	if before.Synced != after.Synced || before.Installed != after.Installed || failedOrRecovered {
		w.onChange(Key{})
	}
}
