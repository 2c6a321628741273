package aggregate

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
)

// Policies lists by name the DRPolicies whose clusters are all visible, or with a cluster those that name it.
func (v View) Policies(cluster *string) []api.Policy {
	planner, answers := v.newPlanner(nil), []api.Policy{}
	for policy := range v.fleet.policies.all() {
		if cluster != nil && !slices.Contains(policy.Clusters, *cluster) || !v.seesAll(policy.Clusters...) {
			continue
		}
		answer := policy.describe()
		answer.State = v.fleet.stateOf(policy)
		answer.Applications = v.countsWithAge(planner.count(v.applicationsUnder(policy)).applications)
		answers = append(answers, answer)
	}
	return answers
}

// WorstLags gives, for each policy with an interval, the time since the oldest of its applications' last syncs.
func (v View) WorstLags() map[string]time.Duration {
	lags := map[string]time.Duration{}
	for app := range v.fleet.applications.all() {
		synced := v.syncTimes.of(app)
		if synced != nil && v.moment != nil && (app.RPO == api.RPOMet || app.IsBehind()) && v.seesEveryCluster() {
			lags[app.Policy] = max(lags[app.Policy], v.moment.Sub(*synced))
		}
	}
	return lags
}
