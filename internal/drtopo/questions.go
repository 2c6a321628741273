package drtopo

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
)

func (p *program) checkCommand() *cobra.Command {
	params, manifests := api.GetPairingParams{}, false
	cmd := &cobra.Command{
		Use:     "check CLUSTER PEER",
		Short:   "Say whether two clusters can pair, and if not why; exit with 1 if they cannot",
		Example: "  drtopo check east west\n  drtopo check east west --interval 10m --manifests | kubectl apply -f -",
	}
	addFilter(cmd, &params.Interval, "interval",
		"the schedule of a Regional-DR policy, such as 10m, 1h or 1d (unset: 5m)")
	cmd.Flags().BoolVar(&manifests, "manifests", false,
		"print the YAML to apply on the hub, and the verdict on standard error")
	return p.asking(cmd, 2, func(ctx context.Context, args []string) error {
		if manifests && p.output == formatJSON {
			return errors.New("--manifests prints YAML; without it, -o json holds both manifests")
		}
		params.At = p.at.time
		pairing, err := service.Get[api.Pairing](ctx, p.service,
			service.Route("clusters", args[0], "pairing", args[1]), params)
		switch {
		case err != nil:
			return err
		case manifests:
			verdict := newPrinter(p.stderr)
			verdict.Pairing(pairing)
			// A pipe to kubectl would apply the manifests whatever the exit status.
			err = cmp.Or(verdict.Flush(), p.damage)
			if err == nil {
				err = p.printer.Manifests(pairing)
			}
		default:
			err = show(p, pairing, p.printer.Pairing)
		}
		if err == nil && !pairing.Eligible {
			return errNegative
		}
		return err
	})
}

func (p *program) candidatesCommand() *cobra.Command {
	params := api.ListCandidatesParams{Limit: fullPage}
	cmd := &cobra.Command{
		Use: "candidates CLUSTER", Short: "List the clusters that one could pair with, best first",
		Example: "  drtopo candidates east --mode RDR",
	}
	addFilter(cmd, &params.Mode, "mode", "only partners for this mode", api.ModeRDR, api.ModeMDR)
	addFilter(cmd, &params.SiteLabel, "site-label",
		"the label or claim that names a cluster's site (unset: topology.kubernetes.io/region)")
	return p.listing(cmd, 1, func(ctx context.Context, args []string) error {
		params.At = p.at.time
		list, err := service.List[api.CandidateList](ctx, p.service,
			service.Route("clusters", args[0], "candidates"), params)
		if err != nil {
			return err
		}
		return showList(ctx, p, list, list.Total, "candidates", p.printer.Candidates)
	})
}

func (p *program) topologyCommand() *cobra.Command {
	var params api.GetTopologyParams
	cmd := &cobra.Command{
		Use: "topology", Short: "Draw providers, their clients and the DR links, as a tree or in Mermaid",
		Example: "  drtopo topology\n  drtopo topology --cluster east -o mermaid",
	}
	offerFormat(cmd, formatMermaid)
	p.addClusterFilter(cmd, &params.Cluster, "cluster", "only the connected part that holds this cluster")
	return p.asking(cmd, 0, func(ctx context.Context, _ []string) error {
		params.At = p.at.time
		topology, err := service.Get[api.Topology](ctx, p.service, "/topology", params)
		if err != nil {
			return err
		}
		if p.output == formatMermaid {
			return show(p, topology, p.printer.Mermaid)
		}
		return showList(ctx, p, topology, len(topology.Nodes), "clusters", p.printer.Tree)
	})
}
