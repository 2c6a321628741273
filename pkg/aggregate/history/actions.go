// Package history follows applications through the stored past: their actions, and the time that they spent within
// their objectives. It judges each moment by the same checks as the present.
package history

import (
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Action is one failover, relocation or test.
type Action struct {
	// App is as it was last seen in the action.
	App      *inventory.Application
	Type     api.ActionType
	From, To string
	Start    time.Time
	// LostAt is when its cluster went down before the action, or nil. ServedAt is nil until it serves.
	LostAt, ServedAt *time.Time
	abandonedAt      *time.Time
	// IsTimed is false if it began to serve while nothing was collected.
	IsTimed bool
	Loss    failover.DataLoss
	Outcome api.ActionOutcome
	// RTO is the objective at the time, or zero.
	RTO time.Duration
}

// Recovery is the time until it served: from the loss of its cluster, or else from the start.
func (a *Action) Recovery() (span time.Duration, isKnown bool) {
	if a.ServedAt == nil || !a.IsTimed {
		return 0, false
	}
	return a.ServedAt.Sub(*generic.Earliest(a.LostAt, &a.Start)), true
}

// MetRTO is nil without an objective, while that is open, and for a relocation, which recovers from nothing.
func (a *Action) MetRTO(now time.Time) *bool {
	span, isKnown := a.Recovery()
	switch {
	case a.RTO == 0 || a.Type == api.ActionTypeRelocate:
	case isKnown:
		return new(span <= a.RTO)
	case a.ServedAt == nil && ptr.Deref(a.abandonedAt, now).Sub(*generic.Earliest(a.LostAt, &a.Start)) > a.RTO:
		return new(false)
	}
	return nil
}

func typeOf(app *inventory.Application) api.ActionType {
	return generic.If(app.DryRun, api.ActionTypeTest, api.ActionType(app.Action))
}

func (a *Action) isAskedOf(app *inventory.Application) bool {
	return app != nil && a.App.UID == app.UID && a.Type == typeOf(app) && a.To == app.Destination()
}

// isUnderWay is true from the request of an action until it serves, or for a test until its end is asked for.
func isUnderWay(app *inventory.Application) bool {
	return app.Action != "" && (app.AwaitsStart() || app.IsMoving() || app.Is(api.WorkloadStateTesting))
}

// followAction takes nil for an application that is gone. t.App is still the one of before.
func (r *Replay) followAction(t *Track, app *inventory.Application, at time.Time) {
	if t.action != nil && !t.action.isAskedOf(app) {
		if t.action.ServedAt == nil {
			t.action.Outcome, t.action.abandonedAt = api.ActionOutcomeAbandoned, &at
		}
		t.action = nil
	}
	if app == nil {
		return
	}
	hasMovedUnseen := t.App != nil && t.App.UID == app.UID && t.App.RunsOn() != app.RunsOn() &&
		app.Destination() == app.RunsOn()
	if t.action == nil && (isUnderWay(app) || hasMovedUnseen) {
		t.action = r.begin(t, app, at)
		r.actions = append(r.actions, t.action)
	}
	if t.action != nil && t.action.ServedAt == nil {
		r.advance(t.action, app, at)
	}
}

func (r *Replay) begin(t *Track, app *inventory.Application, at time.Time) *Action {
	a := &Action{App: app, Type: typeOf(app), From: app.RunsOn(), To: app.Destination(), Start: at, IsTimed: true}
	if a.From == a.To {
		a.From = r.fleet.FailedOverFrom(app)
		if t.App != nil && t.App.RunsOn() != a.To {
			a.From = t.App.RunsOn()
		}
	}
	// Until Ramen begins, its start time is that of the last action.
	isNew := t.App == nil || !ptr.Equal(t.App.ActionStartTime, app.ActionStartTime)
	if app.AwaitsStart() {
		a.Start = *generic.Earliest(&at, app.ActionSeenAt)
	} else if isNew {
		a.Start = *generic.Earliest(&at, app.ActionStartTime)
	}
	a.IsTimed = t.App != nil || !app.TestServes()
	_, a.RTO = app.Objectives(r.fleet.Policy(app.Policy))
	return a
}

func (r *Replay) advance(a *Action, app *inventory.Application, at time.Time) {
	a.App = app
	if a.Type == api.ActionTypeFailover && (app.SyncedBeforeAction != nil || !a.Loss.IsKnown) {
		verdict := failover.NewOutage(r.fleet, inventory.Loss{}).From(a.From, app)
		if loss := verdict.DataLoss(nil, &at); !loss.IsBound {
			a.Loss = loss
		}
		if lostAt := verdict.HomeSide.LostAt(); lostAt != nil && lostAt.Before(a.Start) {
			a.LostAt = lostAt
		}
	}
	switch {
	case app.TestServes() || a.Type != api.ActionTypeTest && app.IsDeployed() && app.RunsOn() == a.To:
		a.ServedAt, a.Outcome, a.IsTimed = &at, api.ActionOutcomeSucceeded, a.IsTimed && !r.followsGap(at)
		a.Loss.IsKnown = a.Loss.IsKnown || a.Type != api.ActionTypeFailover
	case app.Is(api.WorkloadStateRefused):
		a.Outcome = api.ActionOutcomeRefused
	case app.IsOverdue() || app.ActionMinutes >= inventory.StuckMinutes:
		a.Outcome = api.ActionOutcomeStuck
	default:
		a.Outcome = api.ActionOutcomeInProgress
	}
}
