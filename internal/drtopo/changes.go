package drtopo

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/output"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
)

func (p *program) changesCommand() *cobra.Command {
	params, watch := api.ListChangesParams{Limit: fullPage}, false
	var since, until point
	cmd := &cobra.Command{
		Use: "changes", Short: "List the changes to the service's facts, oldest first, or follow them",
		Example: "  drtopo changes --cluster east --since 2h\n  drtopo changes --watch -o json",
	}
	cmd.Flags().Var(&since, "since",
		"only changes after this time, span or revision (unset: all that are kept, or with --watch those from now on)")
	cmd.Flags().Var(&until, "until", "only changes up to this time, span or revision")
	p.addClusterFilter(cmd, &params.Cluster, "cluster", "only facts that name this cluster")
	addFilter(cmd, &params.Kind, "kind", "only facts of this kind", api.FactKindCluster, api.FactKindProvider,
		api.FactKindClient,
		api.FactKindMirrorPeer, api.FactKindDRPolicy, api.FactKindDRCluster, api.FactKindApplication,
		api.FactKindMCO, api.FactKindMCOEntry, api.FactKindCollectorCondition)
	cmd.Flags().BoolVarP(&watch, "watch", "w", false, "follow until interrupted; -o json then prints one change a line")
	cmd.MarkFlagsMutuallyExclusive("watch", "until")
	return p.listing(cmd, 0, func(ctx context.Context, _ []string) error {
		if p.at.time != nil {
			return errors.New("changes takes --since and --until, not --at")
		}
		if err := p.keepWithinHistory(ctx, &since); err != nil {
			return err
		}
		params.Since, params.Until = since.parameter(), until.parameter()
		if err := p.requireClusterOrItsHistory(ctx, params.Cluster); err != nil {
			return err
		}
		if watch {
			return p.follow(ctx, api.WatchChangesParams{
				Since: params.Since, Cluster: params.Cluster, Kind: params.Kind,
			})
		}
		list, err := service.List[api.ChangeList](ctx, p.service, "/changes", params)
		if err != nil {
			return err
		}
		for _, gap := range list.Gaps {
			p.tell("warning: " + output.Gap(gap))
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
	history, err := service.List[api.ChangeList](ctx, p.service, "/changes", api.ListChangesParams{Cluster: cluster,
		Limit: fullPage})
	if err != nil || history.Total > 0 {
		return err
	}
	return unknown
}

// keepWithinHistory moves a time that is before the kept history to its start, and says so.
func (p *program) keepWithinHistory(ctx context.Context, since *point) error {
	if since.time == nil {
		return nil
	}
	status, err := service.Get[api.Status](ctx, p.service, "/status", nil)
	if start := status.HistoryStart; err == nil && start != nil && start.After(*since.time) {
		why := ""
		if status.HistoryIsFull {
			why = ". max-history-size has cut it short"
		}
		p.tell("warning: the history goes back only to " + start.Format(time.RFC3339) + ", so this begins there" + why)
		since.time = start
	}
	return err
}

func (p *program) diffCommand() *cobra.Command {
	var since, until point
	cmd := &cobra.Command{
		Use: "diff --since TIME", Short: "Say what got worse and what got better since a time",
		Example: "  drtopo diff --since 2h\n  drtopo diff --since 'yesterday 18:00' --until 06:00",
	}
	cmd.Flags().Var(&since, "since", "the time, span or revision to compare with")
	cmd.Flags().Var(&until, "until", "the later one (unset: now)")
	return p.asking(cmd, 0, func(ctx context.Context, _ []string) error {
		if since.parameter() == nil || p.at.time != nil {
			return errors.New("diff needs --since, such as --since 2h, and takes --until in place of --at")
		}
		if err := p.keepWithinHistory(ctx, &since); err != nil {
			return err
		}
		diff, err := service.Get[api.Diff](ctx, p.service, "/diff", api.GetDiffParams{From: *since.parameter(),
			To: until.parameter()})
		if err != nil {
			return err
		}
		return show(p, diff, p.printer.Diff)
	})
}

func (p *program) follow(ctx context.Context, params api.WatchChangesParams) error {
	status, err := service.Get[api.Status](ctx, p.service, "/status", nil)
	if err != nil {
		return err
	}
	params.Since = cmp.Or(params.Since, status.Revision)
	if params.Since != nil {
		p.tell("Watching for changes after " + describePoint(*params.Since))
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
