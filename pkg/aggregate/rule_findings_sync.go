package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

var syncFindingRules = []findingRule{{
	code: api.FindingCodeSyncBehind, severity: api.FindingSeverityWarning, whole: findSyncBehind,
	remedy: remedySyncBehind,
}}

// auditSyncs runs the rule whose message depends on the moment.
func (v View) auditSyncs() findingList {
	a := v.newAudit()
	a.run(syncFindingRules, func() { a.rule.whole(a) })
	return a.findings()
}

// findSyncBehind reports once for each policy and direction. An action stops the syncs, and has findings of its own.
func findSyncBehind(a *audit) {
	behind := map[[2]string][]*Application{}
	for app := range a.fleet.applicationsBehind.all() {
		isRelocating := app.Settling && app.Action == actionRelocate
		if a.counts(app) && !app.isMoving() && !isRelocating {
			key := [2]string{app.Policy, app.runsOn()}
			behind[key] = append(behind[key], app)
		}
	}
	for key, apps := range behind {
		policy := a.fleet.policies.get(key[0], "")
		if policy == nil {
			continue
		}
		slices.SortStableFunc(apps, compareLag)
		message := say("Syncs from %s under %s are behind. The oldest was %s.", value("cluster", key[1]),
			a.object(policy), a.describeLag(apps[0], policy))
		d := a.report(message, append([]string{key[1]}, policy.Clusters...)...).hits(apps...).about(policy).
			errorIf(apps[0].RPO == api.RPOCritical)
		d.about(appendFacts(nil, apps[:min(len(apps), maxObjects)])...).namesApplications = true
	}
}

// compareLag sorts by stored facts alone, so that all pages of a revision agree: those behind with the oldest sync
// first, then those whose RPO is not known, then the rest.
func compareLag(a, b *Application) int {
	rank := func(app *Application) int {
		switch {
		case app.IsBehind() && app.LastSyncTime != nil:
			return 0
		case app.RPO == api.RPOMet || app.RPO == api.RPONotApplicable:
			return 2
		}
		return 1
	}
	if rank(a) == 0 && rank(b) == 0 {
		return a.LastSyncTime.Compare(*b.LastSyncTime)
	}
	return rank(a) - rank(b)
}
