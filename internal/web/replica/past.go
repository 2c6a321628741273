package replica

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/bytecache"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	// loadedBytes bounds the past fleets in memory. The last one that was asked for stays, whatever its size.
	loadedBytes = 32 << 20
	// pinnedBytes bounds how far a snapshot that is kept for paging may differ from the present, which shares the rest.
	pinnedBytes = 16 << 20
	// bytesCopiedPerChange is about what a change copies of the snapshot's trees.
	bytesCopiedPerChange = 4 << 10
	// bytesKeptPerFact is about what a part keeps of its answers.
	bytesKeptPerFact = 1 << 10
	// pinFor is how long a pinned snapshot is worth the memory that it holds on to.
	pinFor = time.Minute
)

// past keeps snapshots other than the present one.
type past struct {
	// loading lets one past fleet be read at a time, however many are asked for.
	loading chan struct{}
	loaded  *bytecache.Cache[store.Revision, *Snapshot]

	mu     sync.Mutex
	pinned map[store.Revision]*pinnedSnapshot
}

type pinnedSnapshot struct {
	*Snapshot
	expires time.Time
	// unshared estimates the bytes that only this pin keeps alive.
	unshared int
}

func newPast() *past {
	return &past{
		loading: make(chan struct{}, 1), loaded: bytecache.New[store.Revision, *Snapshot](loadedBytes),
		pinned: map[store.Revision]*pinnedSnapshot{},
	}
}

func (p *past) get(revision store.Revision) *Snapshot {
	p.mu.Lock()
	defer p.mu.Unlock()
	if pin := p.pinned[revision]; pin != nil {
		return pin.Snapshot
	}
	snapshot, _ := p.loaded.Get(revision)
	return snapshot
}

func (p *past) add(snapshot *Snapshot) {
	// A fleet takes about twice its facts' size, with its indexes.
	bytes := 2 * store.SizeOfFacts(snapshot.Fleet.Facts()...)
	p.loaded.Put(snapshot.Revision, snapshot, min(bytes, loadedBytes))
}

// diverge notes that the present has moved away from every pinned snapshot.
func (p *past) diverge(bytes int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for revision, pin := range p.pinned {
		pin.unshared += bytes
		if pin.unshared > pinnedBytes {
			delete(p.pinned, revision)
		}
	}
}

func (p *past) expire(now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.pinned, func(_ store.Revision, pin *pinnedSnapshot) bool { return now.After(pin.expires) })
}

// Pin keeps the present snapshot at hand for the next page of a list, even if the database goes down meanwhile.
// An earlier one is read again if it is needed.
func (r *Replica) Pin(snapshot *Snapshot) {
	r.past.mu.Lock()
	defer r.past.mu.Unlock()
	if current, _ := r.Current(); snapshot == current {
		r.past.pinned[snapshot.Revision] = &pinnedSnapshot{Snapshot: snapshot, expires: time.Now().Add(pinFor)}
	}
}

// RevisionAt gives the revision that held at a time, or fails with store.ErrGone.
func (r *Replica) RevisionAt(ctx context.Context, at time.Time) (revision store.Revision, err error) {
	err = r.forCaller(ctx, func() (err error) {
		revision, err = r.store.RevisionAt(ctx, at)
		return err
	})
	return revision, err
}

// GapAt gives the start of the stored gap that a time lies in, or nil.
func (r *Replica) GapAt(ctx context.Context, at time.Time) (start *time.Time, err error) {
	err = r.forCaller(ctx, func() (err error) {
		start, err = r.store.GapAt(ctx, at)
		return err
	})
	return start, err
}

// Gaps is the store's.
func (r *Replica) Gaps(ctx context.Context, span store.Span, since, until *time.Time) (gaps []api.Gap, err error) {
	err = r.forCaller(ctx, func() (err error) {
		gaps, err = r.store.Gaps(ctx, span, since, until)
		return err
	})
	return gaps, err
}

// AtRevision gives the snapshot of a revision, also of one that this replica has not reached, or fails with
// store.ErrGone.
func (r *Replica) AtRevision(ctx context.Context, revision store.Revision) (*Snapshot, error) {
	current, _ := r.Current()
	if current != nil && current.Revision == revision {
		return current, nil
	}
	if snapshot := r.past.get(revision); snapshot != nil {
		return snapshot, nil
	}
	select {
	case r.past.loading <- struct{}{}:
		defer func() { <-r.past.loading }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if snapshot := r.past.get(revision); snapshot != nil {
		return snapshot, nil
	}
	var like *inventory.Fleet
	if current != nil {
		like = current.Fleet
	}
	fleet, err := r.store.Load(ctx, revision, like)
	if err != nil {
		return nil, err
	}
	snapshot := &Snapshot{fleet, revision}
	r.past.add(snapshot)
	return snapshot, nil
}
