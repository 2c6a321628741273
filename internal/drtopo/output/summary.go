package output

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/odf-topology/odf-topology/api"
)

// Age gives the time of some facts, and how long ago that was.
func Age(collectedAt *time.Time, isCurrent bool) string {
	if collectedAt == nil {
		return "an unknown time"
	}
	age := duration.HumanDuration(max(time.Since(*collectedAt), 0))
	text := fmt.Sprintf("%s, %s ago", syncTime(collectedAt), age)
	if !isCurrent {
		text += ", and not current"
	}
	return text
}

func age(collectedAt *time.Time, isCurrent bool) cell {
	if isCurrent {
		return cell{text: Age(collectedAt, isCurrent)}
	}
	return cell{Age(collectedAt, isCurrent), red}
}

func (p *Printer) asOf(collectedAt *time.Time, isCurrent bool) {
	p.printf("As of %s.\n", p.paint(age(collectedAt, isCurrent)))
}

// stateOrder has the worst first.
var stateOrder = []api.WorkloadState{
	api.WorkloadStateDown, api.WorkloadStateRefused, api.WorkloadStateRequested, api.WorkloadStateFailingOver,
	api.WorkloadStateRelocating, api.WorkloadStateDeleting, api.WorkloadStateUnknown, api.WorkloadStateTesting,
	api.WorkloadStateCleaningUp, api.WorkloadStateEnrolling, api.WorkloadStateRunning,
}

func describeStates(counts map[string]int) (described []string) {
	for _, state := range stateOrder {
		if count := counts[string(state)]; count > 0 {
			described = append(described, fmt.Sprintf("%d %s", count, state))
		}
	}
	return described
}

// nextCommand is empty unless applications are down or on their way.
func nextCommand(s api.Summary) string {
	count := func(states ...api.WorkloadState) (total int) {
		for _, state := range states {
			total += s.States[string(state)]
		}
		return total
	}
	switch {
	case s.Clusters.Down > 0 && count(api.WorkloadStateDown, api.WorkloadStateTesting) > 0:
		return "drtopo runbook --down"
	case s.Clusters.Down > 0:
		return "drtopo impact --down"
	case count(api.WorkloadStateDown, api.WorkloadStateRefused) > 0:
		return "drtopo findings --severity error"
	}
	return ""
}

// Summary leads with any loss. The counts and the worst findings follow.
func (p *Printer) Summary(s api.Summary) {
	var rows [][2]any
	add := func(label string, value any) { rows = append(rows, [2]any{label, value}) }
	addCounts := func(label, kind, format string, counts ...any) {
		if slices.Contains(s.UnknownKinds, kind) && !slices.ContainsFunc(counts, func(n any) bool { return n != 0 }) {
			add(label, unknown)
		} else {
			add(label, fmt.Sprintf(format, counts...))
		}
	}
	if names := strings.Join(s.ClustersDown, ", "); s.Clusters.Down > len(s.ClustersDown) {
		add("Down", cell{fmt.Sprintf("%s and %d more", names, s.Clusters.Down-len(s.ClustersDown)), red})
	} else if names != "" {
		add("Down", cell{names, red})
	}
	if states := describeStates(s.States); len(states) > 0 {
		add("States", strings.Join(states, ", "))
	}
	if s.WithoutTarget > 0 {
		add("No target", fmt.Sprintf("%d still serve, and count as Unprotected until it is back", s.WithoutTarget))
	}
	if next := nextCommand(s); next != "" {
		add("Next", cell{next, bold})
	}
	apps, pairs, clusters := s.Applications, s.Pairs, s.Clusters
	addCounts("Applications", "DRPlacementControl", "%d Protected, %d AtRisk, %d Unknown, %d Unprotected",
		apps.Protected, apps.AtRisk, apps.Unknown, apps.Unprotected)
	addCounts("Pairs", "DRPolicy", "%d ready, %d not ready, %d unknown", pairs.Ready, pairs.NotReady, pairs.Unknown)
	addCounts("Clusters", "ManagedCluster", "%d in all, %d down, %d stale, %d of unknown availability",
		clusters.Total, clusters.Down, clusters.Stale, clusters.Unknown)
	if c := s.Coverage; c != nil {
		add("PVCs", fmt.Sprintf("%d protected, %d with no DR, not known on %d clusters", c.Protected, c.Unprotected,
			c.UnknownClusters))
	}
	add("Findings", fmt.Sprintf("%d error, %d warning, %d info", s.Findings.Error, s.Findings.Warning, s.Findings.Info))
	if len(s.UnknownKinds) > 0 {
		add("Not seen", cell{strings.Join(s.UnknownKinds, ", "), yellow})
	}
	if s.Hub != nil {
		add("Hub", s.Hub)
	}
	add("As of", age(s.CollectedAt, s.Current))
	p.fields(rows...)
	if len(s.WorstFindings) > 0 {
		p.printf("\n")
		p.Findings(api.FindingList{Items: s.WorstFindings})
	}
}
