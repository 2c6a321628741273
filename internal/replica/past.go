package replica

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	// maxLoaded bounds the past snapshots in memory. Each is a whole fleet.
	maxLoaded = 2
	// maxPinned bounds the snapshots that are kept for callers who are paging. Recent ones share nearly all their memory.
	maxPinned = 16
	// pinFor is how long a pinned snapshot is worth more than the memory that it may hold on to.
	pinFor = time.Minute
)

type past struct {
	loaded *lru.Cache[store.Revision, *Snapshot]
	pinned *lru.Cache[store.Revision, *Snapshot]
	// loading lets one past fleet be read at a time, however many are asked for.
	loading chan struct{}
}

func newPast() past {
	// lru.New fails only for a size below one.
	loaded, _ := lru.New[store.Revision, *Snapshot](maxLoaded)
	pinned, _ := lru.New[store.Revision, *Snapshot](maxPinned)
	return past{loaded, pinned, make(chan struct{}, 1)}
}

// Pin keeps a snapshot at hand for the next page of a list, even if the database goes down meanwhile.
func (r *Replica) Pin(snapshot *Snapshot) {
	if r.past.loaded.Contains(snapshot.Revision) {
		return
	}
	if known, _ := r.past.pinned.ContainsOrAdd(snapshot.Revision, snapshot); !known {
		revision := snapshot.Revision
		time.AfterFunc(pinFor, func() { r.past.pinned.Remove(revision) })
	}
}

// AtTime gives the snapshot that held at a time, or fails with store.ErrGone.
func (r *Replica) AtTime(ctx context.Context, at time.Time) (*Snapshot, error) {
	var revision store.Revision
	err := r.forCaller(ctx, func() (err error) {
		revision, err = r.store.RevisionAt(ctx, at)
		return err
	})
	if err != nil {
		return nil, err
	}
	return r.AtRevision(ctx, revision)
}

// AtRevision gives the snapshot of a revision, also of one that this replica has not reached, or fails with store.ErrGone.
func (r *Replica) AtRevision(ctx context.Context, revision store.Revision) (*Snapshot, error) {
	if current, _ := r.Current(); current != nil && current.Revision == revision {
		return current, nil
	}
	if snapshot, ok := r.past.pinned.Get(revision); ok {
		return snapshot, nil
	}
	if snapshot, ok := r.past.loaded.Get(revision); ok {
		return snapshot, nil
	}
	select {
	case r.past.loading <- struct{}{}:
		defer func() { <-r.past.loading }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if snapshot, ok := r.past.loaded.Get(revision); ok {
		return snapshot, nil
	}
	fleet, err := r.store.Load(ctx, revision)
	if err != nil {
		return nil, err
	}
	snapshot := &Snapshot{fleet, revision}
	r.past.loaded.Add(revision, snapshot)
	return snapshot, nil
}
