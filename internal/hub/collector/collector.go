// Package collector watches the hub and writes what changes to the store. Every replica runs a Collector,
// and the one that holds the lease collects. It must not import the HTTP layer.
package collector

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	bidEvery     = 500 * time.Millisecond
	probeTimeout = 4 * time.Second
	// standbyProbeEvery is how often a standby asks the hub while another replica holds the lease. It must notice an
	// outage before that replica yields, or it would give no head start.
	standbyProbeEvery = 5 * time.Second
	// headStart lets the leader of before an outage keep the lease, and with it each cluster's share of the history.
	headStart = 3 * time.Second
)

var kubeSystem = kindwatch.Kind{Versions: []string{"v1"}, Resource: "namespaces", BuiltIn: true, Name: "kube-system"}

// ErrHubUnreachable means that the hub's API server does not answer, or refuses us.
var ErrHubUnreachable = errors.New("cannot reach the hub")

// Settings may change while the collector runs.
type Settings struct {
	MCO facts.MCOSettings
	// History is nil until the settings are known, and nothing is pruned meanwhile.
	History *HistorySettings
}

// HistorySettings are the limits that the flags and the settings ConfigMap ask for.
type HistorySettings struct{ Flags, ConfigMap store.HistoryLimits }

// Options wires a Collector.
type Options struct {
	Hub   *kindwatch.Client
	Store *store.Store
	// Adopt takes over a database that belongs to another hub, once.
	Adopt    bool
	Settings func() Settings
	// LastKnown gives the replica's snapshot, or nil. After a wipe it is all that is left of a dead site whose report
	// is gone too.
	LastKnown func() (*inventory.Fleet, store.Revision)
	// Probed is told the hub's UID, or an empty one if it did not answer. Owns is called when the database is found to
	// be that hub's.
	Probed func(hubUID string)
	Owns   func()
	// Wrote is called after each revision and heartbeat.
	Wrote func()
}

// Status is what a Collector says of itself.
type Status struct {
	Collecting bool
	// Listing is true from taking the lease until the watches have first synced.
	Listing bool
	// Problem is why it cannot collect, or is not synced with the hub.
	Problem error
}

// Collector bids for the lease, and collects while it holds it.
type Collector struct {
	Options
	holder    string
	following *following
	// hubWasAway is true after a failed probe, and hubBackAt is when the last outage ended.
	hubWasAway bool
	hubBackAt  time.Time
	// outbid is the last bid, if it found the lease held.
	outbid struct {
		hubUID string
		at     time.Time
	}

	mu     sync.Mutex
	status Status
}

// New makes a Collector with an identity of its own.
func New(options Options) *Collector {
	host, _ := os.Hostname()
	return &Collector{Options: options, holder: host + "-" + rand.Text()}
}

// Status is the collector's present state.
func (c *Collector) Status() Status {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.status
}

func (c *Collector) report(status Status) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if status.Problem != nil && c.status.Problem == nil {
		slog.Warn("Not synced with the hub", "error", status.Problem)
	}
	if status.Collecting != c.status.Collecting {
		slog.Info("The collector's role changed", "collecting", status.Collecting)
	}
	c.status = status
}

// Run returns when ctx ends.
func (c *Collector) Run(ctx context.Context) {
	defer c.unfollow()
	for {
		err := c.bidAndCollect(ctx)
		if ctx.Err() != nil {
			return
		}
		if errors.Is(err, store.ErrLeaseHeld) || errors.Is(err, store.ErrLeaseLost) {
			err = nil
		}
		c.report(Status{Problem: err})
		select {
		case <-ctx.Done():
		case <-time.After(bidEvery):
		}
	}
}

func (c *Collector) bidAndCollect(ctx context.Context) error {
	if time.Since(c.outbid.at) < standbyProbeEvery && c.Store.IsLeased(ctx, c.outbid.hubUID) {
		c.standBy(ctx, c.outbid.hubUID)
		return nil
	}
	c.outbid.at = time.Time{}
	hubUID, err := c.Probe(ctx)
	if err != nil {
		c.hubWasAway = true
		return err
	}
	if c.hubWasAway {
		c.hubWasAway, c.hubBackAt = false, time.Now()
	}
	if time.Since(c.hubBackAt) < headStart {
		return nil
	}
	bid := store.Bid{Holder: c.holder, HubUID: hubUID, Adopt: c.Adopt}
	bid.Known, bid.KnownAt = c.LastKnown()
	lease, err := c.Store.Acquire(ctx, bid)
	if errors.Is(err, store.ErrOtherHub) {
		c.unfollow()
	}
	if err == nil || errors.Is(err, store.ErrLeaseHeld) {
		// Otherwise two hubs that were both started with the flag would take the database from each other for ever.
		c.Adopt = false
		c.Owns()
	}
	if errors.Is(err, store.ErrLeaseHeld) {
		c.outbid.hubUID, c.outbid.at = hubUID, time.Now()
	}
	if err != nil {
		return err
	}
	defer func() { _ = lease.Release(context.WithoutCancel(ctx)) }() // If that fails, the lease runs out.
	if c.follow(ctx, hubUID) {
		c.following.catchUp()
	}
	return newLeader(c, lease, hubUID).run(ctx)
}

func (c *Collector) lastFleet() *inventory.Fleet {
	fleet, _ := c.LastKnown()
	return fleet
}

// Probe shows that the hub answers, and says which hub it is.
func (c *Collector) Probe(ctx context.Context) (hubUID string, err error) {
	defer func() { c.Probed(hubUID) }()
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	var namespace struct{ Metadata struct{ UID string } }
	if err := c.Hub.Get(ctx, kubeSystem, &namespace); err != nil {
		return "", fmt.Errorf("%w: get namespace kube-system: %w", ErrHubUnreachable, err)
	}
	return namespace.Metadata.UID, nil
}
