package client

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// UnknownAge is the age of what has none that is known. It is past any limit that a caller may test for.
const UnknownAge = time.Duration(math.MaxInt64)

// refreshEvery bounds how often a Cache lists, however fast the fleet changes.
const refreshEvery = 500 * time.Millisecond

// absentFor is how long a list shows that what it lacks does not exist.
const absentFor = time.Minute

// Cache keeps the fleet's storage and DR pairs in memory, and goes on answering while the service cannot be reached.
// It is a Runnable for a controller-runtime manager.
type Cache struct {
	client *Client
	lists  lists
	state  atomic.Pointer[cacheState]
	synced chan struct{}

	// mu keeps the calls to handlers in order.
	mu       sync.Mutex
	handlers []func(clusters []string)
}

type cacheState struct {
	// clusters is nil before the first list.
	clusters snapshot
	// unread names the clusters whose storage is not known.
	unread        []string
	hidesClusters bool
	collectedAt   time.Time
	err           error
}

// NewCache makes a Cache that is empty until Start has listed.
func NewCache(client *Client) *Cache {
	cache := &Cache{client: client, synced: make(chan struct{})}
	cache.state.Store(&cacheState{err: ErrNotSynced})
	return cache
}

// Cluster looks one up in memory. It fails with ErrNotSynced, with ErrNotFound if the cluster is proven absent, and
// else with ErrUnknown.
func (c *Cache) Cluster(name string) (Cluster, error) { return c.state.Load().cluster(name) }

func (s *cacheState) cluster(name string) (Cluster, error) {
	cluster, ok := s.clusters[name]
	switch {
	case s.clusters == nil:
		return Cluster{}, s.whyNotSynced()
	case len(s.clusters) == 0:
		return Cluster{}, fmt.Errorf("cluster %q: %w: the caller sees none, so it may lack rights", name, ErrUnknown)
	case !ok:
		return Cluster{}, fmt.Errorf("cluster %q: %w", name, s.absence())
	}
	return *cluster, nil
}

// absence is the error for what the lists lack. A caller may delete on ErrNotFound, so that needs proof.
func (s *cacheState) absence() error {
	switch {
	case s.hidesClusters:
		return fmt.Errorf("%w: the caller may not see every cluster", ErrUnknown)
	case time.Since(s.collectedAt) > absentFor:
		return fmt.Errorf("%w: the cache last matched the hub more than %v ago", ErrUnknown, absentFor)
	}
	return ErrNotFound
}

// ClientInfo looks up a key of MCO's odf-client-info, which is CLUSTER_NAME. It fails like Cluster.
func (c *Cache) ClientInfo(key string) (ClientInfoEntry, error) {
	state := c.state.Load()
	cluster, err := state.cluster(*clusterOfKey(key))
	if err != nil {
		return ClientInfoEntry{}, err
	}
	entry, ok := cluster.ClientInfo[key]
	switch {
	case ok:
		return entry, nil
	case len(state.unread) > 0:
		return entry, fmt.Errorf("client-info key %q: %w: the odf-info of %s has not been read, and may list it",
			key, ErrUnknown, state.unread[0])
	}
	return entry, fmt.Errorf("client-info key %q: %w", key, state.absence())
}

// Names lists the clusters, in order. It fails with ErrNotSynced.
func (c *Cache) Names() ([]string, error) {
	state := c.state.Load()
	if state.clusters == nil {
		return nil, state.whyNotSynced()
	}
	return state.clusters.names(), nil
}

func (s *cacheState) whyNotSynced() error {
	if errors.Is(s.err, ErrNotSynced) {
		return s.err
	}
	// The cause is only quoted, or a 404 would read as a cluster that does not exist.
	return fmt.Errorf("%w: %s", ErrNotSynced, s.err.Error())
}

// Age is the time since the answers were last known to match the hub, or UnknownAge. It grows both while the service
// is cut off from the hub and while the Cache is cut off from the service.
func (c *Cache) Age() time.Duration {
	collectedAt := c.state.Load().collectedAt
	if collectedAt.IsZero() {
		return UnknownAge
	}
	return max(time.Since(collectedAt), 0)
}

// Err says why the Cache is not following the service. It is nil while it is.
func (c *Cache) Err() error { return c.state.Load().err }

// OnChange calls handler with the clusters that are known, and from then on with those that were added, changed or
// removed. Look-ups already give the new answers. handler must not block or call OnChange: add the names to a queue.
func (c *Cache) OnChange(handler func(clusters []string)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.handlers = append(c.handlers, handler)
	if known := c.state.Load().clusters.names(); len(known) > 0 {
		handler(known)
	}
}

// WaitForSync waits for the first list.
func (c *Cache) WaitForSync(ctx context.Context) error {
	select {
	case <-c.synced:
	case <-ctx.Done():
	}
	if state := c.state.Load(); state.clusters == nil {
		return state.whyNotSynced()
	}
	return nil
}

// NeedLeaderElection has a manager run the Cache on a standby too.
func (*Cache) NeedLeaderElection() bool { return false }

// Start follows the service until ctx ends, and then returns nil. Call it once. After any failure, a 410 too, it
// begins again with a list.
func (c *Cache) Start(ctx context.Context) error {
	for failures := 1; ; failures++ {
		began := time.Now()
		err := c.listAndWatch(ctx)
		if time.Since(began) > silentFor {
			failures = 1
		}
		state := *c.state.Load()
		state.err = err
		c.state.Store(&state)
		if !sleep(ctx, backoff(failures, err)) {
			return nil
		}
	}
}

// listAndWatch lists again after each event, since an event is about a stored fact and an answer follows from many.
// It does so after each keep-alive too, which renews the age. It always ends with an error.
func (c *Cache) listAndWatch(ctx context.Context) error {
	if err := c.refresh(ctx); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer stop(nil)
	woken, revision := make(chan struct{}, 1), c.lists.clusters.Body.Revision
	watching.Add(1)
	go func() {
		defer watching.Done()
		stop(c.client.watch(ctx, revision, func() {
			select {
			case woken <- struct{}{}:
			default:
			}
		}))
	}()
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-woken:
		}
		if err := c.refresh(ctx); err != nil && ctx.Err() == nil {
			return err
		}
		sleep(ctx, refreshEvery)
	}
}

func (c *Cache) refresh(ctx context.Context) (err error) {
	if c.lists, err = c.lists.refreshed(ctx, c.client); err != nil {
		return err
	}
	next := &cacheState{
		clusters: c.lists.byCluster(), unread: c.lists.unread(), hidesClusters: c.lists.hidesClusters(),
		collectedAt: c.lists.collectedAt(),
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	old := c.state.Swap(next)
	if old.clusters == nil {
		close(c.synced)
	}
	changed := next.clusters.changedSince(old.clusters)
	if (len(old.unread) > 0) != (len(next.unread) > 0) || old.hidesClusters != next.hidesClusters {
		// Any cluster may have a key that goes from ErrUnknown to ErrNotFound, or back.
		changed = slices.Compact(slices.Sorted(slices.Values(append(changed, next.clusters.names()...))))
	}
	if len(changed) > 0 {
		for _, handler := range c.handlers {
			handler(changed)
		}
	}
	return nil
}
