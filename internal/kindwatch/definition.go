package kindwatch

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
)

// definition is what matters of an established CRD. A new UID means that it was deleted and installed again.
type definition struct {
	uid string
	// version is the best served version that we understand, or empty.
	version string
}

func (k Kind) decodeDefinition(object []byte) (definition, error) {
	type version struct {
		Name   string
		Served bool
	}
	type condition struct{ Type, Status string }
	crd, err := JSON[struct {
		Metadata struct{ UID string }
		Spec     struct{ Versions []version }
		Status   struct{ Conditions []condition }
	}](object)
	if err != nil {
		return definition{}, err
	}
	if !slices.Contains(crd.Status.Conditions, condition{"Established", "True"}) {
		return definition{}, ErrSkip
	}
	for _, name := range k.Versions {
		if slices.Contains(crd.Spec.Versions, version{name, true}) {
			return definition{crd.Metadata.UID, name}, nil
		}
	}
	return definition{uid: crd.Metadata.UID}, nil
}

// followDefinition watches the kind's CRD, and follows the kind for as long as it is served.
func (w *Watch[T]) followDefinition(ctx context.Context) {
	changed := make(chan struct{}, 1)
	crds := Kind{Group: "apiextensions.k8s.io", Versions: []string{"v1"}, Resource: "customresourcedefinitions", BuiltIn: true, Name: w.kind.String()}
	crd := New(w.client, crds, w.kind.decodeDefinition, func(key Key) {
		select {
		case changed <- struct{}{}:
		default:
		}
		if key == (Key{}) {
			w.onChange(key)
		}
	})
	w.mu.Lock()
	w.definition = crd
	w.mu.Unlock()

	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { crd.Run(ctx) })

	var followed *definition
	stop := func() {}
	defer func() { stop() }()
	for {
		select {
		case <-ctx.Done():
			return
		case <-changed:
		}
		synced := crd.State().Synced
		found, installed := crd.Get("", crds.Name)
		if !synced || followed != nil && *followed == found {
			continue
		}
		stop()
		followed = &found
		switch {
		case !installed:
			slog.Debug("Kind is not installed", "kind", w.kind.String())
			w.replace(map[Key]T{}, false)
		case found.version == "":
			err := fmt.Errorf("watch %s: the server has none of the versions %v", w.kind, w.kind.Versions)
			slog.Warn("Cannot follow a kind", "error", err)
			w.setState(func(state *State) { state.Err = err })
		default:
			stop = w.startFollowing(ctx, found.version)
		}
	}
}

func (w *Watch[T]) startFollowing(ctx context.Context, version string) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var following sync.WaitGroup
	following.Go(func() { w.follow(ctx, version) })
	return func() {
		cancel()
		following.Wait()
	}
}
