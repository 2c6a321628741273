package drtopo

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/report"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/internal/kube/version"
)

// reportAttempts is how often the answers are asked for, until they are all of one revision.
const reportAttempts = 3

func (p *program) reportCommand() *cobra.Command {
	var since moment
	cmd := &cobra.Command{
		Use: "report [FILE]", Args: cobra.MaximumNArgs(1),
		Short:   "Write one HTML file for an auditor; with no FILE, to standard output",
		Example: "  drtopo report dr.html\n  drtopo report --since 30d > dr.html",
	}
	cmd.Flags().Var(&since, "since", "also list each period since this time or span that an application spent behind")
	return p.asking(cmd, 0, func(ctx context.Context, args []string) error {
		if p.output != formatTable {
			return errors.New("a report is HTML, and takes no --output: name its file as an argument")
		}
		content, err := p.askForReport(ctx)
		if err == nil && since.time != nil {
			content.History, err = p.askForHistory(ctx, *since.time, content.Applications.Revision)
		}
		if err != nil {
			return err
		}
		return p.save(&append(args, "-")[0], func(out io.Writer) error { return content.Write(out) })
	})
}

func (p *program) askForReport(ctx context.Context) (r report.Report, err error) {
	r = report.Report{Version: version.String(), Written: time.Now(), Damage: p.damage}
	for range reportAttempts {
		var failures [5]error
		var status api.Status
		at := p.at.time
		status, failures[0] = service.Get[api.Status](ctx, p.service, "/status", nil)
		r.Summary, failures[1] = service.Get[api.Summary](ctx, p.service, "/summary", api.GetSummaryParams{At: at})
		r.Topology, failures[2] = service.Get[api.Topology](ctx, p.service, "/topology", api.GetTopologyParams{At: at})
		r.Findings, failures[3] = service.List[api.FindingList](ctx, p.service, "/findings",
			api.ListFindingsParams{At: at, Limit: fullPage})
		r.Applications, failures[4] = service.List[api.ApplicationList](ctx, p.service, "/applications",
			api.ListApplicationsParams{
				At: at, Limit: fullPage, Sort: new(api.ListApplicationsParamsSortLag),
			})
		if err := cmp.Or(failures[:]...); err != nil {
			return r, err
		}
		r.Moment = r.Summary.CollectedAt
		if at == nil {
			r.Conditions = status.Conditions
		}
		if len(r.Revisions()) == 1 {
			break
		}
	}
	return r, nil
}

func (p *program) askForHistory(ctx context.Context, asked time.Time, revision string) (*report.History, error) {
	since := point{moment: moment{time: &asked}}
	if err := p.keepWithinHistory(ctx, &since); err != nil {
		return nil, err
	}
	changes, err := service.List[api.ChangeList](ctx, p.service, "/changes", api.ListChangesParams{
		Since: since.parameter(), Until: &revision, Kind: new(api.FactKindApplication), Limit: fullPage,
	})
	return &report.History{Asked: asked, Since: *since.time, Changes: changes.Items, Gaps: changes.Gaps}, err
}
