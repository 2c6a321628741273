package drtopo

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
)

func (p *program) changesCommand() *cobra.Command {
	params, watch := api.ListChangesParams{Limit: fullPage}, false
	cmd := &cobra.Command{
		Use: "changes", Short: "List the changes to the service's facts, oldest first, or follow them",
		Example: "  drtopo changes --cluster east\n  drtopo changes --watch -o json",
	}
	addFilter(cmd, &params.Since, "since",
		"only changes after this revision (unset: all that are kept, or with --watch those from now on)")
	p.addClusterFilter(cmd, &params.Cluster, "cluster", "only facts that name this cluster")
	addFilter(cmd, &params.Kind, "kind", "only facts of this kind", api.FactKindCluster, api.FactKindProvider,
		api.FactKindClient,
		api.FactKindMirrorPeer, api.FactKindDRPolicy, api.FactKindDRCluster, api.FactKindApplication,
		api.FactKindMCO, api.FactKindMCOEntry, api.FactKindCollectorCondition)
	cmd.Flags().BoolVarP(&watch, "watch", "w", false, "follow until interrupted; -o json then prints one change a line")
	return p.asking(cmd, 0, func(ctx context.Context, _ []string) error {
		if p.at.time != nil {
			return errors.New("changes takes --since REVISION, not --at")
		}
		if err := p.requireClusterOrItsHistory(ctx, params.Cluster); err != nil {
			return err
		}
		if watch {
			return p.follow(ctx, api.WatchChangesParams{
				Since: params.Since, Cluster: params.Cluster, Kind: params.Kind,
			})
		}
		list, err := p.service.Changes(ctx, params)
		if err != nil {
			return err
		}
		return showList(ctx, p, list, list.Total, "changes", p.printer.Changes)
	})
}

// requireClusterOrItsHistory also accepts a cluster that was removed, whose changes are still worth asking for.
func (p *program) requireClusterOrItsHistory(ctx context.Context, cluster *string) error {
	unknown := p.requireClusters(ctx, cluster)
	if problem, refused := errors.AsType[*api.Problem](unknown); !refused || problem.Status != http.StatusNotFound {
		return unknown
	}
	history, err := p.service.Changes(ctx, api.ListChangesParams{Cluster: cluster, Limit: fullPage})
	if err != nil || history.Total > 0 {
		return err
	}
	return unknown
}

func (p *program) follow(ctx context.Context, params api.WatchChangesParams) error {
	status, err := p.service.Status(ctx)
	if err != nil {
		return err
	}
	params.Since = cmp.Or(params.Since, status.Revision)
	if params.Since != nil {
		p.tell("Watching for changes after revision " + *params.Since)
	}
	first := true
	for change, err := range p.service.Watch(ctx, params) {
		switch {
		case err != nil:
		case p.output == formatJSON:
			err = p.printer.JSONLine(change)
		case p.output == formatYAML:
			err = p.printer.YAMLDocument(change)
		case first:
			p.printer.ChangeHeadings()
			fallthrough
		default:
			p.printer.Change(change)
		}
		if err != nil {
			return err
		}
		if err := p.printer.Flush(); err != nil {
			return err
		}
		first = false
	}
	return nil
}
