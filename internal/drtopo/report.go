package drtopo

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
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
	var within period
	var params api.GetAuditParams
	cmd := &cobra.Command{
		Use: "report [FILE]", Args: cobra.MaximumNArgs(1),
		Short: "Write one HTML file for an auditor, or the audit as CSV or JSON; with no FILE, to standard output",
		Example: "  drtopo report dr.html\n  drtopo report --since 2026-01-01 --until 2026-04-01 --apps tier=1 > " +
			"q1.html\n" +
			"  drtopo report --since 90d -o csv",
	}
	within.bind(cmd, "also say how each application stood against its objectives since this time or span")
	addApplicationFlags(cmd, &params.Namespace, &params.ApplicationSelector)
	offerFormat(cmd, formatCSV)
	return p.asking(cmd, 0, func(ctx context.Context, args []string) error {
		if within.until.time != nil && p.at.time != nil {
			return errors.New("give --until or --at, not both")
		}
		p.at.time = cmp.Or(within.until.time, p.at.time)
		params.Since, params.Until = parameter(within.since), parameter(p.at)
		file := &append(args, "-")[0]
		if p.output != formatTable && p.output != formatWide {
			return p.saveAudit(ctx, params, file)
		}
		content, err := p.askForReport(ctx, params)
		if err == nil && within.since.time != nil {
			content.History, err = p.askForHistory(ctx, *within.since.time, content.Applications.Revision, params)
		}
		if err != nil {
			return err
		}
		return p.save(file, func(out io.Writer) error { return content.Write(out) })
	})
}

func (p *program) saveAudit(ctx context.Context, params api.GetAuditParams, file *string) error {
	audit, err := service.Get[api.Audit](ctx, p.service, "/audit", params)
	if err == nil {
		err = p.keepWithinHistory(ctx, &point{moment: moment{time: &audit.Since}})
	}
	if err != nil {
		return err
	}
	return p.save(file, func(out io.Writer) error {
		p.printer = newPrinter(out)
		if p.output == formatCSV {
			p.printer.UseCSV()
		}
		return cmp.Or(show(p, audit, p.printer.Audit), p.printer.Flush())
	})
}

func (p *program) askForReport(ctx context.Context, of api.GetAuditParams) (r report.Report, err error) {
	r = report.Report{
		Version: version.String(), Written: time.Now(), Damage: p.damage, Namespace: of.Namespace,
		Selector: of.ApplicationSelector,
	}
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
				At: at, Limit: fullPage, Sort: new(api.ListApplicationsParamsSortProtection),
				Namespace: of.Namespace, ApplicationSelector: of.ApplicationSelector,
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

func (p *program) askForHistory(
	ctx context.Context, asked time.Time, revision string, params api.GetAuditParams,
) (*report.History, error) {
	since := point{moment: moment{time: &asked}}
	if err := p.keepWithinHistory(ctx, &since); err != nil {
		return nil, err
	}
	changes, err := service.List[api.ChangeList](ctx, p.service, "/changes", api.ListChangesParams{
		Since: since.parameter(), Until: &revision, Kind: new(api.FactKindApplication), Limit: fullPage,
	})
	audit, auditErr := service.Get[api.Audit](ctx, p.service, "/audit", params)
	actions, actionsErr := service.List[api.ActionList](ctx, p.service, "/actions", api.ListActionsParams{
		Since: params.Since, Until: params.Until, Namespace: params.Namespace,
		ApplicationSelector: params.ApplicationSelector, Limit: fullPage,
	})
	isAudited := map[string]bool{}
	for _, app := range audit.Applications {
		isAudited[app.Namespace+"/"+app.Name] = true
	}
	return &report.History{
		Asked: asked, Since: *since.time, Gaps: changes.Gaps, Audit: audit, Actions: actions.Items,
		Changes: slices.DeleteFunc(changes.Items, func(change api.Change) bool { return !isAudited[change.Key] }),
	}, cmp.Or(err, auditErr, actionsErr)
}
