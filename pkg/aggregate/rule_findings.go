package aggregate

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

type findingList = []api.Finding

// audit is one run of the finding rules.
type audit struct {
	View
	findings findingList
	rule     *findingRule
}

// findingRule is one finding code with its test, which is of each cluster, of each pair, or of the whole fleet.
type findingRule struct {
	code     api.FindingCode
	severity api.FindingSeverity
	remedy   string
	cluster  func(*audit, side)
	pair     func(*audit, pair)
	whole    func(*audit)
	// worseIfPaired makes it an error for a cluster that DR depends on.
	worseIfPaired bool
}

var severityOrder = []api.FindingSeverity{api.FindingSeverityError, api.FindingSeverityWarning, api.FindingSeverityInfo}

func (v View) audit() findingList {
	var sides []side
	for cluster := range v.fleet.clusters.all() {
		if v.sees(cluster.Name) {
			sides = append(sides, v.fleet.side(cluster))
		}
	}
	pairs := slices.DeleteFunc(v.fleet.pairs(), func(p pair) bool { return !v.sees(p.names[0]) && !v.sees(p.names[1]) })

	a := &audit{View: v}
	for i := range clusterFindingRules {
		a.rule = &clusterFindingRules[i]
		for _, s := range sides {
			a.rule.cluster(a, s)
		}
	}
	for i := range pairFindingRules {
		a.rule = &pairFindingRules[i]
		for _, p := range pairs {
			a.rule.pair(a, p)
		}
	}
	for i := range fleetFindingRules {
		a.rule = &fleetFindingRules[i]
		a.rule.whole(a)
	}
	slices.SortFunc(a.findings, compareFindings)
	// A finding about several clusters is made once for each of them.
	return slices.CompactFunc(a.findings, func(x, y api.Finding) bool { return compareFindings(x, y) == 0 })
}

func compareFindings(a, b api.Finding) int {
	if a.Severity != b.Severity {
		return slices.Index(severityOrder, a.Severity) - slices.Index(severityOrder, b.Severity)
	}
	if a.Code != b.Code {
		return cmp.Compare(a.Code, b.Code)
	}
	return cmp.Or(slices.Compare(a.Clusters, b.Clusters), cmp.Compare(a.Message, b.Message))
}

// report records the running rule. The first cluster is the one that it is about.
func (a *audit) report(message string, clusters ...string) {
	severity := a.rule.severity
	if a.rule.worseIfPaired && a.fleet.isPaired(clusters[0]) {
		severity = api.FindingSeverityError
	}
	if len(clusters) > 1 {
		clusters = distinct(clusters...)
	}
	shown := a.visible(clusters)
	a.findings = append(a.findings, api.Finding{
		Code: a.rule.code, Severity: severity, Clusters: shown, Hidden: len(shown) < len(clusters), Message: message,
		Remedy: a.rule.remedy,
	})
}
