package main

import (
	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/internal/hub"
	"github.com/odf-topology/odf-topology/internal/kube/cli"
)

func serveCommand() *cobra.Command {
	config := hub.DefaultConfig()
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Collect the fleet's storage topology into Postgres, and answer over REST",
		Long: "Collect the fleet's storage topology into Postgres, and answer over REST.\n" +
			"Unless copies are on, it writes nothing to the hub, so it is safe to try from a laptop.",
		Example: "  hub serve --auth=none\n  curl http://127.0.0.1:8080/api/v1/clusters",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cli.StartLogging(config.Settings.LogLevel)
			return hub.Run(cmd.Context(), config)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&config.Kubeconfig, "kubeconfig", "",
		"the hub's kubeconfig (unset: as kubectl, then the pod's service account)")
	flags.StringVar(&config.Namespace, "namespace", "",
		"the service's own namespace, where it watches ConfigMap odf-topology-settings")
	flags.StringVar(&config.DatabaseURL, "database-url", "",
		"PostgreSQL to use (unset: a private one under --data-dir)")
	flags.StringVar(&config.DataDir, "data-dir", "",
		"where the private PostgreSQL keeps its data (unset: ~/.local/share/odf-topology)")
	flags.BoolVar(&config.AdoptDatabase, "adopt-database", false, "take over a database that belongs to another hub")
	flags.StringVar(&config.Listen, "listen", config.Listen,
		"address to serve on; off loopback it needs TLS and authentication")
	flags.StringVar(&config.Auth, "auth", config.Auth, "kubernetes, or none (loopback only)")
	flags.DurationVar(&config.AuthGrace, "auth-grace", config.AuthGrace,
		"how long recent callers keep their rights while the hub's API server is down (0: no grace)")
	flags.DurationVar(&config.ShutdownDelay, "shutdown-delay", 0,
		"how long it goes on answering after SIGTERM, while /readyz fails, so that load balancers can drop it")
	flags.StringVar(&config.TLSCertFile, "tls-cert-file", "", "the serving certificate, reloaded when it changes")
	flags.StringVar(&config.TLSKeyFile, "tls-private-key-file", "", "its key")
	config.Gates.AddFlag(flags)
	hub.BindSettings(flags, &config.Settings)
	return cmd
}
