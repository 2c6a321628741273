package aggregate

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/history"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// shows is for an application of the past.
func (v View) shows(app *inventory.Application, namespace *string) bool {
	return v.seesApplication(app) && v.selects(app) && passes(namespace, app.Namespace)
}

// Actions lists those of a replay, the newest first.
func (v View) Actions(replay *history.Replay, namespace *string) []api.RecordedAction {
	_, actions := replay.Finish()
	answers := []api.RecordedAction{}
	for _, a := range slices.Backward(actions) {
		if v.shows(a.App, namespace) {
			answers = append(answers, v.describePastAction(a, replay.Until))
		}
	}
	slices.SortStableFunc(answers, func(a, b api.RecordedAction) int { return b.StartedAt.Compare(a.StartedAt) })
	return answers
}

func (v View) describePastAction(a *history.Action, now time.Time) api.RecordedAction {
	cluster := func(name string) *string { return generic.If(v.sees(name), generic.NilIfEmpty(name), nil) }
	answer := api.RecordedAction{
		Namespace: a.App.Namespace, Name: a.App.Name, Type: a.Type, From: cluster(a.From), To: cluster(a.To),
		StartedAt: a.Start.UTC().Truncate(time.Second), Outcome: a.Outcome, MetRTO: a.MetRTO(now),
		RecoverySeconds: secondsOrNil(a.Recovery()),
		DataLossSeconds: secondsOrNil(a.Loss.Span, a.Loss.IsKnown && a.ServedAt != nil),
	}
	if answer.RecoverySeconds != nil {
		answer.SecondsToServe = secondsOrNil(a.ServedAt.Sub(a.Start), true)
	}
	return answer
}

// Audit says how each application of a replay stood, the worst first. The caller fills in what is about the history.
func (v View) Audit(replay *history.Replay, namespace *string) (api.Audit, error) {
	tracks, actions := replay.Finish()
	actionsOf := map[string][]*history.Action{}
	for _, a := range actions {
		actionsOf[a.App.Key()] = append(actionsOf[a.App.Key()], a)
	}
	v.moment = nil // A lag would be counted up to the present.
	audit := api.Audit{
		Since: replay.Since.UTC(), Until: replay.Until.UTC(), Gaps: append([]api.Gap{}, replay.Gaps...),
		Applications: []api.AuditedApplication{},
	}
	for _, t := range tracks {
		if v.shows(t.App, namespace) {
			audit.Applications = append(audit.Applications, v.describeTrack(t, actionsOf[t.App.Key()], replay.Until))
		}
	}
	if v.selector != nil && len(audit.Applications) == 0 {
		return audit, ErrNoApplication
	}
	last := func(isLast bool) int { return generic.If(isLast, 1, 0) }
	slices.SortStableFunc(audit.Applications, func(a, b api.AuditedApplication) int {
		return cmp.Or(last(!generic.IsFalse(a.MetRTO))-last(!generic.IsFalse(b.MetRTO)), cmp.Compare(a.Covered,
			b.Covered),
			last(a.LastTestedAt != nil)-last(b.LastTestedAt != nil))
	})
	return audit, nil
}

func (v View) describeTrack(t *history.Track, actions []*history.Action, now time.Time) api.AuditedApplication {
	// It rounds down, so that only all of the time is 1.
	share := func(span time.Duration) float64 { return math.Floor(1e4*float64(span)/float64(max(t.Total, 1))) / 1e4 }
	answer := api.AuditedApplication{
		Namespace: t.App.Namespace, Name: t.App.Name, Deleted: t.IsGone, Objectives: objectivesOf(t.App, t.Policy),
		Seconds: int(t.Total.Seconds()), UnrecordedSeconds: int(math.Ceil(t.Unrecorded.Seconds())),
		WithinRPO: share(t.WithinRPO), Ready: share(t.Ready), Covered: share(t.Covered),
		ObjectivesSince: t.ObjectivesSince, LastTestedAt: t.App.LastTestedAt, Causes: []api.AuditCause{},
	}
	for _, a := range actions {
		if met := a.MetRTO(now); met != nil && !generic.IsFalse(answer.MetRTO) {
			answer.MetRTO = met
		}
		if span, isKnown := a.Recovery(); isKnown && int(span.Seconds()) >= ptr.Deref(answer.WorstRecoverySeconds, 0) {
			answer.WorstRecoverySeconds = secondsOrNil(span, true)
		}
	}
	for _, cause := range slices.SortedFunc(maps.Values(t.Causes), func(a, b *history.Cause) int {
		return cmp.Or(cmp.Compare(b.Span, a.Span), cmp.Compare(a.Code.Name, b.Code.Name))
	}) {
		reason := v.wordReasons(codes.Reasons{cause.Reason})[0]
		answer.Causes = append(answer.Causes, api.AuditCause{Code: reason.Code, Message: reason.Message,
			Seconds: int(math.Ceil(cause.Span.Seconds()))})
	}
	return answer
}
