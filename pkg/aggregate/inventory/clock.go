package inventory

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

const (
	// settlingTime is that of Ramen's alert WorkloadUnprotected.
	settlingTime = 10 * time.Minute
	// passingFault covers the seconds for which Ramen says Paused in an enrolment, or Error in an action that goes
	// well.
	passingFault = time.Minute
	// WaitingMinutes is that of Ramen's alert ApplicationCleanupPending.
	WaitingMinutes   = 15
	StuckMinutes     = 30
	RequestedMinutes = 5
	// TestMinutes is how long a test failover may keep replication stopped.
	TestMinutes = 120
	// MaxClockSkew is how far in the future a sync or start time may lie and still count as evidence.
	MaxClockSkew = 10 * time.Minute
)

// deadline is a time at which a verdict changes. It is nil if what it counts from is not known.
type deadline = *time.Time

func after(start *time.Time, wait time.Duration) deadline {
	if start == nil {
		return nil
	}
	return new(start.Add(wait))
}

func hasPassed(d deadline, moment time.Time) bool { return d != nil && !d.After(moment) }

// deadlines are those of one application.
type deadlines struct {
	syncIsCredible, syncIsLate, syncIsCritical deadline
	// settled end the time for replication to start, and caughtUp that for the first sync after a relocation.
	settled                                []deadline
	caughtUp                               deadline
	overdue, waitedLong, stuck, testedLong deadline
}

// deadlines has the limits of Ramen's alert VolumeSynchronizationDelay: above two intervals, and from three. The
// owner's objective replaces the second.
func (a *Application) deadlines(policy *DRPolicy) (d deadlines) {
	if policy != nil && policy.Period() > 0 {
		d.syncIsCredible = after(a.LastSyncTime, -MaxClockSkew)
		d.syncIsLate = after(a.LastSyncTime, 2*policy.Period()+time.Nanosecond)
		d.syncIsCritical = after(a.LastSyncTime, 3*policy.Period())
	}
	if rpo, _ := a.Objectives(policy); rpo > 0 && policy != nil {
		d.syncIsCredible, d.syncIsCritical = after(a.LastSyncTime, -MaxClockSkew),
			after(a.LastSyncTime, rpo+time.Nanosecond)
	}
	if a.Protected.Fails() && a.Protected.Reason != ReasonError {
		d.settled = append(d.settled, after(a.ActionStartTime, settlingTime))
	}
	if a.Protected.FailsWith(ReasonProgressing) {
		d.settled = append(d.settled, after(a.Protected.Since, settlingTime))
		// After a failover, replication can start only once the old home is back and cleaned up.
		if a.PeerReadiness.Holds() {
			d.settled = append(d.settled, after(a.PeerReadiness.Since, settlingTime))
		}
	}
	if a.Protected.Fails() && a.Protected.Reason != ReasonError && a.Is(api.WorkloadStateEnrolling) {
		d.settled = append(d.settled, after(a.Protected.Since, settlingTime)) // It may have no start time yet.
	}
	if a.IsNewToRamen() || a.Action != "" && a.Protected.FailsWith(ReasonError) {
		d.settled = append(d.settled, after(a.Protected.Since, passingFault))
	}
	if a.PeerReadiness.Fails() && a.Is(api.WorkloadStateRunning) && !a.Protected.FailsWith(ReasonError) {
		d.settled = append(d.settled, after(a.PeerReadiness.Since, settlingTime))
	}
	if len(a.Groups) > 0 {
		d.settled = append(d.settled, a.groupsSettled()...)
	}
	// A relocation keeps the sync time of before, until the first sync in the other direction.
	if a.Action == ActionRelocate {
		d.caughtUp = after(a.ActionEndTime, settlingTime)
	}
	switch start := cmp.Or(a.ActionSeenAt, a.ActionStartTime); {
	case a.AwaitsStart():
		d.overdue = after(a.ActionSeenAt, RequestedMinutes*time.Minute)
	case a.isTimed():
		d.waitedLong, d.stuck = after(start, WaitingMinutes*time.Minute), after(start, StuckMinutes*time.Minute)
	case a.Is(api.WorkloadStateTesting):
		d.testedLong = after(start, TestMinutes*time.Minute)
	}
	return d
}

// next is the first deadline after a moment, or the zero time.
func (d deadlines) next(moment time.Time, others []deadline) time.Time {
	var first deadline
	for _, one := range append(slices.Concat(d.settled, others), d.syncIsCredible, d.syncIsLate, d.syncIsCritical,
		d.caughtUp, d.overdue,
		d.waitedLong, d.stuck, d.testedLong) {
		if !hasPassed(one, moment) {
			first = generic.Earliest(first, one)
		}
	}
	return ptr.Deref(first, time.Time{})
}

