package output

import (
	"fmt"
	"maps"
	"slices"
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
	string(api.WorkloadStateDown):       red, string(api.WorkloadStateRefused): red,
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

func labelList(labels map[string]string) []string {
	return mapped(slices.Sorted(maps.Keys(labels)), func(key string) string { return key + "=" + labels[key] })
}

func readiness(ready *bool, afterFencing bool) any {
	if afterFencing {
		return "After fencing"
	}
	return ready
}

func describeAction(action *api.ApplicationAction) string {
	if action == nil {
		return none
	}
	text := string(action.Type)
	if action.To != nil {
		text += " to " + *action.To
	}
	if action.StartedAt != nil {
		text += ", since " + syncTime(action.StartedAt)
	}
	if action.Step != nil {
		text += ", at " + *action.Step
	}
	return text
}

// Applications prints a table.
func (p *Printer) Applications(list api.ApplicationList) {
	p.table("NAMESPACE* NAME* CLUSTER PROTECTION RPO? LAST-SYNC? FAILOVER-TO? READY REASONS STATE POLICY+ "+
		"MODE+ PHASE+ UNCHECKED? WAVE+ LABELS+",
		mapped(list.Items, func(a api.Application) []any {
			return []any{
				a.Namespace, a.Name, a.Cluster, state(a.Protection), state(a.RPO), syncTime(a.LastSyncTime),
				unlessHidden(a.Hidden, a.Failover.To), readiness(a.Failover.Ready, a.Failover.AfterFencing),
				reasonCodes(a.Failover.Reasons), state(a.State),
				unlessHidden(a.Hidden, a.Policy), (*string)(a.Mode), a.Phase, linkNames(a.Unchecked),
				a.Wave, labelList(a.Labels),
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
		{"State", state(a.State)},
		{"Action", describeAction(a.Action)},
		{"Policy", unlessHidden(a.Hidden, a.Policy)},
		{"Mode", (*string)(a.Mode)},
		{"Interval", a.Interval},
		{"Phase", a.Phase},
		{"Progression", a.Progression},
		{"Last sync", syncTime(a.LastSyncTime)},
		{"Last capture", syncTime(a.LastCaptureTime)},
		{"VMs", a.VirtualMachines},
		{"RPO", state(a.RPO)},
		{"Objectives", "rpo " + Span(a.Objectives.RPOSeconds, none) + ", rto " + Span(a.Objectives.RTOSeconds, none)},
		{"Wave", a.Wave},
		{"Labels", labelList(a.Labels)},
		{"Failover to", unlessHidden(a.Hidden, a.Failover.To)},
		{"Ready", readiness(a.Failover.Ready, a.Failover.AfterFencing)},
		{"Unchecked", linkNames(a.Unchecked)},
	}...)
	p.printf("\n")
	p.table("LINK RESULT MESSAGE", mapped(a.Checks, func(check api.Check) []any {
		return []any{check.Link, state(check.Result), check.Message}
	}))
	if len(a.Volumes) > 0 {
		p.printf("\n")
		p.table("NAMESPACE PVC CLASS? LAST-SYNC PROBLEM", mapped(a.Volumes, func(v api.Volume) []any {
			return []any{v.Namespace, v.Name, v.StorageClass, syncTime(v.LastSyncTime), ptr.Deref(v.Problem, "")}
		}))
	}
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

// Coverage prints a table.
func (p *Printer) Coverage(list api.CoverageList) {
	count := func(n *int) any {
		if n == nil {
			return cell{unknown, yellow}
		}
		return *n
	}
	p.table("CLUSTER* NAMESPACE* PROTECTED UNPROTECTED APPLICATIONS? EXAMPLES? STALE",
		mapped(list.Items, func(c api.Coverage) []any {
			return []any{
				c.Cluster, c.Namespace, count(c.Protected), count(c.Unprotected), c.Applications, c.Examples, c.Stale,
			}
		}))
}
