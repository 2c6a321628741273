package kindwatch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
)

var errRedefined = errors.New("its CRD has changed, so it is being listed again")

// definition is what matters of an established CRD. A new UID means that it was deleted and installed again.
type definition struct {
	uid string
	// generation changes with the schema. A watch that is open then goes on pruning by the old one.
	generation int64
	// version is the stored version if we understand it, else the best served one that we do, or empty.
	version string
}

func (k Kind) decodeDefinition(object []byte) (definition, error) {
	type version struct {
		Name            string
		Served, Storage bool
	}
	type condition struct{ Type, Status string }
	crd, err := JSON[struct {
		Metadata struct {
			UID        string
			Generation int64
		}
		Spec   struct{ Versions []version }
		Status struct{ Conditions []condition }
	}](object)
	if err != nil {
		return definition{}, err
	}
	if !slices.Contains(crd.Status.Conditions, condition{"Established", "True"}) {
		return definition{}, ErrSkip
	}
	for _, stored := range []bool{true, false} {
		for _, name := range k.Versions {
			if slices.Contains(crd.Spec.Versions, version{Name: name, Served: true, Storage: stored}) {
				return definition{crd.Metadata.UID, crd.Metadata.Generation, name}, nil
			}
		}
	}
	return definition{uid: crd.Metadata.UID}, nil
}

// followDefinition watches the kind's CRD, and follows the kind for as long as it is served.
func (w *Watch[T]) followDefinition(ctx context.Context) {
	changed := make(chan struct{}, 1)
	crds := Kind{
		Group: "apiextensions.k8s.io", Versions: []string{"v1"}, Resource: "customresourcedefinitions",
		BuiltIn: true, Name: w.kind.String(),
	}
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
		stop = w.applyDefinition(ctx, found, installed)
	}
}

// applyDefinition follows the kind if the CRD serves a version that we understand, and otherwise sets the state.
func (w *Watch[T]) applyDefinition(ctx context.Context, crd definition, installed bool) (stop func()) {
	switch {
	case !installed:
		slog.Debug("Kind is not installed", "kind", w.kind.String())
		w.replace(map[Key]T{})
		w.setState(func(state *State) { *state = State{Synced: true} })
		return func() {}
	case crd.version == "":
		err := fmt.Errorf("the server has none of the versions %v", w.kind.Versions)
		slog.Warn("Cannot follow a kind", "kind", w.kind.String(), "error", err)
		w.setFailed(err)
		return func() {}
	}
	if w.State().Installed {
		w.setFailed(errRedefined)
	}
	w.setState(w.noteCatchingUp)
	return w.startFollowing(ctx, crd.version)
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
