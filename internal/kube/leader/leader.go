// Package leader lets one of a program's replicas work at a time, with client-go's leader election on a Lease.
// It imports nothing else of this project.
package leader

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	coordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

const (
	releaseTimeout = 5 * time.Second
	// lookEvery paces a look at memory, not at the server.
	lookEvery = 100 * time.Millisecond
)

// ErrLost means that the Lease could not be renewed in time, or that another replica has taken it.
var ErrLost = errors.New("lost the leader lease")

// Election is one replica's bid for a Lease. It runs once.
type Election struct {
	lock    *resourcelock.LeaseLock
	elector *leaderelection.LeaderElector
	// won gets a context that ends when the Lease can no longer be renewed.
	won chan context.Context
}

// New prepares an election for a Lease that lasts for the given time without a renewal. It makes no request.
func New(config *rest.Config, namespace, name string, duration time.Duration) (*Election, error) {
	if duration < time.Second {
		return nil, fmt.Errorf("a leader lease must last for at least 1s, not %s", duration)
	}
	config = rest.CopyConfig(config)
	config.Timeout = duration / 3 // One request that hangs must leave time for another.
	client, err := coordinationv1.NewForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("create a client for Leases: %w", err)
	}
	host, _ := os.Hostname()
	e := &Election{
		lock: &resourcelock.LeaseLock{
			LeaseMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Client: client,
			LockConfig: resourcelock.ResourceLockConfig{Identity: host + "_" + rand.Text()},
		},
		won: make(chan context.Context, 1),
	}
	e.elector, err = leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock: e.lock, LeaseDuration: duration, RenewDeadline: duration * 2 / 3, RetryPeriod: duration / 12,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(ctx context.Context) { e.won <- ctx },
			OnStoppedLeading: func() {},
		},
	})
	return e, err
}

// Leading reports whether this replica was the holder when it last saw the Lease.
func (e *Election) Leading() bool { return e.elector.IsLeader() }

// Ready returns an error until the Lease has been seen with a holder, which may be this replica.
func (e *Election) Ready() error {
	if e.elector.GetLeader() == "" {
		return fmt.Errorf("still trying to take Lease %s; the log says why", e.lock.Describe())
	}
	return nil
}

// Run waits for the Lease, and then holds it while work runs. It returns work's error, or ErrLost.
func (e *Election) Run(ctx context.Context, work func(context.Context) error) error {
	// The elector's own ReleaseOnCancel would let another replica begin before work has ended.
	defer e.release(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	defer running.Wait()
	electing, stopElecting := context.WithCancel(context.WithoutCancel(ctx))
	defer stopElecting()
	running.Go(func() { e.elector.Run(electing) })

	var renewing context.Context
	select {
	case renewing = <-e.won:
	case <-ctx.Done():
		return nil
	}
	working, stopWorking := context.WithCancelCause(ctx)
	defer stopWorking(nil)
	running.Go(func() {
		// The elector goes on trying until its deadline, even after it has seen another holder.
		deposed := func(context.Context) (bool, error) { return !e.Leading(), nil }
		_ = wait.PollUntilContextCancel(renewing, lookEvery, false, deposed) // Either end stops the work.
		stopWorking(ErrLost)
	})
	err := work(working)
	if errors.Is(context.Cause(working), ErrLost) {
		return ErrLost
	}
	return err
}

// release spares the next leader the wait for the Lease to run out.
func (e *Election) release(ctx context.Context) {
	if !e.Leading() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, releaseTimeout)
	defer cancel()
	record, _, err := e.lock.Get(ctx)
	if err == nil && record.HolderIdentity == e.lock.Identity() {
		record.HolderIdentity = ""
		err = e.lock.Update(ctx, *record)
	}
	if err != nil {
		slog.Warn("Cannot release the leader lease; it will run out", "error", err)
	}
}
