package output

import (
	"github.com/odf-topology/odf-topology/api"
)

// Impact prints the clusters and the applications that are hit, and what stands in the way of a failover.
func (p *Printer) Impact(impact api.Impact) {
	if len(impact.Clusters) > 0 {
		p.table("CLUSTER CAUSE", mapped(impact.Clusters, func(c api.HitCluster) []any {
			return []any{unlessHidden(c.Hidden, c.Name), c.Cause}
		}))
		p.printf("\n")
	}
	p.printf("%s\n", Escape(impact.Description))
	p.asOf(impact.CollectedAt, impact.Current)
	if impact.HubLost {
		p.printf("%s Nothing fails over until it is recovered.\n", p.paint(cell{"The hub is hit too.", red}))
	}
	if withheld := impact.ApplicationCount - len(impact.Applications); withheld > 0 {
		p.printf("Protected applications that are hit, and that you may not list: %d.\n", withheld)
	}
	p.hitApplications(impact.Applications)
	p.exposed(impact)
	if len(impact.UnmanagedClients) > 0 {
		p.printf("\nThese clients lose their storage too, and the hub does not manage them:\n")
		p.table("PROVIDER CLIENT CLUSTER-ID? RESOLUTION", mapped(impact.UnmanagedClients, func(c api.Client) []any {
			return []any{c.Provider.Cluster, unlessHidden(c.Hidden, c.Name), c.ClusterID, c.Resolution}
		}))
	}
}

func (p *Printer) hitApplications(apps []api.HitApplication) {
	if len(apps) == 0 {
		return
	}
	p.printf("\n")
	p.table("NAMESPACE APPLICATION CLUSTER? FAILOVER-TO READY REASONS DATA-LOSS LAST-SYNC? LAST-CAPTURE? UNCHECKED "+
		"STATE",
		mapped(apps, func(a api.HitApplication) []any {
			ready, lost := readiness(a.Ready, a.AfterFencing), dataLoss(a.DataLossSeconds)
			if a.DataLossIsBound {
				lost.text = "at most " + lost.text
			}
			if a.HasLeft {
				ready, lost = "Has left", cell{text: "-"}
			}
			return []any{
				a.Namespace, a.Name, a.Cluster, unlessHidden(a.Hidden, a.FailoverTo), ready,
				reasonCodes(a.Reasons), lost, syncTime(a.LastSyncTime), syncTime(a.LastCaptureTime),
				linkNames(a.Unchecked), state(a.State),
			}
		}))
	var reasons []api.Reason
	told := map[string]bool{}
	for _, app := range apps {
		for _, reason := range app.Reasons {
			if !told[reason.Message] {
				told[reason.Message], reasons = true, append(reasons, reason)
			}
		}
	}
	p.reasons(reasons)
}

func dataLoss(seconds *int) cell {
	if seconds == nil {
		return cell{unknown, yellow}
	}
	return cell{text: Span(seconds, "")}
}

func (p *Printer) exposed(impact api.Impact) {
	if len(impact.Exposed) > 0 {
		p.printf("\nThese keep running, and have no cluster left to fail over to:\n")
		p.table("NAMESPACE APPLICATION CLUSTER LOST-TARGET",
			mapped(impact.Exposed, func(a api.ExposedApplication) []any {
				return []any{a.Namespace, a.Name, a.Cluster, unlessHidden(a.Target == nil, a.Target)}
			}))
	}
	if withheld := impact.ExposedCount - len(impact.Exposed); withheld > 0 {
		p.printf("\nApplications that lose their target, and that you may not list: %d.\n", withheld)
	}
}
