package aggregate

import (
	"cmp"
	"time"

	"github.com/prometheus/common/model"

	"github.com/odf-topology/odf-topology/api"
)

// dataLoss is the stretch of writes that a failover would lose. It is rounded up to a minute, so that an answer and its
// ETag last for one.
func (f *failover) dataLoss() (lost time.Duration, isKnown bool) {
	lastSync := f.syncTimes.of(f.app)
	switch {
	case f.verdict.has(api.ReasonCodePairModeMismatch):
		return 0, false
	case f.policy != nil && f.policy.mode() == api.ModeMDR:
		return 0, f.target != ""
	case lastSync == nil && f.app.RPO == api.RPOMet && f.policy != nil:
		// The past keeps no sync time that was on time.
		return 2 * f.policy.period(), true
	case lastSync == nil || f.moment == nil || lastSync.After(f.moment.Add(maxClockSkew)):
		return 0, false
	}
	end := cmp.Or(f.lastWrite(), f.moment)
	return (max(end.Sub(*lastSync), time.Second) + time.Minute - 1).Truncate(time.Minute), true
}

// lastWrite is when the home is taken to have stopped writing, or nil if it has not. A sync after a cluster went away
// shows that it was only cut off from the hub.
func (f *failover) lastWrite() *time.Time {
	lastSync, stopped := f.syncTimes.of(f.app), f.homeSide.unavailableSince()
	if stopped != nil && lastSync != nil && f.moment != nil && stopped.After(*lastSync) && stopped.Before(*f.moment) {
		return stopped
	}
	return nil
}

// describeDataLoss is empty if nothing is lost.
func (f *failover) describeDataLoss() string {
	lost, isKnown := f.dataLoss()
	upTo := "It loses up to " + model.Duration(lost).String() + " of writes, "
	switch {
	case !isKnown:
		return "How much data it loses is not known."
	case lost == 0:
		return ""
	case f.lastWrite() != nil:
		return upTo + "assuming that " + f.home + " has written nothing since the hub lost it at " +
			f.lastWrite().Format(time.RFC3339) + ". If it is only cut off, it loses more."
	}
	return upTo + "assuming that " + f.home + " stops now. What it writes until the failover, and does not sync, is " +
		"lost too."
}

// unavailableSince is when the first of a side's cluster and its providers went away, or nil.
func (s side) unavailableSince() *time.Time {
	if s.Cluster == nil {
		return nil
	}
	since := s.UnavailableSince
	for _, st := range s.storage {
		since = earliest(since, st.host.UnavailableSince)
	}
	return since
}
