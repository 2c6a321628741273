package aggregate

import (
	"slices"
	"time"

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

// Ramen's actions, and the progressions that wait for a person.
const (
	actionRelocate = "Relocate"

	progressionPaused       = "Paused"
	progressionCleanUp      = "WaitOnUserToCleanUp"
	progressionFencing      = "WaitForFencing"
	progressionGlobalAction = "WaitOnGlobalAction"
	progressionTest         = "TestingFailover"
)

// clock compares times with one moment, and notes when the next answer would change.
type clock struct{ moment, next time.Time }

func (c *clock) reached(start *time.Time, wait time.Duration) bool {
	if start == nil {
		return false
	}
	deadline := start.Add(wait)
	if deadline.After(c.moment) && (c.next.IsZero() || deadline.Before(c.next)) {
		c.next = deadline
	}
	return !deadline.After(c.moment)
}

func (c *clock) within(wait time.Duration, starts ...*time.Time) bool {
	return slices.ContainsFunc(starts, func(start *time.Time) bool { return start != nil && !c.reached(start, wait) })
}

// At returns the application with the fields that depend on the time set for a moment, and the earliest moment at
// which they could differ, or the zero time. The application must have its LastSyncTime. The policy may be nil.
func (a *Application) At(moment time.Time, policy *DRPolicy) (timed *Application, next time.Time) {
	c := &clock{moment: moment}
	timed = new(*a)
	timed.RPO = c.rpo(a.LastSyncTime, policy)
	timed.Settling = c.isSettling(timed)
	timed.ActionMinutes = 0
	for _, minutes := range []int{waitingMinutes, stuckMinutes} {
		if (a.isMoving() || a.waitsForPerson()) && c.reached(a.ActionStartTime, time.Duration(minutes)*time.Minute) {
			timed.ActionMinutes = minutes
		}
	}
	return timed, c.next
}

// rpo has the limits of Ramen's alert VolumeSynchronizationDelay: above two intervals, and from three.
func (c *clock) rpo(lastSync *time.Time, policy *DRPolicy) api.RPO {
	switch {
	case policy == nil:
		return api.RPOUnknown
	case policy.mode() == api.ModeMDR || policy.modeByInterval() == api.ModeMDR:
		return api.RPONotApplicable
	}
	switch period := policy.period(); {
	case period == 0 || !c.reached(lastSync, -maxClockSkew):
		return api.RPOUnknown
	case c.reached(lastSync, 3*period):
		return api.RPOCritical
	case c.reached(lastSync, 2*period+time.Nanosecond):
		return api.RPOWarning
	}
	return api.RPOMet
}

func (c *clock) isSettling(a *Application) bool {
	// After a failover, replication can start only once the old home is back and cleaned up.
	var peerReadyAt *time.Time
	if isTrue(a.PeerReady) && a.PeerReadiness != nil {
		peerReadyAt = a.PeerReadiness.Since
	}
	switch {
	case a.Protected.failsWith(reasonProgressing) &&
		c.within(settlingTime, a.Protected.Since, peerReadyAt, a.ActionStartTime):
		return true
	case a.Protected.fails() && a.Protected.Reason != reasonError && c.within(settlingTime, a.ActionStartTime):
		return true
	}
	// A relocation keeps the sync time of before, until the first sync in the other direction.
	return a.Action == actionRelocate && a.IsBehind() && c.within(settlingTime, a.ActionEndTime)
}

func (a *Application) isMoving() bool {
	return a.Phase == "Initiating" || a.Phase == "FailingOver" || a.Phase == "Relocating"
}

func (a *Application) waitsForPerson() bool {
	return slices.Contains([]string{
		progressionPaused, progressionCleanUp, progressionFencing, progressionGlobalAction, progressionTest,
	}, a.Progression)
}
