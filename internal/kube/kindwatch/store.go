package kindwatch

import (
	"bytes"
	"encoding/json"
	"errors"
	"log/slog"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// item is what a Reflector gets in place of an object: its name, its resource version and its decoded value.
type item[T any] struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	value   T
	outcome outcome
}

type outcome int

const (
	skipped outcome = iota
	decoded
	unreadable
	// endOfBacklog is no object. It follows the events that a new watch had missed.
	endOfBacklog
)

// DeepCopyObject shares the value, which is read-only.
func (i *item[T]) DeepCopyObject() runtime.Object { return new(*i) }

func (i *item[T]) key() Key { return Key{i.Namespace, i.Name} }

// decodeMetadata reads no further than the metadata, which comes before the bulk of an object.
func decodeMetadata[T any](object []byte) (*item[T], error) {
	var metadata struct {
		Namespace       string `json:"namespace"`
		Name            string `json:"name"`
		ResourceVersion string `json:"resourceVersion"`
	}
	decoder := json.NewDecoder(bytes.NewReader(object))
	opening, err := decoder.Token()
	if err == nil && opening != json.Delim('{') {
		err = errors.New("an item is no object")
	}
	for err == nil && decoder.More() {
		var field json.Token
		if field, err = decoder.Token(); field == "metadata" {
			err = decoder.Decode(&metadata)
			break
		} else if err == nil {
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	found := &item[T]{}
	found.Namespace, found.Name, found.ResourceVersion = metadata.Namespace, metadata.Name, metadata.ResourceVersion
	return found, err
}

// decodeItem fails only for bytes that are no object at all.
func (w *Watch[T]) decodeItem(object []byte) (*item[T], error) {
	found, err := decodeMetadata[T](object)
	if err != nil {
		return nil, err
	}
	value, err := w.decode(object)
	switch {
	case err == nil:
		found.value, found.outcome = value, decoded
	case !errors.Is(err, ErrSkip):
		found.outcome = unreadable
		slog.Warn("Cannot read an object; keeping its last content",
			"kind", w.kind.String(), "namespace", found.Namespace, "name", found.Name, "error", err)
	}
	return found, nil
}

// Add, Update, Delete, Replace and Resync make a follower a cache.ReflectorStore.
func (f *follower[T]) Add(object any) error { return f.Update(object) }

func (f *follower[T]) Update(object any) error {
	switch found := object.(*item[T]); found.outcome {
	case decoded, skipped:
		f.cache.put(found.key(), found.value, found.outcome == decoded)
	case endOfBacklog:
		f.caughtUp()
	}
	return nil
}

func (f *follower[T]) Delete(object any) error {
	f.cache.put(object.(*item[T]).key(), *new(T), false)
	return nil
}

// Replace leaves an earlier failure standing: a kind that can be listed but not watched is not current.
func (f *follower[T]) Replace(list []any, _ string) error {
	objects := make(map[Key]T, len(list))
	for _, object := range list {
		found := object.(*item[T])
		value, known := found.value, true
		if found.outcome == unreadable {
			value, known = f.cache.Get(found.Namespace, found.Name)
		}
		if known {
			objects[found.key()] = value
		}
	}
	f.cache.replace(objects)
	f.cache.setState(func(state *State) { state.Synced, state.Installed = true, true })
	return nil
}

func (f *follower[T]) Resync() error { return nil }
