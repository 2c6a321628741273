package output

import (
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/odf-topology/odf-topology/api"
)

// describeLoss says in plain sentences whether a loss has happened.
func describeLoss(state *api.LossState, lost, mayBeDown []string) string {
	names := strings.Join(lost, ", ")
	if names == "" {
		names = "a hidden cluster"
	}
	var text string
	switch {
	case state == nil && len(mayBeDown) == 0:
		text = "No cluster is down."
	case state == nil:
		text = "No cluster is known to be down."
	case *state == api.LossStateHappened:
		text = "This loss has happened. Not available: " + names + "."
	case *state == api.LossStatePartial:
		text = "This loss has happened in part. Only some of these are known to be down: " + names + "."
	case *state == api.LossStateSupposed:
		text = "This loss is supposed. Still available: " + names + "."
	default:
		text = "Whether this loss has happened is not known: " + names + "."
	}
	if len(mayBeDown) > 0 {
		text += " Of unknown availability, and left out: " + strings.Join(mayBeDown, ", ") + "."
	}
	return text
}

// Impact prints the clusters and the applications that are hit, and what stands in the way of a failover.
// knowsApplications is false for files that hold none.
func (p *Printer) Impact(impact api.Impact, knowsApplications bool) {
	if len(impact.Clusters) > 0 {
		p.table("CLUSTER CAUSE", mapped(impact.Clusters, func(c api.HitCluster) []any {
			return []any{unlessHidden(c.Hidden, c.Name), c.Cause}
		}))
		p.printf("\n")
	}
	// An earlier release of the service does not say.
	if impact.Lost != nil {
		p.printf("%s\n", Escape(describeLoss(impact.LostState, impact.Lost, impact.MayBeDown)))
	}
	if impact.HubLost {
		p.printf("%s Nothing fails over until it is recovered.\n", p.paint(cell{"The hub is hit too.", red}))
	}
	switch {
	case len(impact.Clusters) == 0:
	case !knowsApplications:
		p.printf("Which applications run on these clusters is not known.\n")
	case impact.ApplicationCount == 0:
		p.printf("%s runs on these clusters.\n", Escape(p.noApplication()))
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

// noApplication names the filter, since a workload's namespace is easily given for its DRPlacementControl's.
func (p *Printer) noApplication() string {
	if p.Namespace != "" {
		return "Only DRPlacementControls in namespace " + p.Namespace + " were looked at. None of their applications"
	}
	return "No protected application"
}

func (p *Printer) hitApplications(apps []api.HitApplication) {
	if len(apps) == 0 {
		return
	}
	p.printf("\n")
	p.table("NAMESPACE APPLICATION CLUSTER? FAILOVER-TO READY REASONS DATA-LOSS LAST-SYNC? UNCHECKED",
		mapped(apps, func(a api.HitApplication) []any {
			return []any{
				a.Namespace, a.Name, a.Cluster, unlessHidden(a.Hidden, a.FailoverTo), a.Ready,
				reasonCodes(a.Reasons), dataLoss(a.DataLossSeconds), syncTime(a.LastSyncTime), linkNames(a.Unchecked),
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
	return cell{text: duration.HumanDuration(time.Duration(*seconds) * time.Second)}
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
