// Command agent reports a managed cluster's ODF storage to its hub.
package main

import (
	"context"

	"github.com/spf13/cobra"
	"k8s.io/component-base/featuregate"

	"github.com/odf-topology/odf-topology/internal/agent"
	"github.com/odf-topology/odf-topology/internal/kube/cli"
	"github.com/odf-topology/odf-topology/internal/kube/probes"
)

const protectionReport featuregate.Feature = "ProtectionReport"

func main() {
	var kubeconfig, healthListen string
	options := agent.Options{Settings: agent.DefaultSettings()}
	gates := featuregate.NewFeatureGate()
	// A new gate takes any feature.
	_ = gates.Add(map[featuregate.Feature]featuregate.FeatureSpec{protectionReport: {Default: true,
		PreRelease: featuregate.Beta}})
	root := &cobra.Command{
		Use:   "agent",
		Short: "Report this cluster's ODF storage to its hub",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.ReportsProtection = gates.Enabled(protectionReport)
			return run(cmd.Context(), options, kubeconfig, healthListen)
		},
	}
	flags := root.Flags()
	flags.StringVar(&kubeconfig, "kubeconfig", "",
		"kubeconfig of the managed cluster (default KUBECONFIG, then the pod's service account)")
	flags.StringVar(&options.HubKubeconfig, "hub-kubeconfig", "",
		"kubeconfig of the hub; it is read again when it changes (required)")
	flags.StringVar(&options.HubCABundle, "hub-ca-bundle", "",
		"file of authorities to trust beside the hub kubeconfig's own, such as a proxy's")
	flags.StringVar(&options.ClusterName, "cluster-name", "", "name of this cluster's ManagedCluster (required)")
	flags.StringVar(&options.Namespace, "namespace", "",
		"the agent's own namespace, for its lease, its Events and its settings ConfigMap (default none of them)")
	flags.BoolVar(&options.Addon, "addon", false,
		"run as an addon: the hub calls the report stale when the addon is not Available")
	flags.DurationVar(&options.LeaseInterval, "lease-interval", agent.DefaultLeaseInterval,
		"time between renewals of the lease")
	flags.StringVar(&healthListen, "health-listen", "", "address for /healthz, /readyz and /metrics (default none)")
	gates.AddFlag(flags)
	agent.BindSettings(flags, &options.Settings)
	cli.Main(root)
}

func run(ctx context.Context, options agent.Options, kubeconfig, healthListen string) (err error) {
	cli.StartLogging(options.Settings.LogLevel)
	options.Cluster, err = cli.LoadKubeconfig(kubeconfig)
	if err != nil {
		return err
	}
	a, err := agent.New(options)
	if err != nil {
		return err
	}
	stop, err := probes.Listen(healthListen, a.Ready, a.Metrics())
	if err != nil {
		return err
	}
	defer stop()
	a.Run(ctx)
	return nil
}
