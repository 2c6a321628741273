package output

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
)

var stateTones = map[string]tone{
	string(api.ProtectionProtected): green, string(api.ProtectionAtRisk): yellow,
	string(api.ProtectionUnknown): yellow, string(api.ProtectionUnprotected): red,
	string(api.RPOWarning): yellow, string(api.RPOCritical): red,
	string(api.PolicyStateDeleting): red, string(api.PolicyStateConflict): red,
	string(api.PolicyStateNotValidated): red,
}

func state[T ~string](value T) cell { return cell{string(value), stateTones[string(value)]} }

func syncTime(at *time.Time) string {
	if at == nil {
		return none
	}
	return at.UTC().Format(time.RFC3339)
}

func linkNames(links []api.Link) []string {
	return mapped(links, func(link api.Link) string { return string(link) })
}

// Applications prints a table.
func (p *Printer) Applications(list api.ApplicationList) {
	p.table("NAMESPACE* NAME* CLUSTER PROTECTION RPO? LAST-SYNC? FAILOVER-TO? READY REASONS POLICY+ MODE+ PHASE+ "+
		"UNCHECKED+",
		mapped(list.Items, func(a api.Application) []any {
			return []any{
				a.Namespace, a.Name, a.Cluster, state(a.Protection), state(a.RPO), syncTime(a.LastSyncTime),
				unlessHidden(a.Hidden, a.Failover.To), a.Failover.Ready, reasonCodes(a.Failover.Reasons),
				unlessHidden(a.Hidden, a.Policy), (*string)(a.Mode), a.Phase, linkNames(a.Unchecked),
			}
		}))
}

// fields prints labelled values, one on a line.
func (p *Printer) fields(rows ...[2]any) {
	for _, row := range rows {
		p.printf("%-14s%s\n", fmt.Sprint(row[0], ":"), p.paint(describe(row[1])))
	}
}

// Application prints one, and each reason with its remedy.
func (p *Printer) Application(a api.Application) {
	p.fields([][2]any{
		{"Application", a.Namespace + "/" + a.Name},
		{"Protection", state(a.Protection)},
		{"Workload in", a.WorkloadNamespaces},
		{"Cluster", a.Cluster},
		{"Policy", unlessHidden(a.Hidden, a.Policy)},
		{"Mode", (*string)(a.Mode)},
		{"Interval", a.Interval},
		{"Phase", a.Phase},
		{"Progression", a.Progression},
		{"Last sync", syncTime(a.LastSyncTime)},
		{"RPO", state(a.RPO)},
		{"Failover to", unlessHidden(a.Hidden, a.Failover.To)},
		{"Ready", a.Failover.Ready},
		{"Unchecked", linkNames(a.Unchecked)},
	}...)
	p.reasons(a.Failover.Reasons)
}

// Policies prints a table.
func (p *Printer) Policies(list api.PolicyList) {
	p.table("NAME* CLUSTERS? MODE? INTERVAL? STATE PROTECTED AT-RISK UNKNOWN UNPROTECTED PEER-CLASSES?",
		mapped(list.Items, func(policy api.Policy) []any {
			counts := policy.Applications
			return []any{
				policy.Name, policy.Clusters, policy.Mode, ptr.Deref(policy.Interval, ""), state(policy.State),
				counts.Protected, counts.AtRisk, counts.Unknown, counts.Unprotected,
				mapped(policy.PeerClasses, func(class api.PeerClass) string { return class.StorageClass }),
			}
		}))
}

// Summary prints the counts, and then the worst findings.
func (p *Printer) Summary(s api.Summary) {
	apps, pairs, clusters := s.Applications, s.Pairs, s.Clusters
	line := func(kind, format string, counts ...any) string {
		if slices.Contains(s.UnknownKinds, kind) && !slices.ContainsFunc(counts, func(n any) bool { return n != 0 }) {
			return unknown
		}
		return fmt.Sprintf(format, counts...)
	}
	rows := [][2]any{
		{"Applications", line("DRPlacementControl", "%d Protected, %d AtRisk, %d Unknown, %d Unprotected",
			apps.Protected, apps.AtRisk, apps.Unknown, apps.Unprotected)},
		{"Pairs", line("DRPolicy", "%d ready, %d not ready, %d unknown", pairs.Ready, pairs.NotReady, pairs.Unknown)},
		{"Clusters", line("ManagedCluster", "%d in all, %d down, %d stale, %d of unknown availability",
			clusters.Total, clusters.Down, clusters.Stale, clusters.Unknown)},
	}
	if len(s.ClustersDown) > 0 {
		rows = append(rows, [2]any{"Down", strings.Join(s.ClustersDown, ", ")})
	}
	rows = append(rows, [2]any{
		"Findings", fmt.Sprintf("%d error, %d warning, %d info", s.Findings.Error, s.Findings.Warning, s.Findings.Info),
	})
	if len(s.UnknownKinds) > 0 {
		rows = append(rows, [2]any{"Not seen", cell{strings.Join(s.UnknownKinds, ", "), yellow}})
	}
	if s.Hub != nil {
		rows = append(rows, [2]any{"Hub", s.Hub})
	}
	p.fields(rows...)
	if len(s.WorstFindings) > 0 {
		p.printf("\n")
		p.Findings(api.FindingList{Items: s.WorstFindings})
	}
}
