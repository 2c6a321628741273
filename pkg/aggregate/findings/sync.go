package findings

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// laggards are the applications that share a finding.
type laggards struct {
	*failover.Direction
	areAccepted bool
}

// noteSyncBehind leaves out an action and an outage, which stop the syncs and have findings of their own.
func noteSyncBehind(a *audit, f *failover.Verdict, r codes.Reason) {
	isRelocating := f.App.Settling && f.App.Action == inventory.ActionRelocate
	if !f.App.IsMoving() && !isRelocating && !slices.ContainsFunc(f.Policy.Clusters,
		a.fleet.IsCutOff) {
		key := laggards{f.Direction, r.IsAccepted}
		a.behind[key] = append(a.behind[key], f.App)
	}
}

// reportSyncsBehind reports once for each policy and direction.
func (a *audit) reportSyncsBehind() {
	a.rule = rule{code: codes.SyncBehind}
	for d, apps := range a.behind {
		slices.SortStableFunc(apps, inventory.CompareLag)
		why, remedy := d.WhyBehind(a.fleet, apps[0])
		message := phrase.Say("Syncs from %s under %s are behind. The oldest was %s.%s", phrase.Subject(d.Home),
			phrase.Object(d.Policy), phrase.Naming(phrase.ApplicationRef{Application: apps[0]},
				phrase.Lag(apps[0], d.Policy), phrase.LongAgo), why)
		finding := a.report(message, append([]string{d.Home}, d.Policy.Clusters...)...).hits(apps...).about(d.Policy).
			about(inventory.AppendFacts(nil, apps)...).errorIf(slices.ContainsFunc(apps, isCritical)).affects(d.Home)
		finding.NamesApplications, finding.Ticks, finding.Remedy = true, true, phrase.Say(remedy)
		if d.areAccepted {
			finding.accept()
		}
	}
}

func isCritical(app *inventory.Application) bool { return app.RPO == api.RPOCritical }
