package aggregate

import (
	"iter"
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

const (
	maxClustersDown  = 100
	maxWorstFindings = 10
)

// Summary gives the fleet in one screen. The caller fills in the revision and the hub.
func (v View) Summary() api.Summary {
	summary := api.Summary{Applications: v.ProtectionCounts(), UnknownKinds: []string{}}
	summary.Clusters, summary.ClustersDown = v.countClusters()
	for _, p := range v.fleet.pairs() {
		if len(v.visible(p.names[:])) == 0 {
			continue
		}
		switch ready := v.fleet.pairReady(p); {
		case ready == nil:
			summary.Pairs.Unknown++
		case *ready:
			summary.Pairs.Ready++
		default:
			summary.Pairs.NotReady++
		}
	}
	summary.Findings, summary.WorstFindings = v.countFindings()
	for condition := range v.fleet.conditions.all() {
		if condition.Type == ConditionNotListed || condition.Type == ConditionNotInFiles {
			summary.UnknownKinds = append(summary.UnknownKinds, condition.Subject)
		}
	}
	return summary
}

// ProtectionCounts counts the applications on the visible clusters.
func (v View) ProtectionCounts() api.ProtectionCounts {
	return v.newPlanner(nil).countProtection(v.fleet.applications.all())
}

func (p *planner) countProtection(apps iter.Seq[*Application]) (counts api.ProtectionCounts) {
	for app := range apps {
		if !p.counts(app) {
			continue
		}
		switch p.plan(app).protection() {
		case api.ProtectionProtected:
			counts.Protected++
		case api.ProtectionAtRisk:
			counts.AtRisk++
		case api.ProtectionUnknown:
			counts.Unknown++
		case api.ProtectionUnprotected:
			counts.Unprotected++
		}
	}
	return counts
}

func (v View) countClusters() (counts api.ClusterCounts, down []string) {
	var needed, others []string
	for cluster := range v.fleet.clusters.all() {
		if !v.sees(cluster.Name) {
			continue
		}
		counts.Total++
		if v.fleet.side(cluster).isStale() {
			counts.Stale++
		}
		switch {
		case cluster.AvailabilityUnknown:
			counts.Unknown++
		case cluster.Available:
		case len(v.fleet.pairedUsers(cluster)) > 0:
			needed = append(needed, cluster.Name)
		default:
			others = append(others, cluster.Name)
		}
	}
	down = append(append([]string{}, needed...), others...)
	counts.Down = len(down)
	return counts, down[:min(len(down), maxClustersDown)]
}

func (v View) countFindings() (counts api.FindingCounts, worst []api.Finding) {
	findings := v.Findings(FindingFilter{})
	for _, finding := range findings {
		switch finding.Severity {
		case api.FindingSeverityError:
			counts.Error++
		case api.FindingSeverityWarning:
			counts.Warning++
		case api.FindingSeverityInfo:
			counts.Info++
		}
	}
	byApplications := func(a, b api.Finding) int { return b.Applications - a.Applications }
	slices.SortStableFunc(findings[:counts.Error], byApplications)
	slices.SortStableFunc(findings[counts.Error:counts.Error+counts.Warning], byApplications)
	return counts, append([]api.Finding{}, findings[:min(counts.Error+counts.Warning, maxWorstFindings)]...)
}
