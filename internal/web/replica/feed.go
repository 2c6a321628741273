package replica

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	// recentBytes of events are kept in memory, and up to as many again. A watcher that is further behind reads from
	// Postgres.
	recentBytes = 4 << 20
	// eventOverhead is what an event takes beside its facts.
	eventOverhead = 512
	// behindFor is how long a request waits for this replica to reach a revision that another gave out.
	behindFor = 3 * time.Second
	// maxCallerReads leaves connections to the collector and the follower, however many callers ask.
	maxCallerReads = 3
)

// catchUpBatch is how much such a watcher reads at a time.
var catchUpBatch = store.PageSize{Events: 500, Bytes: 256 << 10}

// ErrBehind means that a revision exists and this replica has not reached it.
var ErrBehind = errors.New("this replica has not reached that revision yet")

// Event is a change in the feed, shared by all watchers.
type Event struct {
	store.Event

	whole, withoutMessages struct {
		encode  sync.Once
		encoded []byte
	}
}

// Describe gives the event as the API shows it to a caller with this filter.
func Describe(event store.Event, filter store.Filter) api.Change {
	if hidesMessages(filter) {
		event.Before, event.After = inventory.WithoutMessages(event.Before), inventory.WithoutMessages(event.After)
	}
	fact := event.Fact()
	change := api.Change{
		Revision: event.Cursor.Revision.String(), Time: event.Time, Kind: fact.Kind(), Key: fact.Key(),
		Action: api.ActionModified, Summary: aggregate.Summarize(event.Change, event.Clusters),
		Clusters: append([]string{}, event.Clusters...), Before: factJSON(event.Before), After: factJSON(event.After),
	}
	if event.Before == nil {
		change.Action = api.ActionAdded
	} else if event.After == nil {
		change.Action = api.ActionRemoved
	}
	return change
}

func factJSON(fact inventory.Fact) *json.RawMessage {
	if fact == nil {
		return nil
	}
	encoded, _ := json.Marshal(fact) // It was stored as JSON.
	return new(json.RawMessage(encoded))
}

// hidesMessages is true for a caller who may not list the applications, which an upstream message may name.
func hidesMessages(filter store.Filter) bool { return filter.ExceptKind == api.FactKindApplication }

// Frame is the description as a server-sent event, encoded once for all watchers with the same rights.
func (e *Event) Frame(filter store.Filter) []byte {
	frame := &e.whole
	if hidesMessages(filter) {
		frame = &e.withoutMessages
	}
	frame.encode.Do(func() {
		data, _ := json.Marshal(Describe(e.Event, filter))
		frame.encoded = fmt.Appendf(nil, "id: %s\ndata: %s\n\n", e.Cursor, data)
	})
	return frame.encoded
}

// Passes applies a filter as the store does.
func (e *Event) Passes(filter store.Filter) bool {
	kind := e.Fact().Kind()
	return kind != filter.ExceptKind && (filter.Kind == "" || kind == filter.Kind) && (filter.Cluster == "" ||
		slices.Contains(e.Clusters, filter.Cluster))
}

// size counts the facts three times, since each frame holds them again.
func (e *Event) size() int { return 3*e.Bytes + eventOverhead }

func share(events []store.Event) []*Event {
	shared := make([]*Event, len(events))
	for i, event := range events {
		shared[i] = &Event{Event: event}
	}
	return shared
}

// feed is the last events. Its first element has no change, and only marks where it starts.
type feed struct {
	events []*Event
	bytes  int
}

func feedFrom(start store.Cursor) feed {
	return feed{events: []*Event{{Event: store.Event{Cursor: start}}}}
}

// with only appends or copies, so readers of the old feed are not disturbed.
func (f feed) with(events []store.Event) feed {
	for _, event := range share(events) {
		f.events, f.bytes = append(f.events, event), f.bytes+event.size()
	}
	if f.bytes <= 2*recentBytes {
		return f
	}
	lastDropped := 0
	for f.bytes > recentBytes {
		lastDropped++
		f.bytes -= f.events[lastDropped].size()
	}
	f.events = append(feedFrom(f.events[lastDropped].Cursor).events, f.events[lastDropped+1:]...)
	return f
}

// after gives the remembered events after a cursor, if it is among them.
func (f feed) after(cursor store.Cursor) ([]*Event, bool) {
	at, found := slices.BinarySearchFunc(f.events, cursor, func(event *Event, cursor store.Cursor) int {
		return cmp.Or(cmp.Compare(event.Cursor.Revision.Number, cursor.Revision.Number),
			cmp.Compare(event.Cursor.Position, cursor.Position))
	})
	if !found || f.events[at].Cursor != cursor {
		return nil, false
	}
	return f.events[at+1:], true
}

// Reach returns a snapshot at or after the cursor. It fails with store.ErrGone only if the database lacks the cursor's
// revision.
func (r *Replica) Reach(ctx context.Context, cursor store.Cursor) (*Snapshot, error) {
	now := r.present.Load()
	if now.snapshot == nil {
		return nil, ErrNotReady
	}
	if cursor == (store.Cursor{}) || cursor.Revision == now.snapshot.Revision {
		return now.snapshot, nil
	}
	_, remembered := now.recent.after(cursor)
	if remembered && r.Problem() != nil {
		return now.snapshot, nil
	}
	if err := r.forCaller(ctx, func() error { return r.store.Check(ctx, cursor.Revision) }); err != nil {
		return nil, err
	}
	patience := time.NewTimer(behindFor)
	defer patience.Stop()
	for ; now.snapshot.Revision.Number < cursor.Revision.Number; now = r.present.Load() {
		r.Wake()
		select {
		case <-now.superseded:
		case <-patience.C:
			return nil, ErrBehind
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return now.snapshot, nil
}

// Next gives the next events after a cursor, unfiltered. If there are none, there may be once the channel is closed.
func (r *Replica) Next(ctx context.Context, cursor store.Cursor) ([]*Event, <-chan struct{}, error) {
	now := r.present.Load()
	if events, ok := now.recent.after(cursor); ok {
		return events, now.superseded, nil
	}
	stored, _, err := r.Changes(ctx, store.Span{After: cursor, Through: now.snapshot.Revision}, store.Filter{},
		catchUpBatch)
	return share(stored), now.superseded, err
}

// Changes reads a span from the database. It fails with ErrBehind, not store.ErrGone, if only the span's end is
// unknown: that is a snapshot from before a restore, and the caller's own place is still good.
func (r *Replica) Changes(
	ctx context.Context, span store.Span, filter store.Filter, size store.PageSize,
) (events []store.Event, more bool, err error) {
	err = r.forCaller(ctx, func() (err error) {
		events, more, err = r.store.Changes(ctx, span, filter, size)
		if !errors.Is(err, store.ErrGone) {
			return err
		}
		if span.After != (store.Cursor{}) {
			if err := r.store.Check(ctx, span.After.Revision); err != nil {
				return err
			}
		}
		return ErrBehind
	})
	return events, more, err
}

// CountChanges counts a span's events in the database.
func (r *Replica) CountChanges(ctx context.Context, span store.Span, filter store.Filter) (count int64, err error) {
	err = r.forCaller(ctx, func() (err error) {
		count, err = r.store.CountChanges(ctx, span, filter)
		return err
	})
	return count, err
}

func (r *Replica) forCaller(ctx context.Context, read func() error) error {
	if err := r.callerReads.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.callerReads.Release(1)
	return read()
}
