package drtopo

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/output"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
)

// splitNames also takes names with commas between them, as the API does.
func splitNames(args []string) []string {
	return strings.FieldsFunc(strings.Join(args, ","), func(r rune) bool { return r == ',' })
}

// askingOfSite makes a command of a question about the loss of some clusters.
func (p *program) askingOfSite(
	cmd *cobra.Command, ask func(ctx context.Context, site api.GetSiteImpactParams) error,
) *cobra.Command {
	site, down := api.GetSiteImpactParams{}, false
	cmd.Flags().VarP(filter[string]{value: &site.LabelSelector}, "selector", "l",
		"only the clusters with these labels, such as region=east")
	cmd.Flags().BoolVar(&down, "down", false, "only the clusters that are not available")
	cmd.Flags().VarP(filter[string]{value: &site.Namespace}, "namespace", "n",
		"only DRPlacementControls in this namespace")
	return p.asking(cmd, anyNumber, func(ctx context.Context, args []string) error {
		if len(args) == 0 && site.LabelSelector == nil && !down {
			return errors.New("usage: " + cmd.UseLine())
		}
		site.At = p.at.time
		if len(args) > 0 {
			site.Clusters = new(strings.Join(args, ","))
		}
		if down {
			site.Down = &down
		}
		return ask(ctx, site)
	})
}

// checkDownIsKnown keeps "nothing is down" from being said of clusters that may be.
func checkDownIsKnown(state *api.LossState, mayBeDown []string) error {
	if state == nil && len(mayBeDown) > 0 {
		return errors.New("it is not known which clusters are down: name the lost ones")
	}
	return nil
}

func (p *program) impactCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "impact (CLUSTER... | -l SELECTOR | --down)",
		Short:   "Show what is hit if clusters are lost, and where each application could go",
		Example: "  drtopo impact --down\n  drtopo impact -l region=east\n  drtopo impact east metro-a --at 2h",
	}
	return p.askingOfSite(cmd, func(ctx context.Context, site api.GetSiteImpactParams) error {
		impact, err := p.askImpact(ctx, site)
		if err == nil {
			err = show(p, impact, p.printer.Impact)
		}
		if err != nil {
			return err
		}
		return cmp.Or(p.checkEvidence(ctx, impact.Current, impact.LostState == nil),
			checkDownIsKnown(impact.LostState, impact.MayBeDown))
	})
}

// askImpact asks about one cluster on its own route, which every release of the service has.
func (p *program) askImpact(ctx context.Context, site api.GetSiteImpactParams) (api.Impact, error) {
	isNamed := site == api.GetSiteImpactParams{Clusters: site.Clusters, At: site.At}
	if isNamed && !strings.Contains(*site.Clusters, ",") {
		return service.Get[api.Impact](ctx, p.service,
			service.Route("clusters", *site.Clusters, "impact"), api.GetImpactParams{At: site.At})
	}
	return service.Get[api.Impact](ctx, p.service, "/impact", site)
}

func (p *program) runbookCommand() *cobra.Command {
	back := false
	cmd := &cobra.Command{
		Use:   "runbook (CLUSTER... | -l SELECTOR | --down)",
		Short: "Print the commands that fail those clusters' applications over, or with --back bring them home",
		Example: "  drtopo runbook --down\n  drtopo runbook -l region=east -o sh > failover.sh\n" +
			"  drtopo runbook east --back",
	}
	cmd.Flags().BoolVar(&back, "back", false, "the way home, once the clusters are back")
	offerFormat(cmd, formatShell)
	return p.askingOfSite(cmd, func(ctx context.Context, site api.GetSiteImpactParams) error {
		switch {
		case back && site.Down != nil:
			return errors.New("--back is for clusters that are up again, which --down does not find: name them")
		case p.output == formatShell && site.At != nil:
			return errors.New("a script for the past would act on the present: leave out --at, or -o sh")
		case p.output == formatShell && p.damage != nil:
			return p.damage // A pipe to sh would run the script whatever the exit status.
		}
		params := api.GetRunbookParams{
			Clusters: site.Clusters, LabelSelector: site.LabelSelector, Down: site.Down, Namespace: site.Namespace,
			At: site.At,
		}
		if back {
			params.Direction = new(api.DirectionBack)
		}
		if p.output == formatShell {
			params.Script = new(true)
		}
		runbook, err := service.Get[api.Runbook](ctx, p.service, "/runbook", params)
		if err != nil {
			return err
		}
		return p.showRunbook(ctx, runbook)
	})
}

func (p *program) showRunbook(ctx context.Context, runbook api.Runbook) error {
	if !runbook.ApplicationsKnown {
		return errNoApplicationKind
	}
	if err := checkDownIsKnown(runbook.LostState, runbook.MayBeDown); err != nil {
		return err
	}
	unproven := p.checkEvidence(ctx, runbook.Current, runbook.LostState == nil)
	switch {
	case runbook.Script == nil:
		return cmp.Or(show(p, runbook, p.printer.Checklist), unproven)
	// A pipe to sh would take a script with nothing in it for a success.
	case unproven == nil || len(runbook.Steps) > 0:
		p.tell("As of " + output.Age(runbook.CollectedAt, runbook.Current) + ".")
		p.printer.Script(*runbook.Script)
	}
	return unproven
}
