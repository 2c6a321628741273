package collector

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

// following is the watches of one hub. They outlive a lease, and a standby has them too, so that a takeover lists
// nothing.
type following struct {
	*watches
	hubUID string
	stop   func()
	// isWarm is set once the standby has said that it has listed the hub.
	isWarm bool
}

// follow starts the watches, unless they run already for this hub.
func (c *Collector) follow(ctx context.Context, hubUID string) (wereRunning bool) {
	if c.following != nil && c.following.hubUID == hubUID {
		return true
	}
	c.unfollow()
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	c.following = &following{watches: newWatches(c.Hub, c.lastFleet), hubUID: hubUID, stop: func() {
		cancel()
		running.Wait()
	}}
	for _, watch := range c.following.all {
		running.Go(func() { watch.Run(ctx) })
	}
	return false
}

func (c *Collector) unfollow() {
	if c.following != nil {
		c.following.stop()
		c.following = nil
	}
}

// standBy follows the hub for a later takeover. It lets the leader of an empty database list first.
func (c *Collector) standBy(ctx context.Context, hubUID string) {
	if c.lastFleet() == nil {
		return
	}
	c.follow(ctx, hubUID)
	f := c.following
	f.take(nil) // A takeover marks everything.
	for _, watch := range f.all {
		if state := watch.State(); f.isWarm || !state.Synced && state.Err == nil {
			return
		}
	}
	f.isWarm = true
	slog.Info("Following the hub as a standby")
}

// catchUp hides each cache until it is known to be no older than what the last leader stored.
func (w *watches) catchUp() {
	for _, watch := range w.all {
		watch.CatchUp()
	}
	for kind := range w.byKind {
		w.behind[kind] = true
	}
}

// stateOf gives a cache that has not caught up the state of one that has not been listed.
func (w *watches) stateOf(kind *facts.Kind) kindwatch.State {
	state := w.byKind[kind].State()
	switch {
	case !w.behind[kind]:
	case state.Current():
		delete(w.behind, kind)
		for _, key := range w.byKind[kind].Keys() {
			w.markOwnerOf(kind, key)
		}
	case errors.Is(state.Err, kindwatch.ErrCatchingUp):
		return kindwatch.State{}
	default:
		state.Synced = false
	}
	return state
}
