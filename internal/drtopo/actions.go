package drtopo

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
)

// period is the flags --since and --until.
type period struct{ since, until moment }

func (p *period) bind(cmd *cobra.Command, since string) {
	cmd.Flags().Var(&p.since, "since", since)
	cmd.Flags().Var(&p.until, "until", "the end of that period (unset: now)")
}

func parameter(m moment) *string {
	if m.time == nil {
		return nil
	}
	return new(m.time.UTC().Format(time.RFC3339Nano))
}

func (p *program) actionsCommand() *cobra.Command {
	params, within := api.ListActionsParams{Limit: fullPage}, period{}
	cmd := &cobra.Command{
		Use: "actions", Aliases: []string{"action"},
		Short:   "List the failovers, relocations and tests, with the time to recover and the data lost",
		Example: "  drtopo actions --since 90d\n  drtopo actions --apps tier=1 -o csv",
	}
	within.bind(cmd, "the time or span to start from (unset: as far as the history goes)")
	addApplicationListFlags(cmd, &params.Namespace, &params.ApplicationSelector)
	return p.listing(cmd, 0, func(ctx context.Context, _ []string) error {
		if p.at.time != nil {
			return errors.New("actions takes --until in place of --at")
		}
		if err := p.keepWithinHistory(ctx, &point{moment: within.since}); err != nil {
			return err
		}
		params.Since, params.Until = parameter(within.since), parameter(within.until)
		list, err := service.List[api.ActionList](ctx, p.service, "/actions", params)
		if err != nil {
			return err
		}
		return showList(ctx, p, list, list.Total, "actions", p.printer.Actions)
	})
}
