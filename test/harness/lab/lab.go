// Package lab runs the real Ramen on a local fleet: its hub operator, and a dr-cluster operator on each of two
// clusters. Stand-ins play what surrounds it. Our agents and `hub serve` run beside them.
// It must not import Ramen's modules, nor the packages that our programs are made of.
package lab

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/recording"
)

// Options choose the fleet. The zero value is Regional-DR as ODF sets it up, with quick views.
type Options struct {
	// Metro puts both clusters on one external Ceph.
	Metro bool
	// NoFenceAnnotations leaves the storage's details off the DRClusters.
	NoFenceAnnotations bool
	// FenceClass gives each cluster a NetworkFenceClass.
	FenceClass bool
	// ConsistencyGroups gives each cluster a VolumeGroupReplicationClass.
	ConsistencyGroups bool
	// CephFS gives each cluster FileClass, whose volumes VolSync copies.
	CephFS bool
	// NoMaintenanceMode makes the VolumeReplicationClasses ask for none.
	NoMaintenanceMode bool
	// OtherS3 makes the S3 stores another vendor's, which no object on a cluster tells of.
	OtherS3 bool
	// ViewInterval is how often a ManagedClusterView is refreshed. ACM's is 30 seconds, which makes a run slow.
	ViewInterval time.Duration
}

// Lab is a hub with two clusters in one DRPolicy, and an application whose story is told.
type Lab struct {
	Options
	Release    Release
	East, West *Site

	t       *testing.T
	hub     atomic.Pointer[Hub]
	app     atomic.Pointer[Application]
	volumes volumes
}

// Start returns once Ramen has validated the policy and found its peer classes. The lab ends with the test.
func Start(t *testing.T, options Options) *Lab {
	t.Helper()
	release, err := FindRelease()
	require.NoError(t, err)
	l := &Lab{Options: options, Release: release, t: t}
	l.East, l.West = l.newSite(recording.East, "192.0.2.0/24"), l.newSite(recording.West, "198.51.100.0/24")
	l.East.peer, l.West.peer = l.West, l.East

	hub := l.startHub()
	l.hub.Store(hub)
	var joining errgroup.Group
	for _, site := range l.sites() {
		joining.Go(func() error { return site.join(t.Context(), hub) })
	}
	require.NoError(t, joining.Wait())
	for _, site := range l.sites() {
		l.repeat(site.Server, site.reconcile)
	}
	require.NoError(t, hub.Apply(t.Context(), l.pairing()))
	l.Await("the policy's peer classes", func() bool { return len(hub.PeerClasses()) == len(l.storageClasses()) })
	return l
}

// Hub returns the active hub.
func (l *Lab) Hub() *Hub { return l.hub.Load() }

func (l *Lab) sites() []*Site { return []*Site{l.East, l.West} }

const (
	// patience covers Ramen's longest backoff.
	patience = 6 * time.Minute
	tick     = 500 * time.Millisecond
)

// Await fails the test if a condition does not come true.
func (l *Lab) Await(what string, done func() bool) {
	l.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(tick) {
		if time.Now().After(deadline) {
			l.t.Fatalf("waited in vain for %s", what)
		}
	}
}

// repeat calls a step on every tick until the test ends. A failure is only logged, as a controller would try again.
func (l *Lab) repeat(server *apiserver.Server, step func(context.Context) error) {
	ctx, log := l.t.Context(), filepath.Join(filepath.Dir(server.Kubeconfig), "stand-ins.log")
	file, err := os.OpenFile(log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	require.NoError(l.t, err)
	var running sync.WaitGroup
	l.t.Cleanup(running.Wait)
	running.Go(func() {
		defer file.Close()
		for ; ctx.Err() == nil; time.Sleep(tick) {
			if err := step(ctx); err != nil {
				_, _ = fmt.Fprintln(file, time.Now().Format(time.TimeOnly), err)
			}
		}
	})
}

func (l *Lab) startFleet() *fleet.Fleet {
	f, err := fleet.Start(l.t.Context())
	require.NoError(l.t, err)
	l.t.Cleanup(func() {
		if l.t.Failed() {
			l.t.Log(f.Logs())
		}
		f.Close()
	})
	return f
}
