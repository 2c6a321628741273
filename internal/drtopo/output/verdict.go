package output

import (
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

var modeNames = map[api.Mode]string{
	api.ModeRDR: "Regional-DR (RDR, asynchronous)", api.ModeMDR: "Metro-DR (MDR, synchronous)",
}

// Pairing prints the verdict, and each reason with its remedy.
func (p *Printer) Pairing(pairing api.Pairing) {
	verdict, verb := cell{"Not eligible", red}, "cannot"
	if pairing.Eligible {
		verdict, verb = cell{"Eligible", green}, "can"
	}
	p.printf("%s: %s %s pair", p.paint(verdict), Escape(strings.Join(pairing.Clusters, " and ")), verb)
	if pairing.Mode != nil {
		p.printf(" for %s", modeNames[*pairing.Mode])
	}
	p.printf(".\n")
	p.reasons(pairing.Reasons)
}

func (p *Printer) reasons(reasons []api.Reason) {
	for _, reason := range reasons {
		p.printf("\n  %s %s", p.paint(severity(string(reason.Severity))), p.paint(cell{string(reason.Code), bold}))
		if reason.Cluster != nil {
			p.printf(" (%s)", Escape(*reason.Cluster))
		}
		p.printf("\n    %s\n    Remedy: %s\n", Escape(reason.Message), Escape(reason.Remedy))
	}
}

// Manifests prints what a pairing says to apply.
func (p *Printer) Manifests(pairing api.Pairing) error {
	if pairing.MirrorPeer != nil {
		if err := p.YAMLDocument(pairing.MirrorPeer); err != nil {
			return err
		}
	}
	if pairing.DRPolicy == nil {
		return nil
	}
	return p.YAMLDocument(pairing.DRPolicy)
}

// Impact prints the clusters and the applications that are hit, and what stands in the way of a failover.
// knowsApplications is false for files that hold none.
func (p *Printer) Impact(impact api.Impact, knowsApplications bool) {
	p.table("CLUSTER CAUSE", mapped(impact.Clusters, func(c api.HitCluster) []any {
		return []any{unlessHidden(c.Hidden, c.Name), c.Cause}
	}))
	p.printf("\n")
	if impact.HubLost {
		p.printf("%s Nothing fails over until it is recovered.\n\n", p.paint(cell{"The hub is hit too.", red}))
	}
	if !knowsApplications {
		p.printf("Which applications run on these clusters is not known.\n")
	} else if impact.ApplicationCount == 0 {
		p.printf("No protected application runs on these clusters.\n")
	}
	var reasons []api.Reason
	told := map[string]bool{}
	if len(impact.Applications) > 0 {
		p.table("NAMESPACE APPLICATION CLUSTER FAILOVER-TO READY REASONS LAST-SYNC UNCHECKED",
			mapped(impact.Applications, func(a api.HitApplication) []any {
				return []any{
					a.Namespace, a.Name, a.Cluster, unlessHidden(a.Hidden, a.FailoverTo), a.Ready,
					reasonCodes(a.Reasons), syncTime(a.LastSyncTime), linkNames(a.Unchecked),
				}
			}))
	}
	for _, application := range impact.Applications {
		for _, reason := range application.Reasons {
			if !told[reason.Message] {
				told[reason.Message], reasons = true, append(reasons, reason)
			}
		}
	}
	p.reasons(reasons)
	if withheld := impact.ApplicationCount - len(impact.Applications); withheld > 0 {
		p.printf("Protected applications that are hit, and that you may not list: %d.\n", withheld)
	}
}
