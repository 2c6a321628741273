// Package settings lays a watched ConfigMap over the settings that a program started with.
// It knows no program's settings: each program binds its own.
package settings

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

// Schema describes the settings of one program that may change while it runs.
type Schema[T any] struct {
	// ConfigMap is the name of the ConfigMap, whose keys are flag names.
	ConfigMap string
	// Bind adds a flag for each field, with the field's present value as its default.
	Bind func(*pflag.FlagSet, *T)
	// Validate checks the settings as a whole. It may be nil.
	Validate func(T) error
}

// Live is the present value of a program's settings.
type Live[T any] struct {
	schema   Schema[T]
	base     T
	onChange func(T)
	loaded   chan struct{}
	known    chan struct{}

	mu      sync.RWMutex
	current T
	problem error
	applied bool
}

// New starts from base: the defaults, environment and flags. onChange, which must not block, is called
// with the settings in force after each edit, good or bad.
func New[T any](schema Schema[T], base T, onChange func(T)) (*Live[T], error) {
	if _, err := schema.overlay(base, nil); err != nil {
		return nil, err
	}
	return &Live[T]{
		schema: schema, base: base, current: base, onChange: onChange,
		loaded: make(chan struct{}), known: make(chan struct{}),
	}, nil
}

// Get returns the settings in force.
func (l *Live[T]) Get() T {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.current
}

// Problem says why the ConfigMap is not in force, or is nil.
func (l *Live[T]) Problem() error {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.problem
}

// Applied reports whether the settings in force take the ConfigMap into account. It is false
// until the ConfigMap has once been good or absent, and so after a restart with a bad one.
// Do nothing that a setting could forbid until then, and ask before Get: it may turn true between the two.
func (l *Live[T]) Applied() bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.applied
}

// Known is closed once Applied is true and onChange has been told.
func (l *Live[T]) Known() <-chan struct{} { return l.known }

// Loaded is closed once the ConfigMap has been read, good or bad, or is known to be absent.
func (l *Live[T]) Loaded() <-chan struct{} { return l.loaded }

// Run follows the ConfigMap until ctx ends. With no namespace there is none to follow, and Run returns.
func (l *Live[T]) Run(ctx context.Context, client *kindwatch.Client, namespace string) {
	if namespace == "" {
		l.apply(nil)
		close(l.loaded)
		return
	}
	type configMap struct{ Data map[string]string }
	kind := kindwatch.Kind{
		Versions: []string{"v1"}, Resource: "configmaps", BuiltIn: true, Namespace: namespace, Name: l.schema.ConfigMap,
	}
	markLoaded := sync.OnceFunc(func() { close(l.loaded) })
	var watch *kindwatch.Watch[configMap]
	watch = kindwatch.New(client, kind, kindwatch.JSON[configMap], func(kindwatch.Key) {
		switch state := watch.State(); {
		case state.Current():
			found, _ := watch.Get(namespace, kind.Name)
			l.apply(found.Data)
			markLoaded()
		case state.Err != nil:
			l.keep(state.Err)
		}
	})
	watch.Run(ctx)
}

func (l *Live[T]) apply(data map[string]string) {
	next, err := l.schema.overlay(l.base, data)
	if err != nil {
		err = fmt.Errorf("ConfigMap %s: %w", l.schema.ConfigMap, err)
		if l.Applied() {
			slog.Warn("Keeping the last good settings", "error", err)
		} else {
			slog.Warn("Doing nothing that a setting could forbid until the settings are fixed", "error", err)
		}
		l.keep(err)
		return
	}
	l.mu.Lock()
	first := !l.applied
	l.current, l.problem, l.applied = next, nil, true
	l.mu.Unlock()
	l.onChange(next)
	if first {
		close(l.known)
	}
}

// keep leaves the settings as they are, and records why.
func (l *Live[T]) keep(problem error) {
	l.mu.Lock()
	l.problem = problem
	l.mu.Unlock()
	l.onChange(l.Get())
}

func (s Schema[T]) overlay(value T, data map[string]string) (T, error) {
	flags := pflag.NewFlagSet(s.ConfigMap, pflag.ContinueOnError)
	s.Bind(flags, &value)
	keyOf := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(data)) {
		name := strings.ReplaceAll(strings.ToLower(key), "_", "-")
		flag := flags.Lookup(name)
		if flag == nil {
			var names []string
			flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
			return value, fmt.Errorf("key %q is not one of the settings that can change at run time: %s",
				key, strings.Join(names, ", "))
		}
		if other, twice := keyOf[name]; twice {
			return value, fmt.Errorf("keys %q and %q name the same setting", other, key)
		}
		keyOf[name] = key
		if err := setFlag(flag, data[key]); err != nil {
			return value, fmt.Errorf("key %q: %w", key, err)
		}
	}
	if s.Validate != nil {
		return value, s.Validate(value)
	}
	return value, nil
}

// setFlag takes a list's items from lines or between commas, since a ConfigMap invites both.
func setFlag(flag *pflag.Flag, text string) error {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		return list.Replace(strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }))
	}
	return flag.Value.Set(text)
}
