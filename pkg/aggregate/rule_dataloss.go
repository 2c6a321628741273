package aggregate

import (
	"time"

	"github.com/odf-topology/odf-topology/api"
)

// dataLoss is the stretch of writes that a failover would lose. It is rounded up to a minute, so that an answer and its
// ETag last for one.
func (f *failover) dataLoss() (lost time.Duration, isKnown bool) {
	lastSync := f.syncTimes.of(f.app)
	switch {
	case f.policy != nil && f.policy.mode() == api.ModeMDR:
		return 0, f.target != ""
	case lastSync == nil && f.app.RPO == api.RPOMet && f.policy != nil:
		// The past keeps no sync time that was on time.
		return 2 * f.policy.period(), true
	case lastSync == nil || f.moment == nil || lastSync.After(f.moment.Add(maxClockSkew)):
		return 0, false
	}
	end := *f.moment
	// A sync after a cluster went away shows that it was only cut off from the hub, and kept on writing.
	if stopped := f.homeSide.unavailableSince(); stopped != nil && stopped.After(*lastSync) && stopped.Before(end) {
		end = *stopped
	}
	return (max(end.Sub(*lastSync), time.Second) + time.Minute - 1).Truncate(time.Minute), true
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
