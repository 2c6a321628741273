package aggregate

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

const (
	maxClustersDown  = 100
	maxWorstFindings = 10
)

// tally is the summary of a part of the fleet, or of several.
type tally struct {
	clusters      api.ClusterCounts
	pairs         api.PairCounts
	applications  api.ProtectionCounts
	findings      api.FindingCounts
	coverage      api.CoverageCounts
	states        map[string]int
	withoutTarget int
	// neededDown are the clusters that are down and that a pair depends on, and otherDown the rest.
	neededDown, otherDown []string
	worst                 []*finding
}

// Summary gives the fleet in one screen. The caller fills in the revision and the hub.
func (v View) Summary() api.Summary {
	whole := &tally{}
	whole.countFindings(v.fleetFindings())
	t := sum(append(v.tallies(), whole))
	down := append(append([]string{}, t.neededDown...), t.otherDown...)
	summary := api.Summary{
		Applications: v.countsWithAge(t.applications), Clusters: t.clusters, Pairs: t.pairs, Findings: t.findings,
		ClustersDown: generic.FirstOf(down, maxClustersDown), WorstFindings: v.describeFindings(t.worst),
		UnknownKinds: []string{}, States: t.states, WithoutTarget: t.withoutTarget,
		ListsApplications: !v.access.HideApplications,
	}
	if summary.ListsApplications {
		summary.Coverage = &t.coverage
	}
	for _, conditionType := range []string{
		inventory.ConditionNotInFiles, inventory.ConditionNotListed, inventory.ConditionNotServed,
	} {
		for _, condition := range v.fleet.ConditionsOf(conditionType) {
			summary.UnknownKinds = append(summary.UnknownKinds, condition.Subject)
		}
	}
	return summary
}

// ProtectionCounts counts the applications on the visible clusters.
func (v View) ProtectionCounts() api.ProtectionCounts {
	return v.countsWithAge(sum(v.tallies()).applications)
}

// tallies cover the fleet between them.
func (v View) tallies() (tallies []*tally) {
	for _, s := range v.fleet.Shards() {
		tallies = append(tallies, shared(v, &s.Memo, s.Mentions, func(v View) *tally {
			ofParts := make([]*tally, len(s.Parts()))
			for i, part := range s.Parts() {
				ofParts[i] = v.tallyOf(part)
			}
			return sum(ofParts)
		}))
	}
	return tallies
}

func (v View) tallyOf(part *inventory.Part) *tally {
	return shared(v, &part.Memo, part.Mentions, func(v View) *tally {
		m := v.fleet.MembersOf(part)
		t := v.count(m.Applications)
		t.countClusters(v, m.Clusters)
		t.countPairs(v, m.Pairs)
		t.countFindings(v.findingsIn(part))
		return sum([]*tally{t})
	})
}

// sum also sorts the lists, and cuts them to what a summary can show.
func sum(tallies []*tally) *tally {
	total := &tally{states: map[string]int{}}
	for _, t := range tallies {
		total.add(t)
	}
	slices.Sort(total.neededDown)
	slices.Sort(total.otherDown)
	total.neededDown = generic.FirstOf(total.neededDown, maxClustersDown)
	total.otherDown = generic.FirstOf(total.otherDown, maxClustersDown)
	return total
}

func (t *tally) add(other *tally) {
	t.clusters.Total += other.clusters.Total
	t.clusters.Down += other.clusters.Down
	t.clusters.Stale += other.clusters.Stale
	t.clusters.Unknown += other.clusters.Unknown
	t.pairs.Ready += other.pairs.Ready
	t.pairs.NotReady += other.pairs.NotReady
	t.pairs.Unknown += other.pairs.Unknown
	t.applications.Protected += other.applications.Protected
	t.applications.AtRisk += other.applications.AtRisk
	t.applications.Unprotected += other.applications.Unprotected
	t.applications.Unknown += other.applications.Unknown
	t.coverage.Protected += other.coverage.Protected
	t.coverage.Unprotected += other.coverage.Unprotected
	t.coverage.UnknownClusters += other.coverage.UnknownClusters
	t.withoutTarget += other.withoutTarget
	for state, count := range other.states {
		t.states[state] += count
	}
	t.findings.Error += other.findings.Error
	t.findings.Warning += other.findings.Warning
	t.findings.Info += other.findings.Info
	t.neededDown, t.otherDown = append(t.neededDown, other.neededDown...), append(t.otherDown, other.otherDown...)
	for _, f := range other.worst {
		if !t.rankAmongWorst(f) {
			break
		}
	}
}

// rankAmongWorst reports whether the finding is one of the worst so far.
func (t *tally) rankAmongWorst(f *finding) bool {
	compare := func(a, b *finding) int {
		if order := cmp.Or(a.rank-b.rank, b.Applications-a.Applications); order != 0 {
			return order
		}
		return compareFindings(a, b)
	}
	if len(t.worst) == maxWorstFindings && compare(f, t.worst[maxWorstFindings-1]) > 0 {
		return false
	}
	at, _ := slices.BinarySearchFunc(t.worst, f, compare)
	t.worst = generic.FirstOf(slices.Insert(t.worst, at, f), maxWorstFindings)
	return true
}

func (v View) count(apps []*inventory.Application) *tally {
	t := &tally{states: map[string]int{}}
	counts := &t.applications
	for _, app := range apps {
		if !v.counts(app) {
			continue
		}
		f := failover.Of(v.fleet, app)
		state := f.State
		t.states[string(state)]++
		if state != api.WorkloadStateDown && app.IsDeployed() && f.Target != "" && f.TargetSide.IsCutOff() {
			t.withoutTarget++
		}
		switch f.Protection {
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
	return t
}

func (t *tally) countClusters(v View, clusters []*inventory.Cluster) {
	for _, cluster := range clusters {
		if !v.sees(cluster.Name) {
			continue
		}
		t.clusters.Total++
		t.countCoverage(cluster)
		if v.fleet.Side(cluster).IsStale() {
			t.clusters.Stale++
		}
		switch {
		case cluster.AvailabilityUnknown:
			t.clusters.Unknown++
		case cluster.Available:
		case len(v.fleet.PairedUsers(cluster)) > 0:
			t.neededDown = append(t.neededDown, cluster.Name)
		default:
			t.otherDown = append(t.otherDown, cluster.Name)
		}
	}
	t.clusters.Down = len(t.neededDown) + len(t.otherDown)
}

func (t *tally) countPairs(v View, pairs []inventory.Pair) {
	for _, p := range pairs {
		if !v.seesAny(p.Names[:]...) {
			continue
		}
		switch ready := causes.PairReady(v.fleet, p); {
		case ready == nil:
			t.pairs.Unknown++
		case *ready:
			t.pairs.Ready++
		default:
			t.pairs.NotReady++
		}
	}
}

func (t *tally) countFindings(findings []*finding) {
	for _, f := range findings {
		switch f.Severity {
		case api.FindingSeverityError:
			t.findings.Error++
			t.rankAmongWorst(f)
		case api.FindingSeverityWarning:
			t.findings.Warning++
			t.rankAmongWorst(f)
		case api.FindingSeverityInfo:
			t.findings.Info++
		}
	}
}
