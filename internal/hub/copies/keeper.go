// Package copies keeps the client-info data as a ConfigMap in chosen namespaces, for readers that have only namespace
// rights.
// It never touches MCO's own ConfigMap, and must not import the store or the HTTP layer.
package copies

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

const (
	// Name is the name of every copy.
	Name = "odf-topology-client-info"
	// pace bounds how often copies of up to 1 MiB are written while the fleet churns.
	pace = 250 * time.Millisecond
	// recheckEvery retries failures, and notices new settings and a new role.
	recheckEvery = time.Second
	// sweepEvery is how often removing the leftovers is tried again.
	sweepEvery   = 5 * time.Second
	writeTimeout = 10 * time.Second
)

// Options wires a Keeper.
type Options struct {
	Config *rest.Config
	Hub    *kindwatch.Client
	// Enabled is the feature gate. Without it, the Keeper only removes what is left.
	Enabled bool
	// Installed is true for the hub's own service, and false for one that is run beside it.
	Installed bool
	Record    Record
	// Namespaces lists where copies belong.
	Namespaces func() []string
	// Fleet gives the snapshot to copy, or nil while this replica should not write.
	Fleet func() *inventory.Fleet
}

// Record remembers where copies may be, for a later start that cannot list them.
type Record interface {
	CopyNamespaces(context.Context) ([]string, error)
	SetCopyNamespaces(context.Context, []string) error
}

// Keeper makes the copies, undoes edits to them, and removes those that are no longer listed.
type Keeper struct {
	Options
	client     corev1client.ConfigMapsGetter
	existing   *kindwatch.Watch[*corev1.ConfigMap]
	namespaces *kindwatch.Watch[namespace]
	wake       chan struct{}

	source  *inventory.Fleet
	content content
	// recorded is what this process last put into the Record.
	recorded []string

	mu      sync.Mutex
	problem error
}

type namespace struct {
	Status struct{ Phase corev1.NamespacePhase }
}

// New makes no request.
func New(options Options) (*Keeper, error) {
	client, err := corev1client.NewForConfig(options.Config)
	if err != nil {
		return nil, fmt.Errorf("prepare the copies: %w", err)
	}
	k := &Keeper{Options: options, client: client, wake: make(chan struct{}, 1)}
	wake := func(kindwatch.Key) {
		select {
		case k.wake <- struct{}{}:
		default:
		}
	}
	k.existing = kindwatch.New(options.Hub, kindwatch.Kind{
		Versions: []string{"v1"}, Resource: "configmaps", BuiltIn: true, Name: Name,
	}, kindwatch.JSON[*corev1.ConfigMap], wake)
	k.namespaces = kindwatch.New(options.Hub, kindwatch.Kind{
		Versions: []string{"v1"}, Resource: "namespaces", BuiltIn: true,
	}, kindwatch.JSON[namespace], wake)
	return k, nil
}

// Problem says why the copies are not whole and current, or is nil.
func (k *Keeper) Problem() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.problem
}

func (k *Keeper) report(ctx context.Context, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err != nil && k.problem == nil && ctx.Err() == nil {
		slog.Warn("The client-info copies are not as they should be", "error", err)
	}
	k.problem = err
}

// Run returns when ctx ends or, with the feature off, when no copy is left.
func (k *Keeper) Run(ctx context.Context) {
	if !k.Enabled {
		k.sweep(ctx)
		return
	}
	var watching sync.WaitGroup
	defer watching.Wait()
	watching.Go(func() { k.existing.Run(ctx) })
	watching.Go(func() { k.namespaces.Run(ctx) })
	for ctx.Err() == nil {
		k.report(ctx, k.reconcile(ctx))
		time.Sleep(pace)
		select {
		case <-ctx.Done():
		case <-k.wake:
		case <-time.After(recheckEvery - pace):
		}
	}
}

func (k *Keeper) sweep(ctx context.Context) {
	for delay := pace; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(delay):
		}
		if k.Fleet() == nil {
			k.report(ctx, nil)
			continue
		}
		err := k.removeLeftovers(ctx)
		k.report(ctx, err)
		if err == nil {
			return
		}
		delay = sweepEvery
	}
}

func (k *Keeper) reconcile(ctx context.Context) error {
	fleet := k.Fleet()
	if fleet == nil {
		return nil
	}
	if existing, namespaces := k.existing.State(), k.namespaces.State(); !existing.Current() || !namespaces.Current() {
		return errors.Join(existing.Err, namespaces.Err)
	}
	listed := k.Namespaces()
	problems := []error{k.record(ctx, listed)}
	if len(listed) > 0 {
		if fleet != k.source {
			k.source, k.content = fleet, k.content.next(fleet)
		}
		problems = append(problems, k.content.problem)
	}
	for _, name := range listed {
		if found, ok := k.namespaces.Get("", name); ok && found.Status.Phase != corev1.NamespaceTerminating {
			problems = append(problems, k.keep(ctx, name))
		}
	}
	for _, existing := range k.existing.List() {
		if isOurs(existing) && !slices.Contains(listed, existing.Namespace) {
			problems = append(problems, k.remove(ctx, existing))
		}
	}
	return errors.Join(problems...)
}

// record notes where copies are, or are about to be.
func (k *Keeper) record(ctx context.Context, listed []string) error {
	namespaces := slices.Clone(listed)
	for _, existing := range k.existing.List() {
		if isOurs(existing) {
			namespaces = append(namespaces, existing.Namespace)
		}
	}
	slices.Sort(namespaces)
	namespaces = slices.Compact(namespaces)
	if slices.Equal(namespaces, k.recorded) {
		return nil
	}
	if err := k.Record.SetCopyNamespaces(ctx, namespaces); err != nil {
		return err
	}
	k.recorded = namespaces
	return nil
}
