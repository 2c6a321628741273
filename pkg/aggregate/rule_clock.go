package aggregate

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
)

const (
	// settlingTime is that of Ramen's alert WorkloadUnprotected.
	settlingTime = 10 * time.Minute
	// passingFault covers the seconds for which Ramen says Paused in an enrolment, or Error in an action that goes
	// well.
	passingFault = time.Minute
	// waitingMinutes is that of Ramen's alert ApplicationCleanupPending.
	waitingMinutes   = 15
	stuckMinutes     = 30
	requestedMinutes = 5
	// maxClockSkew is how far in the future a sync or start time may lie and still count as evidence.
	maxClockSkew = 10 * time.Minute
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
	settled                    []deadline
	caughtUp                   deadline
	overdue, waitedLong, stuck deadline
}

// deadlines has the limits of Ramen's alert VolumeSynchronizationDelay: above two intervals, and from three.
func (a *Application) deadlines(policy *DRPolicy) (d deadlines) {
	if policy != nil && policy.period() > 0 {
		d.syncIsCredible = after(a.LastSyncTime, -maxClockSkew)
		d.syncIsLate = after(a.LastSyncTime, 2*policy.period()+time.Nanosecond)
		d.syncIsCritical = after(a.LastSyncTime, 3*policy.period())
	}
	if a.Protected.fails() && a.Protected.Reason != reasonError {
		d.settled = append(d.settled, after(a.ActionStartTime, settlingTime))
	}
	if a.Protected.failsWith(reasonProgressing) {
		d.settled = append(d.settled, after(a.Protected.Since, settlingTime))
		// After a failover, replication can start only once the old home is back and cleaned up.
		if a.PeerReadiness.holds() {
			d.settled = append(d.settled, after(a.PeerReadiness.Since, settlingTime))
		}
	}
	if a.Protected.fails() && a.Protected.Reason != reasonError && a.is(api.WorkloadStateEnrolling) {
		d.settled = append(d.settled, after(a.Protected.Since, settlingTime)) // It may have no start time yet.
	}
	if a.isNewToRamen() || a.Action != "" && a.Protected.failsWith(reasonError) {
		d.settled = append(d.settled, after(a.Protected.Since, passingFault))
	}
	if a.PeerReadiness.fails() && a.is(api.WorkloadStateRunning) && !a.Protected.failsWith(reasonError) {
		d.settled = append(d.settled, after(a.PeerReadiness.Since, settlingTime))
	}
	// A relocation keeps the sync time of before, until the first sync in the other direction.
	if a.Action == actionRelocate {
		d.caughtUp = after(a.ActionEndTime, settlingTime)
	}
	switch start := cmp.Or(a.ActionSeenAt, a.ActionStartTime); {
	case a.awaitsStart():
		d.overdue = after(a.ActionSeenAt, requestedMinutes*time.Minute)
	case a.isTimed():
		d.waitedLong, d.stuck = after(start, waitingMinutes*time.Minute), after(start, stuckMinutes*time.Minute)
	}
	return d
}

// next is the first deadline after a moment, or the zero time.
func (d deadlines) next(moment time.Time) time.Time {
	var first deadline
	for _, one := range append(d.settled, d.syncIsCredible, d.syncIsLate, d.syncIsCritical, d.caughtUp, d.overdue,
		d.waitedLong, d.stuck) {
		if !hasPassed(one, moment) {
			first = earliest(first, one)
		}
	}
	return ptr.Deref(first, time.Time{})
}

func (d deadlines) rpo(moment time.Time, policy *DRPolicy) api.RPO {
	switch {
	case policy != nil && (policy.mode() == api.ModeMDR || policy.period() == 0 && policy.isOffloaded()):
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
	d := a.deadlines(policy)
	isAhead := func(one deadline) bool { return one != nil && one.After(moment) }
	timed = new(*a)
	timed.RPO = d.rpo(moment, policy)
	timed.Settling = slices.ContainsFunc(d.settled, isAhead) || timed.IsBehind() && isAhead(d.caughtUp)
	switch {
	case hasPassed(d.stuck, moment):
		timed.ActionMinutes = stuckMinutes
	case hasPassed(d.waitedLong, moment):
		timed.ActionMinutes = waitingMinutes
	case hasPassed(d.overdue, moment):
		timed.ActionMinutes = requestedMinutes
	default:
		timed.ActionMinutes = 0
	}
	return timed, d.next(moment)
}

func (a *Application) isNewToRamen() bool { return a.Action == "" && a.Protected.failsWith("Unknown") }

// isTimed is true of an action that Ramen has begun, while it may last too long.
func (a *Application) isTimed() bool {
	return a.isUnfinished() || a.Progression == progressionCleanUp && a.is(api.WorkloadStateCleaningUp)
}

// SeenAt returns the application as it is seen at a time, with its ActionSeenAt. That is taken from the facts that were
// stored for it before, if they tell of the same request.
func (a *Application) SeenAt(now time.Time, stored []Fact) *Application {
	if !a.awaitsStart() && !a.isTimed() {
		return a
	}
	seen := *a
	for _, fact := range stored {
		if last, ok := fact.(*Application); ok && last.request() == a.request() && last.UID == a.UID &&
			last.awaitsStart() == a.awaitsStart() && reflect.DeepEqual(last.ActionStartTime, a.ActionStartTime) {
			seen.ActionSeenAt = last.ActionSeenAt
		}
	}
	now = now.UTC().Truncate(time.Second)
	switch {
	case seen.ActionSeenAt != nil:
	case a.awaitsStart():
		seen.ActionSeenAt = &now
	case a.ActionStartTime == nil || a.ActionStartTime.After(now.Add(maxClockSkew)):
		seen.ActionSeenAt = &now
		if a.Available.fails() {
			seen.ActionSeenAt = earliest(&now, a.Available.Since)
		}
	}
	return &seen
}

func (a *Application) request() spec {
	return spec{Action: a.Action, FailoverCluster: a.FailoverCluster, PreferredCluster: a.PreferredCluster}
}
