package drtopo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/prometheus/common/model"
	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
)

var (
	errNotCurrent = errors.New("the facts are not current, so this may no longer hold: --direct reads the hub itself")
	errNoCluster  = errors.New("you see no cluster, so this proves nothing: check the hub, and your right to get " +
		"ManagedClusters")
	errNoApplicationKind = errors.New("DRPlacementControls are not served, not readable or not in the files, so " +
		"nothing is known of applications")
)

// span is a flag for a duration that may be given in days.
type span struct{ model.Duration }

func (p *program) statusCommand() *cobra.Command {
	var failOn *api.Protection
	maxAge := span{model.Duration(time.Hour)}
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show the fleet in one screen; exit with 1 on bad news, and with 2 if good news cannot be proven",
		Example: "  drtopo status\n  drtopo status --fail-on AtRisk\n  drtopo status --at 2h\n" +
			"  drtopo --from hub.json.gz status --max-age 1d",
	}
	addFilter(cmd, &failOn, "fail-on", "the protection from which to exit with 1", api.ProtectionUnprotected,
		api.ProtectionAtRisk)
	cmd.Flags().Var(&maxAge, "max-age", "exit with 2 if the facts are older than this, unless --at is given")
	return p.asking(cmd, 0, func(ctx context.Context, _ []string) error {
		s, err := service.Get[api.Summary](ctx, p.service, "/summary", api.GetSummaryParams{At: p.at.time})
		if err == nil {
			err = show(p, s, p.printer.Summary)
		}
		switch {
		case err != nil:
			return err
		case s.Applications.Unprotected+s.States[string(api.WorkloadStateDown)]+s.Findings.Error > 0,
			failOn != nil && *failOn == api.ProtectionAtRisk && s.Applications.AtRisk > 0:
			return errNegative
		case s.Current && s.CollectedAt == nil:
			return errors.New("the files do not say when they were saved: give that time with --at")
		case s.Current && !cmd.Flags().Changed("at") && time.Since(*s.CollectedAt) > time.Duration(maxAge.Duration):
			return fmt.Errorf("the facts are older than --max-age, %s: give --at to judge them as of their time",
				maxAge)
		}
		return checkProven(s)
	})
}

// checkProven fails if a summary with no bad news may only lack the evidence.
func checkProven(s api.Summary) error {
	switch {
	case !s.Current:
		return errNotCurrent
	case s.Clusters.Total == 0:
		return errNoCluster
	case !s.ListsApplications:
		return errors.New("you may not list DRPlacementControls, so nothing is proven of applications")
	case lacksApplicationKind(s):
		return errNoApplicationKind
	case s.Applications.Unknown+s.States[string(api.WorkloadStateUnknown)] > 0:
		return errors.New("it is not known whether every application would come back: see drtopo applications")
	}
	return nil
}

func lacksApplicationKind(s api.Summary) bool {
	return slices.Contains(s.UnknownKinds, kindListedBy["applications"])
}

// checkEvidence fails if an answer is not current, or is empty because the caller sees no cluster.
func (p *program) checkEvidence(ctx context.Context, isCurrent, isEmpty bool) error {
	if !isCurrent {
		return errNotCurrent
	}
	if !isEmpty {
		return nil
	}
	s, err := service.Get[api.Summary](ctx, p.service, "/summary", api.GetSummaryParams{At: p.at.time})
	if err == nil && s.Clusters.Total == 0 {
		return errNoCluster
	}
	return err
}
