package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/internal/web/routes"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// stream is one watcher. It pulls events at its own pace and has no queue, so a slow one costs no memory and holds up
// no one.
type stream struct {
	*server
	ctx      context.Context // The generated response interface passes none.
	exchange *exchange
	params   api.WatchChangesParams
	filter   store.Filter
	cursor   store.Cursor
	// told is the cursor that the watcher would resume from.
	told store.Cursor
}

func (s *server) WatchChanges(
	ctx context.Context, r routes.WatchChangesRequestObject,
) (routes.WatchChangesResponseObject, error) {
	w := &stream{server: s, ctx: ctx, exchange: exchangeOf(ctx), params: r.Params}
	var err error
	w.filter, err = s.feedFilter(ctx, w.exchange, r.Params.Cluster, r.Params.Kind)
	if err != nil {
		return nil, err
	}
	switch {
	case w.exchange.snapshot == nil:
		err = replica.ErrNotReady
	case r.Params.LastEventID != nil && *r.Params.LastEventID != "":
		w.cursor, err = s.findCursor(ctx, "Last-Event-ID", r.Params.LastEventID)
	default:
		w.cursor, err = s.findCursor(ctx, "since", r.Params.Since)
	}
	if err != nil {
		return nil, err
	}
	reached, err := s.History.Reach(ctx, w.cursor)
	if err != nil {
		return nil, err
	}
	w.told = w.cursor
	if w.cursor == (store.Cursor{}) {
		w.cursor = reached.Revision.End()
	}
	w.exchange.snapshot = nil // A watch outlives it by far.
	return w, nil
}

func (w *stream) VisitWatchChangesResponse(out http.ResponseWriter) error {
	return w.sendEvents(out, w.exchange, w.run)
}

// run returns nil when the watcher has gone or should simply connect again.
func (w *stream) run(send func([]byte) bool) error {
	ticks := time.NewTicker(keepAliveEvery)
	defer ticks.Stop()
	immediately := make(chan struct{})
	close(immediately)

	open := send(w.keepAlive())
	for open {
		events, more, err := w.History.Next(w.ctx, w.cursor)
		if err != nil {
			return err
		}
		if len(events) > 0 {
			sent, err := w.deliver(w.frames(events), send)
			if !sent {
				return err
			}
			if w.cursor != w.newest() {
				more = immediately
			}
		}
		select {
		case <-more:
		case <-ticks.C:
			if err := w.recheck(); err != nil {
				return err
			}
			open = send(w.keepAlive())
		case <-w.Draining:
			return nil
		case <-w.ctx.Done():
			return nil
		}
	}
	return nil
}

// deliver counts a large event among the answers in flight. All watchers share its frame.
func (w *stream) deliver(frames []byte, send func([]byte) bool) (sent bool, err error) {
	if len(frames) > smallAnswer {
		release, err := w.inFlight.hold(w.exchange.callerName(), &frames[0], len(frames))
		if err != nil {
			return false, err
		}
		defer release()
	}
	if len(frames) == 0 {
		return true, nil
	}
	return send(frames), nil
}

func (w *stream) newest() store.Cursor {
	snapshot, _ := w.Current()
	return snapshot.Revision.End()
}

// frames joins events into one small write, so that slowAfter asks the same pace of every watcher. A large event goes
// alone, with no copy. It moves the cursor past the events that it has dealt with.
func (w *stream) frames(events []*replica.Event) (frames []byte) {
	for _, event := range events {
		switch {
		case !event.Passes(w.filter):
			w.cursor = event.Cursor
			continue
		case frames == nil:
			frames = slices.Clip(event.Frame(w.filter))
		case len(frames)+len(event.Frame(w.filter)) > smallAnswer:
			return frames
		default:
			frames = append(frames, event.Frame(w.filter)...)
		}
		w.cursor, w.told = event.Cursor, event.Cursor
	}
	return frames
}

// keepAlive also moves on a watcher that has had no event, so that it does not resume from a revision that has been
// pruned.
func (w *stream) keepAlive() []byte {
	if w.told == w.cursor {
		return []byte(keepAlive)
	}
	w.told = w.cursor
	return fmt.Appendf(nil, ": keep-alive\nid: %s\n\n", w.cursor)
}

func (w *stream) recheck() (err error) {
	if err := w.identifyAgain(w.ctx, w.exchange); err != nil {
		return err
	}
	w.filter, err = w.feedFilter(w.ctx, w.exchange, w.params.Cluster, w.params.Kind)
	return err
}
