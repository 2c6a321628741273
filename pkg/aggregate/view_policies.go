package aggregate

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Policies lists by name the DRPolicies whose clusters are all visible, or with a cluster those that name it.
func (v View) Policies(cluster *string) []api.Policy {
	answers := []api.Policy{}
	for policy := range v.fleet.AllPolicies() {
		if cluster != nil && !slices.Contains(policy.Clusters, *cluster) || !v.seesAll(policy.Clusters...) {
			continue
		}
		answer := storedPolicy(policy)
		answer.State = causes.PolicyState(v.fleet, policy)
		answer.Applications = v.countsWithAge(v.count(v.fleet.ApplicationsUnder(policy.Name)).applications)
		answers = append(answers, answer)
	}
	return answers
}

// WorstLags gives, for each policy with an interval, the time since the oldest of its applications' last syncs.
func (v View) WorstLags() map[string]time.Duration {
	lags := map[string]time.Duration{}
	for app := range v.fleet.AllApplications() {
		synced := v.syncTimes.Of(app)
		if synced != nil && v.moment != nil && (app.RPO == api.RPOMet || app.IsBehind()) && v.seesEveryCluster() {
			lags[app.Policy] = max(lags[app.Policy], v.moment.Sub(*synced))
		}
	}
	return lags
}

// storedPolicy gives the fields that an answer shows as they are stored.
func storedPolicy(p *inventory.DRPolicy) api.Policy {
	answer := api.Policy{
		Name: p.Name, Clusters: append([]string{}, p.Mentions()...), Interval: generic.NilIfEmpty(p.Interval),
		Mode: p.Mode(), Labels: generic.If(p.Labels == nil, map[string]string{}, p.Labels),
		PeerClasses: make([]api.PeerClass, len(p.PeerClasses)),
	}
	for i, class := range p.PeerClasses {
		answer.PeerClasses[i] = api.PeerClass{
			StorageClass: class.StorageClass, Mode: api.ModeRDR, ReplicationID: generic.NilIfEmpty(class.ReplicationID),
			Offloaded: class.Offloaded,
		}
		if class.Sync {
			answer.PeerClasses[i].Mode = api.ModeMDR
		}
	}
	return answer
}
