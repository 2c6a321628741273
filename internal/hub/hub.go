// Package hub wires `hub serve` together: the store, the collector, the replica and the REST API.
// Only cmd/hub may import it.
package hub

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/odf-topology/odf-topology/internal/hub/collector"
	"github.com/odf-topology/odf-topology/internal/hub/copies"
	"github.com/odf-topology/odf-topology/internal/hub/metrics"
	"github.com/odf-topology/odf-topology/internal/kube/cli"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/internal/kube/settings"
	"github.com/odf-topology/odf-topology/internal/kube/version"
	"github.com/odf-topology/odf-topology/internal/web"
	"github.com/odf-topology/odf-topology/internal/web/access"
	"github.com/odf-topology/odf-topology/internal/web/page"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// settingsPatience is how long the collector waits for a settings ConfigMap that cannot be read.
const settingsPatience = 3 * time.Second

type service struct {
	config       Config
	hubConfig    *rest.Config
	hub          *kindwatch.Client
	settings     *settings.Live[Settings]
	replica      *replica.Replica
	collector    *collector.Collector
	copies       *copies.Keeper
	conditions   conditions
	identity     identity
	historyFlags store.HistoryLimits
}

// Run serves until ctx ends, then drains. It waits for a hub or a database that is down.
func Run(ctx context.Context, config Config) (err error) {
	if err := config.validate(); err != nil {
		return err
	}
	historyFlags := config.takeHistoryFlags()
	s := &service{config: config, historyFlags: historyFlags}
	s.settings, err = settings.New(config.settingsSchema(), config.Settings, func(s Settings) {
		cli.SetLogLevel(s.LogLevel)
	})
	if err != nil {
		return err
	}
	s.hubConfig, err = cli.LoadKubeconfig(config.Kubeconfig)
	if err != nil {
		return err
	}
	s.hub, err = kindwatch.NewClient(s.hubConfig)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", config.Listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	defer listener.Close()

	if config.DatabaseURL == "" {
		dir, err := privateDir(config.DataDir)
		if err != nil {
			return err
		}
		s.identity.usePrivateDatabase(dir, s.hubConfig.Host)
		var stop func()
		config.DatabaseURL, stop, err = startPrivateDatabase(ctx, dir)
		if err != nil {
			return err
		}
		defer stop()
	}
	database, err := store.Open(config.DatabaseURL)
	if err != nil {
		return err
	}
	defer closeSoon(database)
	if err := s.assemble(database); err != nil {
		return err
	}
	return s.run(ctx, listener)
}

// closeSoon does not wait for connections to a database that hangs.
func closeSoon(database *store.Store) {
	closed := make(chan struct{})
	go func() {
		database.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(2 * time.Second):
	}
}

func (s *service) assemble(database *store.Store) (err error) {
	s.replica = replica.New(database, s.identity.check)
	s.collector = collector.New(collector.Options{
		Hub: s.hub, Store: database, Adopt: s.config.AdoptDatabase, LastKnown: s.lastKnown,
		Wrote: s.replica.Wake, Settings: s.collectorSettings, Probed: s.identity.learn, Owns: s.identity.ownsDatabase,
	})
	s.copies, err = copies.New(copies.Options{
		Config: s.hubConfig, Hub: s.hub, Record: database, Fleet: s.fleetToCopy,
		Enabled: s.config.Gates.Enabled(clientInfoCopies), Installed: s.config.Namespace != "",
		Namespaces: func() []string { return s.settings.Get().CopyNamespaces },
	})
	return err
}

func (s *service) collectorSettings() collector.Settings {
	// Asked first: settings that are applied between the two calls must not vouch for the ones before them.
	known := s.settings.Applied()
	now := s.settings.Get()
	settings := collector.Settings{MCO: now.MCO}
	if known {
		settings.History = &collector.HistorySettings{Flags: s.historyFlags, ConfigMap: now.History}
	}
	return settings
}

// fleetToCopy is nil unless this replica may write copies. With the feature off, no setting could ask to keep one.
func (s *service) fleetToCopy() *inventory.Fleet {
	awaitsSettings := s.config.Gates.Enabled(clientInfoCopies) && !s.settings.Applied()
	if awaitsSettings || !s.collector.Status().Collecting {
		return nil
	}
	return s.fleet()
}

func (s *service) fleet() *inventory.Fleet {
	fleet, _ := s.lastKnown()
	return fleet
}

func (s *service) lastKnown() (*inventory.Fleet, store.Revision) {
	if snapshot, _ := s.replica.Current(); snapshot != nil {
		return snapshot.Fleet, snapshot.Revision
	}
	return nil, store.Revision{}
}

func (s *service) run(ctx context.Context, listener net.Listener) (err error) {
	// What answers depend on outlives ctx, until the last request has finished. The collector does not, so that another
	// replica takes over at once.
	answering, stopAnswering := context.WithCancel(context.WithoutCancel(ctx))
	defer stopAnswering()
	group, ctx := errgroup.WithContext(ctx)
	monitor := metrics.New(s.replica, s.isDegraded)
	options := web.Options{
		Current: s.replica.Current, History: s.replica, Status: s.status, Problem: s.whyBehind,
		Limits: func() web.Limits { return s.settings.Get().Limits },
		Page:   page.Handler(), Metrics: monitor.Handler(), Observe: monitor.Observe, Draining: ctx.Done(),
	}
	if s.config.Auth == AuthKubernetes {
		options.Reviewer, err = access.NewReviewer(answering, s.hubConfig, s.config.AuthGrace)
		if err != nil {
			return err
		}
	}
	handler, err := web.New(options)
	if err != nil {
		return err
	}
	var tlsConfig *tls.Config
	if s.config.TLSCertFile != "" {
		ctrllog.SetLogger(logr.FromSlogHandler(slog.Default().Handler()))
		certificate, err := certwatcher.New(s.config.TLSCertFile, s.config.TLSKeyFile)
		if err != nil {
			return fmt.Errorf("load the TLS certificate: %w", err)
		}
		group.Go(func() error { return certificate.Start(answering) })
		tlsConfig = &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: certificate.GetCertificate}
	}

	var background sync.WaitGroup
	defer background.Wait()
	background.Go(func() { _, _ = s.collector.Probe(ctx) }) // Answers wait for it, and the collector starts later.
	background.Go(func() { s.settings.Run(ctx, s.hub, s.config.Namespace) })
	// Conditions are looked at even when no one asks, so that their transition times are true.
	background.Go(func() { wait.Until(s.conditionLogger(), time.Second, ctx.Done()) })
	background.Go(func() { s.copies.Run(ctx) })
	group.Go(func() error { return s.replica.Run(answering, func() { background.Go(func() { s.collect(ctx) }) }) })
	group.Go(func() error {
		defer stopAnswering()
		return s.serve(ctx, listener, handler, tlsConfig)
	})
	slog.Info("Serving", "address", listener.Addr().String(), "tls", tlsConfig != nil, "auth", s.config.Auth, "version",
		version.String())
	return group.Wait()
}

// collect gives the settings a moment, so that a restart does not store another MCO version and then the right one.
func (s *service) collect(ctx context.Context) {
	select {
	case <-s.settings.Loaded():
	case <-time.After(settingsPatience):
	case <-ctx.Done():
	}
	s.collector.Run(ctx)
}
