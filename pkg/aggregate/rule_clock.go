package aggregate

import (
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
)

const (
	// settlingTime is that of Ramen's alert WorkloadUnprotected.
	settlingTime = 10 * time.Minute
	// waitingMinutes is that of Ramen's alert ApplicationCleanupPending.
	waitingMinutes = 15
	stuckMinutes   = 30
	// maxClockSkew is how far in the future a sync time may lie and still count as evidence.
	maxClockSkew = 10 * time.Minute
)

// Ramen's actions, and its progressions at rest and while it waits for a person.
const (
	actionFailover = "Failover"
	actionRelocate = "Relocate"

	progressionCompleted    = "Completed"
	progressionPaused       = "Paused"
	progressionCleanUp      = "WaitOnUserToCleanUp"
	progressionFencing      = "WaitForFencing"
	progressionGlobalAction = "WaitOnGlobalAction"
	progressionTest         = "TestingFailover"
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
	settled           []deadline
	caughtUp          deadline
	waitedLong, stuck deadline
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
		if isTrue(a.PeerReady) && a.PeerReadiness != nil {
			d.settled = append(d.settled, after(a.PeerReadiness.Since, settlingTime))
		}
	}
	// A relocation keeps the sync time of before, until the first sync in the other direction.
	if a.Action == actionRelocate {
		d.caughtUp = after(a.ActionEndTime, settlingTime)
	}
	if a.isMoving() || a.waitsForPerson() {
		d.waitedLong = after(a.ActionStartTime, waitingMinutes*time.Minute)
		d.stuck = after(a.ActionStartTime, stuckMinutes*time.Minute)
	}
	return d
}

// next is the first deadline after a moment, or the zero time.
func (d deadlines) next(moment time.Time) time.Time {
	var first deadline
	for _, one := range append(d.settled, d.syncIsCredible, d.syncIsLate, d.syncIsCritical, d.caughtUp, d.waitedLong,
		d.stuck) {
		if !hasPassed(one, moment) {
			first = earliest(first, one)
		}
	}
	return ptr.Deref(first, time.Time{})
}

func (d deadlines) rpo(moment time.Time, policy *DRPolicy) api.RPO {
	switch {
	case policy != nil && (policy.mode() == api.ModeMDR || policy.modeByInterval() == api.ModeMDR):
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
	default:
		timed.ActionMinutes = 0
	}
	return timed, d.next(moment)
}

func (a *Application) isMoving() bool {
	return a.Phase == "Initiating" || a.Phase == "FailingOver" || a.Phase == "Relocating"
}

func (a *Application) waitsForPerson() bool {
	return slices.Contains([]string{
		progressionPaused, progressionCleanUp, progressionFencing, progressionGlobalAction, progressionTest,
	}, a.Progression)
}
