package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/odf-topology/odf-topology/internal/kube/cli"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/internal/kube/leader"
	"github.com/odf-topology/odf-topology/internal/kube/probes"
	"github.com/odf-topology/odf-topology/internal/kube/settings"
	"github.com/odf-topology/odf-topology/pkg/addon"
)

const addonLease = "odf-topology-addon"

type addonSettings struct {
	logLevel   slog.Level
	agentImage string
}

var addonSchema = settings.Schema[addonSettings]{
	ConfigMap: "odf-topology-addon-settings",
	Bind: func(flags *pflag.FlagSet, s *addonSettings) {
		cli.LogLevelFlag(flags, &s.logLevel)
		flags.StringVar(&s.agentImage, "agent-image", s.agentImage, "image of the agent (required)")
	},
	Validate: func(s addonSettings) error {
		if s.agentImage == "" {
			return errors.New("--agent-image is required")
		}
		if strings.ContainsFunc(s.agentImage, unicode.IsSpace) {
			return fmt.Errorf("agent-image %q holds white space", s.agentImage)
		}
		return nil
	},
}

var errUnread = errors.New("still reading ConfigMap " + addonSchema.ConfigMap)

type addonFlags struct {
	kubeconfig, namespace, healthListen string
	leaderElect                         bool
	leaseDuration                       time.Duration
	pullSecret                          string
	settings                            addonSettings
}

func addonCommand() *cobra.Command {
	var f addonFlags
	cmd := &cobra.Command{
		Use:   "addon",
		Short: "Deploy the agent to each cluster that has ManagedClusterAddOn " + addon.Name,
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return runAddon(cmd.Context(), f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.kubeconfig, "kubeconfig", "",
		"kubeconfig of the hub (default KUBECONFIG, then the pod's service account)")
	flags.StringVar(&f.namespace, "namespace", "",
		"namespace of ConfigMap "+addonSchema.ConfigMap+" and of Lease "+addonLease+" (default none)")
	flags.BoolVar(&f.leaderElect, "leader-elect", true, "with --namespace, work only while holding the Lease")
	flags.DurationVar(&f.leaseDuration, "leader-elect-lease-duration", time.Minute,
		"how long the Lease lasts without a renewal")
	flags.StringVar(&f.healthListen, "health-listen", "", "address for /healthz, /readyz and /metrics (default none)")
	flags.StringVar(&f.pullSecret, "agent-image-pull-secret", "",
		"Secret in --namespace to copy to each cluster, for pulling the agent's image (default none)")
	addonSchema.Bind(flags, &f.settings)
	return cmd
}

func runAddon(ctx context.Context, f addonFlags) error {
	if f.pullSecret != "" && f.namespace == "" {
		return errors.New("--agent-image-pull-secret needs --namespace")
	}
	cli.StartLogging(f.settings.logLevel)
	var manager *addon.Manager
	live, err := settings.New(addonSchema, f.settings, func(s addonSettings) {
		cli.SetLogLevel(s.logLevel)
		manager.SetAgentImage(s.agentImage)
	})
	if err != nil {
		return err
	}
	config, err := cli.LoadKubeconfig(f.kubeconfig)
	if err != nil {
		return err
	}
	manager, err = addon.NewManager(config, f.settings.agentImage)
	if err != nil {
		return err
	}
	if f.pullSecret != "" {
		manager.UseAgentImagePullSecret(f.namespace, f.pullSecret)
	}
	watches, err := kindwatch.NewClient(config)
	if err != nil {
		return err
	}
	run, ready := manager.Run, manager.Ready
	if f.leaderElect && f.namespace != "" {
		election, err := leader.New(config, f.namespace, addonLease, f.leaseDuration)
		if err != nil {
			return err
		}
		run = func(ctx context.Context) error { return election.Run(ctx, manager.Run) }
		ready = func() error {
			if election.Leading() {
				return manager.Ready()
			}
			return election.Ready()
		}
	}
	stopHealth, err := probes.Listen(f.healthListen, func() error {
		if live.Applied() {
			return ready()
		}
		cause := live.Problem()
		if cause == nil {
			cause = errUnread
		}
		return fmt.Errorf("no rollout until the settings are known: %w", cause)
	}, manager.Metrics())
	if err != nil {
		return err
	}
	defer stopHealth()

	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	running.Go(func() { live.Run(ctx, watches, f.namespace) })
	// Starting sooner would roll the flag's image out to the fleet, and then the ConfigMap's.
	select {
	case <-live.Known():
		return run(ctx)
	case <-ctx.Done():
		return nil
	}
}