func (d deadlines) rpo(moment time.Time, policy *DRPolicy) api.RPO {
	switch {
	case policy != nil && (policy.Mode() == api.ModeMDR || policy.Period() == 0 && policy.IsOffloaded() &&
		d.syncIsCritical == nil):
		return api.RPONotApplicable
	case !hasPassed(d.syncIsCredible, moment):
		return api.RPOUnknown
	case hasPassed(d.syncIsCritical, moment):
		return api.RPOCritical
	case hasPassed(d.syncIsLate, moment):
		return api.RPOWarning
	}
	return api.RPOMet
}

// At returns the application with the fields that depend on the time set for a moment, and the earliest moment at
// which they could differ, or the zero time. The application must have its LastSyncTime. The policy may be nil.
func (a *Application) At(moment time.Time, policy *DRPolicy) (timed *Application, next time.Time) {
	a = a.withoutRoutineCapture(moment, policy)
	d := a.deadlines(policy)
	isAhead := func(one deadline) bool { return one != nil && one.After(moment) }
	timed = new(*a)
	timed.RPO = d.rpo(moment, policy)
	if timed.RPO == api.RPOMet && (a.Annotations.CannotRead("rpo") || policy.Annotations.CannotRead("rpo")) {
		timed.RPO = api.RPOUnknown
	}
	timed.Settling = slices.ContainsFunc(d.settled, isAhead) || timed.IsBehind() && isAhead(d.caughtUp)
	switch {
	case hasPassed(d.testedLong, moment):
		timed.ActionMinutes = TestMinutes
	case hasPassed(d.stuck, moment):
		timed.ActionMinutes = StuckMinutes
	case hasPassed(d.waitedLong, moment):
		timed.ActionMinutes = WaitingMinutes
	case hasPassed(d.overdue, moment):
		timed.ActionMinutes = RequestedMinutes
	default:
		timed.ActionMinutes = 0
	}
	return timed, d.next(moment, timed.timeGroups(moment, policy))
}

func (a *Application) IsNewToRamen() bool { return a.Action == "" && a.Protected.FailsWith("Unknown") }

// isTimed is true of an action that Ramen has begun, while it may last too long.
func (a *Application) isTimed() bool {
	return a.IsUnfinished() || a.Progression == ProgressionCleanUp && a.Is(api.WorkloadStateCleaningUp)
}

// SeenAt returns the application as it is seen at a time, with its ActionSeenAt. That is taken from the facts that were
// stored for it before, if they tell of the same request.
func (a *Application) SeenAt(now time.Time, stored []Fact) *Application {
	if !a.AwaitsStart() && !a.isTimed() {
		return a
	}
	seen := *a
	for _, fact := range stored {
		if last, ok := fact.(*Application); ok && last.request() == a.request() && last.UID == a.UID &&
			last.AwaitsStart() == a.AwaitsStart() && reflect.DeepEqual(last.ActionStartTime, a.ActionStartTime) {
			seen.ActionSeenAt = last.ActionSeenAt
		}
	}
	now = now.UTC().Truncate(time.Second)
	switch {
	case seen.ActionSeenAt != nil:
	case a.AwaitsStart():
		seen.ActionSeenAt = &now
	case a.ActionStartTime == nil || a.ActionStartTime.After(now.Add(MaxClockSkew)):
		seen.ActionSeenAt = &now
		if a.Available.Fails() {
			seen.ActionSeenAt = generic.Earliest(&now, a.Available.Since)
		}
	}
	return &seen
}

// Remembering returns the application with what its status forgets, from the facts that were stored for it before.
// lastSync is the newest sync time that is known, or nil.
func (a *Application) Remembering(now time.Time, stored []Fact, lastSync *time.Time) *Application {
	app, last := *a, &Application{}
	if len(stored) > 0 && stored[0].(*Application).UID == a.UID {
		last = stored[0].(*Application)
	}
	app.LastTestedAt = last.LastTestedAt
	app.Home = cmp.Or(a.Home, generic.If(a.Action == ActionRelocate, last.Home, a.PreferredCluster))
	if a.TestServes() && !last.TestServes() {
		app.LastTestedAt = new(now.UTC().Truncate(time.Second))
	}
	if a.Action == ActionFailover && (a.AwaitsStart() || a.IsMoving() || a.Is(api.WorkloadStateTesting)) {
		app.SyncedBeforeAction = cmp.Or(last.SyncedBeforeAction, lastSync)
		if a.AwaitsStart() {
			app.SyncedBeforeAction = cmp.Or(a.LastSyncTime, app.SyncedBeforeAction) // It may go on syncing meanwhile.
		}
	}
	return &app
}

// request is what an application's spec asks of Ramen.
type request struct{ Action, FailoverCluster, PreferredCluster string }

func (a *Application) request() request {
	return request{a.Action, a.FailoverCluster, a.PreferredCluster}
}
