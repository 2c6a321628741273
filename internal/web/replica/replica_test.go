//go:build integration

package replica

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
	"github.com/odf-topology/odf-topology/test/harness/database"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// fixture is a replica that advances only when the test says so.
type fixture struct {
	*Replica
	t     *testing.T
	url   string
	lease *store.Lease
}

func setup(t *testing.T, server *database.Server) *fixture {
	f := &fixture{t: t, url: server.NewDatabase(t)}
	s, err := store.Open(f.url)
	require.NoError(t, err)
	t.Cleanup(s.Close)
	require.NoError(t, s.Migrate(t.Context()))
	f.Replica = New(s, func(string) error { return nil })
	f.acquire()
	return f
}

func (f *fixture) acquire() {
	var err error
	f.lease, err = f.store.Acquire(f.t.Context(), store.Bid{Holder: "test", HubUID: "hub"})
	require.NoError(f.t, err)
}

// write stores one cluster with this label.
func (f *fixture) write(label string) store.Revision {
	stored, _ := f.lease.Stored()
	cluster := &inventory.Cluster{Name: "a", Labels: map[string]string{"label": label}}
	require.NoError(f.t, f.lease.Write(f.t.Context(), inventory.Diff(stored.Facts(), []inventory.Fact{cluster}), nil))
	head, err := f.store.Head(f.t.Context())
	require.NoError(f.t, err)
	return head.Revision
}

func (f *fixture) follow(label string) store.Revision {
	revision := f.write(label)
	require.NoError(f.t, f.advance(f.t.Context()))
	return revision
}

func TestReplica(t *testing.T) {
	server := database.New(t)

	t.Run("a snapshot from before a restore does not make a good cursor gone", func(t *testing.T) {
		f := setup(t, server)
		good := f.write("kept")
		restore := server.Dump(t, f.url)
		lost := f.follow("lost")
		restore()

		_, _, err := f.Next(t.Context(), good.End())
		require.ErrorIs(t, err, ErrBehind)
		_, err = f.Reach(t.Context(), store.Cursor{Revision: lost})
		require.NoError(t, err, "the replica does not know of the restore yet")

		f.acquire()
		reused := f.follow("new")
		require.Equal(t, lost.Number, reused.Number)
		_, _, err = f.Next(t.Context(), lost.End())
		require.ErrorIs(t, err, store.ErrGone)
		events, _, err := f.Next(t.Context(), good.End())
		require.NoError(t, err)
		require.Len(t, events, 1)
		require.Equal(t, reused.End(), events[0].Cursor)
	})

	t.Run("the feed and the pins are bounded by bytes, and a watcher behind them misses nothing", func(t *testing.T) {
		f := setup(t, server)
		first := f.follow("first")
		pinned, _ := f.Current()
		f.Pin(pinned)
		f.follow("second")
		require.Same(t, pinned, f.past.get(first))

		var last store.Revision
		for i := range 30 {
			last = f.follow(fmt.Sprint(i, strings.Repeat("x", 344_000)))
			held := 0
			for _, event := range f.present.Load().recent.events[1:] {
				held += len(event.Frame(store.Filter{}))
			}
			require.LessOrEqual(t, held, recentBytes)
		}
		require.Nil(t, f.past.get(first))

		seen := 0
		for cursor := first.End(); cursor != last.End(); seen++ {
			events, _, err := f.Next(t.Context(), cursor)
			require.NoError(t, err)
			require.Less(t, len(events), 10)
			require.Equal(t, cursor.Revision.Number+1, events[0].Cursor.Revision.Number)
			cursor = events[0].Cursor
		}
		require.Equal(t, 31, seen)
	})

	t.Run("a pin expires", func(t *testing.T) {
		f := setup(t, server)
		revision := f.follow("first")
		snapshot, _ := f.Current()
		f.Pin(snapshot)
		f.past.expire(time.Now())
		require.NotNil(t, f.past.get(revision))
		f.past.expire(time.Now().Add(2 * pinFor))
		require.Nil(t, f.past.get(revision))
	})
}

func TestPastFleetsAreBoundedByBytes(t *testing.T) {
	p := newPast()
	add := func(number int64, bytes int) store.Revision {
		fleet := inventory.NewFleet(&inventory.Cluster{Name: "a", ID: strings.Repeat("x", bytes)})
		p.add(&Snapshot{fleet, store.Revision{Number: number}})
		return store.Revision{Number: number}
	}
	used, unused := add(1, loadedBytes/5), add(2, loadedBytes/5)
	require.NotNil(t, p.get(used))
	add(3, loadedBytes/5)
	require.Nil(t, p.get(unused))
	require.NotNil(t, p.get(used))

	require.NotNil(t, p.get(add(4, loadedBytes)))
	require.Nil(t, p.get(used))
	require.Nil(t, p.get(store.Revision{Number: 3}))
}
