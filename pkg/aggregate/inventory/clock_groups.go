package inventory

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
)

// viewLag allows for two polls of a view, and Ramen's own delay.
const viewLag = 2 * time.Minute

// groupsSettled ends the time in which a view may not show yet what an action or an enrolment has done.
func (a *Application) groupsSettled() []deadline {
	if slices.ContainsFunc(a.Groups, func(g Group) bool { return g.Cluster != a.RunsOn() && g.IsSecondary() }) {
		return nil
	}
	ends := []deadline{after(a.ActionStartTime, viewLag), after(a.ActionEndTime, viewLag)}
	if a.PeerReadiness.Holds() {
		ends = append(ends, after(a.PeerReadiness.Since, viewLag))
	}
	return ends
}

// timeGroups sets what depends on the moment in the groups, the capture and the acceptances, in copies of them. It
// gives the times at which that changes.
func (a *Application) timeGroups(moment time.Time, policy *DRPolicy) (changes []deadline) {
	passed := func(d deadline) bool {
		changes = append(changes, d)
		return hasPassed(d, moment)
	}
	annotations, end := a.Annotations.At(moment)
	a.Annotations, a.HubIsBehind, changes = annotations, false, append(changes, end)
	if a.CapturesObjects() {
		a.Capture = new(*a.Capture)
		twoIntervals := 2 * time.Duration(a.Capture.IntervalSeconds) * time.Second
		lateAt := after(a.Capture.LastTime, twoIntervals+time.Nanosecond)
		a.Capture.IsLate = passed(lateAt) || lateAt != nil && !passed(after(a.Capture.LastTime, -MaxClockSkew))
		home := a.GroupOn(a.RunsOn())
		a.HubIsBehind = home != nil && home.LastCaptureTime != nil && hasPassed(lateAt, *home.LastCaptureTime)
	}
	a.Groups = slices.Clone(a.Groups)
	if home := a.GroupOn(a.RunsOn()); home != nil && policy != nil && policy.Period() > 0 {
		twoIntervals := 2*policy.Period() + time.Nanosecond
		a.HubIsBehind = a.HubIsBehind || home.LastSyncTime != nil && hasPassed(after(a.LastSyncTime, twoIntervals),
			*home.LastSyncTime)
		home.Volumes = slices.Clone(home.Volumes)
		// A view is later than the application's status, so it must not call a volume late by itself.
		for i := 0; i < len(home.Volumes) && a.IsBehind(); i++ {
			home.Volumes[i].IsBehind = passed(after(home.Volumes[i].LastSyncTime, twoIntervals))
		}
	}
	return changes
}

// withoutRoutineCapture takes Protected for True while Ramen only waits for a capture, and the last one is on time.
func (a *Application) withoutRoutineCapture(moment time.Time, policy *DRPolicy) *Application {
	if !a.Protected.FailsWith(ReasonCapturing) {
		return a
	}
	app, condition := *a, *a.Protected
	condition.Reason, app.Protected = ReasonProgressing, &condition
	lateAt := after(a.Capture.LastTime, 2*time.Duration(a.Capture.IntervalSeconds)*time.Second+time.Nanosecond)
	if lateAt != nil && !hasPassed(lateAt, moment) && (a.HasSynced || policy != nil && policy.Mode() == api.ModeMDR) {
		app.Protected = &Condition{Status: "True"}
	}
	return &app
}

// WithoutTicks drops the times of captures and of volumes that are on time, so that they make no revision.
func (a *Application) WithoutTicks() *Application {
	app := *a
	if a.Capture != nil && !a.Capture.IsLate {
		app.Capture = new(*a.Capture)
		app.Capture.LastTime = nil
	}
	app.Groups = slices.Clone(a.Groups)
	for i := range app.Groups {
		group := &app.Groups[i]
		group.LastSyncTime, group.LastCaptureTime, group.Volumes = nil, nil, slices.Clone(group.Volumes)
		for j := range group.Volumes {
			if !group.Volumes[j].IsBehind {
				group.Volumes[j].LastSyncTime = nil
			}
		}
	}
	return &app
}
