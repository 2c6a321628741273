package output

import (
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/common/model"

	"github.com/odf-topology/odf-topology/api"
)

// Span words a number of seconds, or with nil gives another text.
func Span(seconds *int, otherwise string) string {
	if seconds == nil {
		return otherwise
	}
	return model.Duration(time.Duration(*seconds) * time.Second).String()
}

// Percent words a share.
func Percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 2, 64) }

// LastTest words when an application was last tested.
func LastTest(at *time.Time) string {
	if at == nil {
		return "never tested"
	}
	return syncTime(at)
}

// Actions prints a table.
func (p *Printer) Actions(list api.ActionList) {
	p.table("NAMESPACE* NAME* TYPE FROM TO STARTED TO-SERVE RECOVERY DATA-LOSS MET-RTO OUTCOME",
		mapped(list.Items, func(a api.RecordedAction) []any {
			missing := unknown
			if a.Outcome != api.ActionOutcomeSucceeded {
				missing = none
			}
			return []any{
				a.Namespace, a.Name, string(a.Type), a.From, a.To, syncTime(&a.StartedAt), Span(a.SecondsToServe,
					missing),
				Span(a.RecoverySeconds, missing), Span(a.DataLossSeconds, missing), orNone(a.MetRTO), string(a.Outcome),
			}
		}))
}

func orNone(answer *bool) any {
	if answer == nil {
		return none
	}
	return answer
}

// Audit prints a table, which is meant for CSV. Each row has the period, so that it can stand alone.
func (p *Printer) Audit(audit api.Audit) {
	p.table("NAMESPACE NAME SINCE UNTIL RPO RTO OBJECTIVES-CHANGED COVERED-PERCENT WITHIN-RPO-PERCENT READY-PERCENT "+
		"SECONDS "+
		"UNRECORDED-SECONDS "+
		"WORST-RECOVERY MET-RTO LAST-TEST DELETED REASONS",
		mapped(audit.Applications, func(a api.AuditedApplication) []any {
			reasons := mapped(a.Causes, func(c api.AuditCause) string {
				return "For " + Span(&c.Seconds, "") + ": " + c.Message
			})
			return []any{
				a.Namespace, a.Name, syncTime(&audit.Since), syncTime(&audit.Until), Span(a.Objectives.RPOSeconds,
					none),
				Span(a.Objectives.RTOSeconds, none), syncTime(a.ObjectivesSince), Percent(a.Covered),
				Percent(a.WithinRPO), Percent(a.Ready),
				a.Seconds,
				a.UnrecordedSeconds, Span(a.WorstRecoverySeconds, none), orNone(a.MetRTO), LastTest(a.LastTestedAt),
				a.Deleted,
				strings.Join(reasons, " "),
			}
		}))
}
