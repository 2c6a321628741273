// Package copies keeps the client-info data as a ConfigMap in chosen namespaces, for readers that have only namespace rights.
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

	"github.com/odf-topology/odf-topology/internal/kindwatch"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

const (
	// Name is the name of every copy.
	Name = "odf-topology-client-info"
	// pace bounds how often copies of up to 1 MiB are written while the fleet churns.
	pace = 250 * time.Millisecond
	// recheckEvery retries failures, and notices new settings and a new role.
	recheckEvery = time.Second
	writeTimeout = 10 * time.Second
)

// Options wires a Keeper.
type Options struct {
	Config *rest.Config
	Hub    *kindwatch.Client
	// Namespaces lists where copies belong.
	Namespaces func() []string
	// Fleet gives the snapshot to copy, or nil while this replica should not write.
	Fleet func() *aggregate.Fleet
}

// Keeper makes the copies, undoes edits to them, and removes those that are no longer listed.
type Keeper struct {
	Options
	client     corev1client.ConfigMapsGetter
	existing   *kindwatch.Watch[*corev1.ConfigMap]
	namespaces *kindwatch.Watch[namespace]
	wake       chan struct{}

	source  *aggregate.Fleet
	content content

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
	k.existing = kindwatch.New(options.Hub, kindwatch.Kind{Versions: []string{"v1"}, Resource: "configmaps", BuiltIn: true, Name: Name}, kindwatch.JSON[*corev1.ConfigMap], wake)
	k.namespaces = kindwatch.New(options.Hub, kindwatch.Kind{Versions: []string{"v1"}, Resource: "namespaces", BuiltIn: true}, kindwatch.JSON[namespace], wake)
	return k, nil
}

// Problem says why the copies are not whole and current, or is nil.
func (k *Keeper) Problem() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.problem
}

// Run returns when ctx ends.
func (k *Keeper) Run(ctx context.Context) {
	var watching sync.WaitGroup
	defer watching.Wait()
	watching.Go(func() { k.existing.Run(ctx) })
	watching.Go(func() { k.namespaces.Run(ctx) })
	for ctx.Err() == nil {
		err := k.reconcile(ctx)
		k.mu.Lock()
		if err != nil && k.problem == nil && ctx.Err() == nil {
			slog.Warn("The client-info copies are not whole and current", "error", err)
		}
		k.problem = err
		k.mu.Unlock()

		time.Sleep(pace)
		select {
		case <-ctx.Done():
		case <-k.wake:
		case <-time.After(recheckEvery - pace):
		}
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
	var problems []error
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
