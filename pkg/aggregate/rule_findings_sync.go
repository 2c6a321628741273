package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

var syncFindingRules = []findingRule{{
	code: api.FindingCodeSyncBehind, severity: api.FindingSeverityWarning, applications: findSyncBehind,
	remedy: remedySyncBehind,
}}

// laggedFinding is a SyncBehind as it reads while the lag is worded in one way, which is for a minute or more.
type laggedFinding struct {
	api.Finding
	lag string
}

// withLag words a finding for the view's moment. The lag ends the message, so it does not move a finding in the order.
func (v View) withLag(f *finding) *api.Finding {
	if f.behind == nil || v.moment == nil {
		return &f.Finding
	}
	oldest := f.behind[0]
	lag := v.describeLag(oldest, v.fleet.policies.get(oldest.Policy, "")).text
	lagged := f.lagged.Load()
	if lagged == nil || lagged.lag != lag {
		a := v.newAudit()
		a.run(syncFindingRules, func() { a.rule.applications(a, f.behind) })
		lagged = &laggedFinding{a.findings()[0].Finding, lag}
		f.lagged.Store(lagged)
	}
	return &lagged.Finding
}

// findSyncBehind reports once for each policy and direction. An action or an outage stops the syncs, and has
// findings of its own.
func findSyncBehind(a *audit, applications []*Application) {
	behind := map[[2]string][]*Application{}
	for _, app := range applications {
		isRelocating := app.Settling && app.Action == actionRelocate
		if app.IsBehind() && a.counts(app) && !app.isMoving() && !isRelocating {
			key := [2]string{app.Policy, app.runsOn()}
			behind[key] = append(behind[key], app)
		}
	}
	for key, apps := range behind {
		policy := a.fleet.policies.get(key[0], "")
		if policy == nil || slices.ContainsFunc(policy.Clusters, a.fleet.isCutOff) {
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

// isCutOff is false of a name that is no cluster's.
func (f *Fleet) isCutOff(name string) bool {
	s, exists := f.sideNamed(name)
	return exists && s.isCutOff()
}
