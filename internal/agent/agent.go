// Package agent keeps a managed cluster's odf-info, its ClusterClaim and its StorageReport on the hub.
// It must not import the hub's packages, or client-go's typed clients, which would double its memory.
package agent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"

	"github.com/odf-topology/odf-topology/internal/agent/spoke"
	"github.com/odf-topology/odf-topology/internal/kube/cli"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/internal/kube/settings"
)

const (
	// DefaultLeaseInterval allows four missed renewals before the klusterlet calls the addon unavailable.
	DefaultLeaseInterval = time.Minute

	// settleTime gathers a burst of events into one pass.
	settleTime   = 100 * time.Millisecond
	firstRetry   = 200 * time.Millisecond
	lastRetry    = 15 * time.Second
	writeTimeout = 30 * time.Second
)

// Options are fixed for the life of an agent.
type Options struct {
	Cluster       *rest.Config
	ClusterName   string
	HubKubeconfig string
	// HubCABundle names a file of further authorities to trust on the way to the hub, such as a proxy's.
	HubCABundle string
	// Namespace holds the lease, the Events and the settings ConfigMap. Without one the agent has none of them.
	Namespace string
	// Addon tells the hub to judge the report's age by the addon's health.
	Addon         bool
	LeaseInterval time.Duration
	// ReportsProtection adds the PVCs, and the services that a failover needs.
	ReportsProtection bool
	Settings          Settings
}

func (o Options) validate() error {
	switch {
	case o.ClusterName == "" || o.HubKubeconfig == "":
		return errors.New("--cluster-name and --hub-kubeconfig are required")
	case o.Addon && o.Namespace == "":
		return errors.New("--addon needs --namespace, for its lease")
	case o.LeaseInterval <= 0:
		return errors.New("--lease-interval must be positive")
	case o.Namespace != "":
		return errors.Join(checkName("--cluster-name", o.ClusterName), checkName("--namespace", o.Namespace))
	default:
		return checkName("--cluster-name", o.ClusterName)
	}
}

// pass is the queue's only item: every change leads to the same pass over the whole cluster.
type pass struct{}

// Agent is one cluster's agent.
type Agent struct {
	options   Options
	queue     workqueue.TypedRateLimitingInterface[pass]
	watches   *kindwatch.Client
	cache     *spoke.Cache
	settings  *settings.Live[Settings]
	synced    atomic.Bool
	telemetry *telemetry

	// Only the worker uses the rest.
	writer   *writer
	reporter *reporter
	lease    *lease
	fsids    fsids
	outage   outage
}

// New checks the options and makes no request.
func New(options Options) (*Agent, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	watches, writes, err := connect(options.Cluster)
	if err != nil {
		return nil, fmt.Errorf("use the cluster's kubeconfig: %w", err)
	}
	a := &Agent{
		options: options,
		watches: watches,
		writer:  newWriter(writes),
		lease:   &lease{client: writes, namespace: options.Namespace, interval: options.LeaseInterval},
	}
	a.cache = spoke.NewCache(watches, func(newInfo bool) {
		if newInfo {
			a.queue.Add(pass{}) // It is already the sum of other changes, so there is no burst to wait for.
		} else {
			a.wake()
		}
	})
	if options.ReportsProtection {
		a.cache.FollowProtection()
	}
	a.settings, err = settings.New(settingsSchema, options.Settings, func(s Settings) {
		cli.SetLogLevel(s.LogLevel)
		a.wake()
	})
	if err != nil {
		return nil, err
	}
	a.telemetry, err = newTelemetry(options, a.synced.Load)
	if err != nil {
		return nil, err
	}
	hub, err := newHubLink(options, a.telemetry, a.wake)
	if err != nil {
		return nil, err
	}
	a.reporter = &reporter{
		hub: hub, cluster: options.ClusterName,
	}
	a.queue = workqueue.NewTypedRateLimitingQueue(
		workqueue.NewTypedItemExponentialFailureRateLimiter[pass](firstRetry, lastRetry))
	return a, nil
}

func connect(config *rest.Config) (*kindwatch.Client, dynamic.Interface, error) {
	watches, err := kindwatch.NewClient(config)
	if err != nil {
		return nil, nil, err
	}
	config = rest.CopyConfig(config)
	config.Timeout = writeTimeout
	config.QPS, config.Burst = 50, 100 // One worker writes; the default of 5 a second would delay reports.
	writes, err := dynamic.NewForConfig(config)
	return watches, writes, err
}

func (a *Agent) wake() { a.queue.AddAfter(pass{}, settleTime) }

// Ready returns an error unless the hub holds the latest content.
func (a *Agent) Ready() error {
	if !a.synced.Load() {
		return errors.New("the hub does not hold the latest content: the log says why")
	}
	return nil
}

// Metrics returns the agent's Prometheus metrics.
func (a *Agent) Metrics() prometheus.Collector { return a.telemetry.registry }

// Run works until ctx ends.
func (a *Agent) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	a.telemetry.start(ctx)
	running.Go(func() { a.cache.Run(ctx) })
	running.Go(func() { a.settings.Run(ctx, a.watches, a.options.Namespace) })
	running.Go(func() { a.reporter.hub.run(ctx) })
	context.AfterFunc(ctx, a.queue.ShutDown)

	var failures errorLog
	for {
		item, shutDown := a.queue.Get()
		if shutDown || ctx.Err() != nil {
			return
		}
		err := a.reconcile(ctx)
		a.queue.Done(item)
		if err == nil {
			a.queue.Forget(item)
		} else {
			a.queue.AddRateLimited(item)
		}
		slog.Debug("Reconciled", "error", err)
		if ctx.Err() != nil || isRoutine(err) {
			continue
		}
		if err != nil {
			a.telemetry.failed(err, failures.isNew(err))
		}
		failures.log("Cannot finish; retrying", err)
	}
}

// errorLog logs an error when it begins or changes, and not on each retry.
type errorLog struct{ last string }

func (l *errorLog) isNew(err error) bool { return err != nil && err.Error() != l.last }

func (l *errorLog) log(message string, err error) {
	switch {
	case err == nil && l.last != "":
		slog.Info("Recovered", "from", l.last)
		l.last = ""
	case l.isNew(err):
		slog.Warn(message, "error", err)
		l.last = err.Error()
	}
}
