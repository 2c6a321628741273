package drtopo

import (
	"context"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
)

func (p *program) clustersCommand() *cobra.Command {
	params, stale := api.ListClustersParams{Limit: fullPage}, false
	cmd := &cobra.Command{
		Use: "clusters", Aliases: []string{"cluster"},
		Short:   "List the managed clusters, and what is known of their storage",
		Example: "  drtopo clusters --role provider -l region=east\n  drtopo clusters --stale",
	}
	addFilter(cmd, &params.Role, "role", "only clusters with this role", api.RoleProvider, api.RoleClient)
	addFilter(cmd, &params.State, "state", "only clusters in this state",
		api.StateReported, api.StateUnparsable, api.StateClientOnly, api.StateConfigMapMissing, api.StateAwaitingReport,
		api.StateNoStorage, api.StateUnknown)
	cmd.Flags().BoolVar(&stale, "stale", false, "only stale clusters, or with =false only current ones")
	cmd.Flags().VarP(filter[string]{value: &params.LabelSelector}, "selector", "l",
		"a label selector, such as region=east")
	return p.listing(cmd, 0, func(ctx context.Context, _ []string) error {
		params.At = p.at.time
		if cmd.Flags().Changed("stale") {
			params.Stale = &stale
		}
		list, err := service.List[api.ClusterList](ctx, p.service, "/clusters", params)
		if err != nil {
			return err
		}
		return showList(ctx, p, list, list.Total, "clusters", p.printer.Clusters)
	})
}

func (p *program) providersCommand() *cobra.Command {
	params := api.ListProvidersParams{Limit: fullPage}
	cmd := &cobra.Command{
		Use: "providers", Aliases: []string{"provider"}, Short: "List the StorageClusters",
		Example: "  drtopo providers --deployment-type external",
	}
	p.addClusterFilter(cmd, &params.Cluster, "cluster", "only providers on this cluster")
	addFilter(cmd, &params.FSID, "fsid", "only providers of this Ceph cluster")
	addFilter(cmd, &params.DeploymentType, "deployment-type", "only providers of this type",
		api.ListProvidersParamsDeploymentTypeInternal, api.ListProvidersParamsDeploymentTypeExternal)
	var selector *string
	addClusterSelector(cmd, &selector)
	return p.listing(cmd, 0, func(ctx context.Context, _ []string) error {
		params.At = p.at.time
		list, err := service.List[api.ProviderList](ctx, p.service, "/providers", params)
		if err == nil {
			err = narrow(ctx, p, selector, &list.Items, &list.Total, func(x api.Provider) []string {
				return []string{x.Cluster}
			})
		}
		if err != nil {
			return err
		}
		return showList(ctx, p, list, list.Total, "providers", p.printer.Providers, params.Cluster)
	})
}

func (p *program) clientsCommand() *cobra.Command {
	params := api.ListClientsParams{Limit: fullPage}
	cmd := &cobra.Command{
		Use: "clients", Aliases: []string{"client"}, Short: "List the clients of each provider",
		Example: "  drtopo clients --provider east\n  drtopo clients --resolution Unmanaged",
	}
	p.addClusterFilter(cmd, &params.Cluster, "cluster", "only clients on this cluster")
	p.addClusterFilter(cmd, &params.Provider, "provider", "only clients of the providers on this cluster")
	addFilter(cmd, &params.Resolution, "resolution", "only clients with this resolution", api.ResolutionManaged,
		api.ResolutionUnmanaged, api.ResolutionAmbiguous)
	var selector *string
	addClusterSelector(cmd, &selector)
	return p.listing(cmd, 0, func(ctx context.Context, _ []string) error {
		params.At = p.at.time
		list, err := service.List[api.ClientList](ctx, p.service, "/clients", params)
		if err == nil {
			err = narrow(ctx, p, selector, &list.Items, &list.Total, func(x api.Client) []string {
				return []string{ptr.Deref(x.Cluster, "")}
			})
		}
		if err != nil {
			return err
		}
		return showList(ctx, p, list, list.Total, "clients", p.printer.Clients, params.Cluster, params.Provider)
	})
}

