// Package standin does, for a local fleet, the little that an addon needs of Open Cluster Management's
// controllers, the controller manager and the kubelet. It must not import the addon or the agent:
// it knows them only by what they put on the API servers.
package standin

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
)

// loop calls one function whenever anything that it follows changes, and again after a failure.
type loop struct {
	changed chan struct{}
	watches []watch
}

type watch interface {
	Run(context.Context)
	State() kindwatch.State
}

func newLoop() *loop { return &loop{changed: make(chan struct{}, 1)} }

func (l *loop) wake() {
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

func follow[T any](
	l *loop, server *apiserver.Server, resource schema.GroupVersionResource, namespace string,
) *kindwatch.Watch[T] {
	client, err := kindwatch.NewClient(server.Config)
	if err != nil {
		panic(err) // The server's own clients were made from the same configuration.
	}
	kind := kindwatch.Kind{
		Group: resource.Group, Versions: []string{resource.Version}, Resource: resource.Resource, Namespace: namespace,
		BuiltIn: true,
	}
	w := kindwatch.New(client, kind, kindwatch.JSON[T], func(kindwatch.Key) { l.wake() })
	l.watches = append(l.watches, w)
	return w
}

// start runs the loop until stop is called, and appends its failures to logFile.
func (l *loop) start(logFile string, step func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	for _, w := range l.watches {
		running.Go(func() { w.Run(ctx) })
	}
	running.Go(func() {
		// Leases expire with no event.
		const idle, retry = 30 * time.Second, 200 * time.Millisecond
		for wait := idle; ; {
			select {
			case <-ctx.Done():
				return
			case <-l.changed:
			case <-time.After(wait):
			}
			if slices.ContainsFunc(l.watches, func(w watch) bool { return !w.State().Current() }) {
				continue
			}
			wait = idle
			if err := step(ctx); err != nil {
				appendLine(logFile, err)
				wait = retry
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}

func appendLine(path string, err error) {
	if file, openErr := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600); openErr == nil {
		_, _ = fmt.Fprintln(file, time.Now().Format(time.TimeOnly), err)
		_ = file.Close()
	}
}
