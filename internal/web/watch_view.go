package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/internal/web/routes"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// lookEvery bounds how often a view is worked out, however fast the fleet changes.
const lookEvery = time.Second

// viewStream tells one caller when its view has changed. Not even its timing tells of a change that is hidden.
type viewStream struct {
	*server
	ctx      context.Context // The generated response interface passes none.
	exchange *exchange
	// view is as of revision, and told is the one that the watcher has.
	revision   store.Revision
	view, told string
}

func (s *server) WatchView(
	ctx context.Context, r routes.WatchViewRequestObject,
) (routes.WatchViewResponseObject, error) {
	w := &viewStream{server: s, ctx: ctx, exchange: exchangeOf(ctx), told: ptr.Deref(r.Params.LastEventID, "")}
	return w, w.look()
}

func (w *viewStream) VisitWatchViewResponse(out http.ResponseWriter) error {
	return w.sendEvents(out, w.exchange, w.run)
}

func (w *viewStream) run(send func([]byte) bool) (err error) {
	looks, keepAlives := time.NewTicker(lookEvery), time.NewTicker(keepAliveEvery)
	defer looks.Stop()
	defer keepAlives.Stop()
	for open := send([]byte(keepAlive)); open && err == nil; {
		if w.view != w.told {
			data, _ := json.Marshal(api.ViewChange{View: w.view}) // A string.
			w.told, open = w.view, send(fmt.Appendf(nil, "id: %s\ndata: %s\n\n", w.view, data))
			continue
		}
		select {
		case <-looks.C:
			if snapshot, beat := w.Current(); snapshot == nil || snapshot.Revision != w.revision ||
				snapshot.IsCurrent(beat) != w.exchange.age.Current {
				err = w.look()
			}
		case <-keepAlives.C:
			open, err = send([]byte(keepAlive)), w.identifyAgain(w.ctx, w.exchange)
			if err == nil {
				err = w.look()
			}
		case <-w.Draining:
			return nil
		case <-w.ctx.Done():
			return nil
		}
	}
	return err
}

// look works the view out like any whole-fleet answer: in turn, and once for all callers with the same rights.
func (w *viewStream) look() error {
	e := w.exchange
	e.snapshot, e.heartbeat = w.Current()
	w.setPresentAge(e)
	if e.snapshot == nil {
		return replica.ErrNotReady
	}
	defer func() { e.snapshot = nil }() // A watch outlives it by far.
	w.revision = e.snapshot.Revision
	ctx, cancel := context.WithTimeout(w.ctx, requestTimeout)
	defer cancel()
	body, err := w.produce(http.HandlerFunc(writeView), e.request.WithContext(ctx),
		routeTraits{steady: true, applications: shapesAnswer})
	if err == nil {
		w.view = body.body.String() // It is too short to be compressed.
	}
	return err
}

func writeView(w http.ResponseWriter, r *http.Request) {
	// To a caller who sees every cluster, the revision tells as much, and costs nothing.
	name := revisionOf(r.Context())
	if !exchangeOf(r.Context()).caller.SeesAll() {
		name = view(r.Context()).Digest()
	}
	if !exchangeOf(r.Context()).age.Current {
		name += "-old"
	}
	_, _ = io.WriteString(w, name)
}