func (p *program) pairsCommand() *cobra.Command {
	params := api.ListPairsParams{Limit: fullPage}
	cmd := &cobra.Command{
		Use: "pairs", Aliases: []string{"pair"}, Short: "List the DR pairs that exist",
		Example: "  drtopo pairs --mode RDR",
	}
	p.addClusterFilter(cmd, &params.Cluster, "cluster", "only pairs with this cluster as a side")
	addFilter(cmd, &params.Mode, "mode", "only pairs in this mode", api.ModeRDR, api.ModeMDR)
	var selector *string
	addClusterSelector(cmd, &selector)
	return p.listing(cmd, 0, func(ctx context.Context, _ []string) error {
		params.At = p.at.time
		if p.output != formatJSON && p.output != formatYAML {
			params.LinkPairs = new(0) // The table does not show them.
		}
		list, err := service.List[api.PairList](ctx, p.service, "/pairs", params)
		if err == nil {
			err = narrow(ctx, p, selector, &list.Items, &list.Total, func(x api.Pair) []string { return x.Clusters })
		}
		if err != nil {
			return err
		}
		return showList(ctx, p, list, list.Total, "pairs", p.printer.Pairs, params.Cluster)
	})
}

func (p *program) findingsCommand() *cobra.Command {
	params := api.ListFindingsParams{Limit: fullPage}
	cmd := &cobra.Command{
		Use: "findings", Aliases: []string{"finding"},
		Short:   "List what is wrong, with remedies; exit with 1 if any is an error",
		Example: "  drtopo findings --severity error\n  drtopo findings --cluster east",
	}
	p.addClusterFilter(cmd, &params.Cluster, "cluster", "only findings that touch this cluster")
	addFilter(cmd, &params.Code, "code", "only findings with this code, such as StaleCluster")
	addFilter(cmd, &params.Severity, "severity", "only findings of this severity", api.FindingSeverityError,
		api.FindingSeverityWarning, api.FindingSeverityInfo)
	var selector *string
	addClusterSelector(cmd, &selector)
	return p.listing(cmd, 0, func(ctx context.Context, _ []string) error {
		params.At = p.at.time
		list, err := service.List[api.FindingList](ctx, p.service, "/findings", params)
		if err == nil {
			err = narrow(ctx, p, selector, &list.Items, &list.Total, func(x api.Finding) []string { return x.Clusters })
		}
		if err == nil {
			err = showList(ctx, p, list, list.Total, "findings", p.printer.Findings, params.Cluster)
		}
		if err == nil {
			err = p.checkEvidence(ctx, list.Current, list.Total == 0)
		}
		if err == nil && slices.ContainsFunc(list.Items, func(f api.Finding) bool {
			return f.Severity == api.FindingSeverityError
		}) {
			return errNegative
		}
		return err
	})
}

func (p *program) clientInfoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "client-info [KEY]", Args: cobra.MaximumNArgs(1),
		Short:   "Show MCO's odf-client-info as it should be, or one key of it",
		Example: "  drtopo client-info\n  drtopo client-info east-apps_storage-client -o json",
	}
	return p.listing(cmd, 0, func(ctx context.Context, args []string) (err error) {
		var info api.ClientInfo
		if len(args) == 0 {
			info, err = service.Get[api.ClientInfo](ctx, p.service, "/mco/client-info",
				api.GetClientInfoParams{At: p.at.time})
		} else {
			info, err = service.Get[api.ClientInfo](ctx, p.service,
				service.Route("mco", "client-info", args[0]), api.GetClientInfoEntryParams{At: p.at.time})
		}
		if err != nil {
			return err
		}
		return showList(ctx, p, info, len(info.Data), "entries", p.printer.ClientInfo)
	})
}
