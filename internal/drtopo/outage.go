package drtopo

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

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
	addApplicationFlags(cmd, &site.Namespace, &site.ApplicationSelector)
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
		Use:   "impact (CLUSTER... | -l SELECTOR | --down)",
		Short: "Show what is hit if clusters are lost, and where each application could go",
		Example: "  drtopo impact --down\n  drtopo impact -l region=east\n  drtopo impact east metro-a --at 2h\n" +
			"  drtopo impact --down --apps tier=1 --watch",
	}
	watch := cmd.Flags().BoolP("watch", "w", false, "follow the recovery, until all applications serve")
	timeout := cmd.Flags().Duration("timeout", 30*time.Minute, "with --watch: exit with 1 if they do not serve by then")
	return p.askingOfSite(cmd, func(ctx context.Context, site api.GetSiteImpactParams) error {
		if *watch {
			return p.followRecovery(ctx, site, *timeout)
		}
		impact, err := service.Get[api.Impact](ctx, p.service, "/impact", site)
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

func (p *program) runbookCommand() *cobra.Command {
	back := false
	cmd := &cobra.Command{
		Use:   "runbook (CLUSTER... | -l SELECTOR | --down)",
		Short: "Print the commands that fail those clusters' applications over, move or test them, or bring them home",
		Example: "  drtopo runbook --down\n  drtopo runbook -l region=east -o sh > failover.sh\n" +
			"  drtopo runbook east --relocate\n  drtopo runbook east --test --apps tier=1\n  drtopo runbook east " +
			"--back",
	}
	cmd.Flags().BoolVar(&back, "back", false, "the way home for what has left, and the end of any test")
	relocate := cmd.Flags().Bool("relocate", false, "a planned move that loses nothing, while both clusters are up")
	test := cmd.Flags().Bool("test", false,
		"a test failover beside the real copy, and its end; with --back, only the end")
	cmd.MarkFlagsMutuallyExclusive("relocate", "test")
	offerFormat(cmd, formatShell)
	return p.askingOfSite(cmd, func(ctx context.Context, site api.GetSiteImpactParams) error {
		switch {
		case back && site.Down != nil:
			return errors.New("--back is for clusters that are up again, which --down does not find: name them")
		case (*relocate || *test) && site.Down != nil:
			return errors.New("--relocate and --test need clusters that are up, which --down does not find: name them")
		case p.output == formatShell && site.At != nil:
			return errors.New("a script for the past would act on the present: leave out --at, or -o sh")
		case p.output == formatShell && p.damage != nil:
			return p.damage // A pipe to sh would run the script whatever the exit status.
		}
		params := api.GetRunbookParams{
			Clusters: site.Clusters, LabelSelector: site.LabelSelector, Down: site.Down, Namespace: site.Namespace,
			ApplicationSelector: site.ApplicationSelector, At: site.At,
		}
		if *relocate {
			params.Action = new(api.RunbookActionRelocate)
		} else if *test {
			params.Action = new(api.RunbookActionTest)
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
	case unproven == nil || slices.ContainsFunc(runbook.Steps, func(s api.Step) bool {
		return s.State != api.StepStateDone
	}):
		p.tell("As of " + output.Age(runbook.CollectedAt, runbook.Current) + ".")
		p.printer.Script(*runbook.Script)
	}
	return unproven
}
