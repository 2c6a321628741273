package facts

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// noteLostReport is for a cluster whose facts do not come from an agent. If they did, or should, it says so, and keeps
// the failures of the last report in the content that it returns: losing evidence must not make things look better.
func (o clusterObjects) noteLostReport(cluster *inventory.Cluster, now *content, last memory) *content {
	agent, before := last.cluster.Agent, last.content
	if o.Report != nil {
		agent, before = o.Report.agent, o.Report.content
	}
	isAwaited := o.KnowsReports && o.Addon != nil && o.Addon.available.ok
	if agent == nil && last.cluster.LostReport == nil && !isAwaited {
		return now
	}
	cluster.LostReport = cmp.Or(last.cluster.LostReport, &inventory.LostReport{})
	if agent != nil {
		isOnProvider := len(now.providers) > 0 && slices.ContainsFunc(before.providers, (*inventory.Provider).HasFailed)
		cluster.LostReport = &inventory.LostReport{
			HadFailed:  len(agent.FailedClients) > 0 || agent.HasFailedStorage && !isOnProvider,
			Protection: agent.Protection,
		}
	}
	kept := *now
	kept.providers = withFailures(now.providers, before.providers, (*inventory.Provider).HasFailed,
		func(p inventory.Provider, old *inventory.Provider) *inventory.Provider {
			p.Health = old.Health
			return &p
		})
	kept.clients = withFailures(now.clients, before.clients, (*inventory.Client).IsOutOfService,
		func(c inventory.Client, old *inventory.Client) *inventory.Client {
			c.State = old.State
			return &c
		})
	return &kept
}

func withFailures[T any, F interface {
	*T
	inventory.Fact
}](now, before []F, hasFailed func(F) bool, copyFailure func(T, F) F) []F {
	failed := map[string]F{}
	for _, fact := range before {
		if hasFailed(fact) {
			failed[fact.Key()] = fact
		}
	}
	kept := slices.Clone(now)
	for i, fact := range now {
		if old := failed[fact.Key()]; old != nil {
			kept[i] = copyFailure(*fact, old)
		}
	}
	return kept
}
