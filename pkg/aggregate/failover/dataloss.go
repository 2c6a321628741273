package failover

import (
	"cmp"
	"time"

	"github.com/prometheus/common/model"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// DataLoss is the stretch of writes that a failover would lose.
type DataLoss struct {
	// Span is rounded up to a minute, so that an answer and its ETag last for one.
	Span    time.Duration
	IsKnown bool
	// IsBound is true if the last sync is known only to have been on time.
	IsBound bool
	// lastWrite is when the home is taken to have stopped writing, or nil if it has not.
	lastWrite *time.Time
	home      phrase.Phrase
}

// DataLoss takes nil for a time that is not known.
func (v *Verdict) DataLoss(lastSync, moment *time.Time) DataLoss {
	loss := DataLoss{home: v.HomeName()}
	lastSync = cmp.Or(v.App.SyncedBeforeAction, lastSync)
	switch {
	case v.Reasons.Has(codes.PairModeMismatch):
	case v.Policy != nil && v.Policy.Mode() == api.ModeMDR:
		loss.IsKnown = v.Target != ""
	case lastSync == nil && v.App.RPO == api.RPOMet && v.Policy != nil:
		// The past keeps no sync time that was on time.
		rpo, _ := v.App.Objectives(v.Policy)
		loss.Span = cmp.Or(2*v.Policy.Period(), rpo)
		loss.IsKnown, loss.IsBound = true, true
	case lastSync != nil && moment != nil && !lastSync.After(moment.Add(inventory.MaxClockSkew)):
		if v.App.SyncedBeforeAction != nil && v.App.IsMoving() && v.App.ActionStartTime != nil {
			moment = v.App.ActionStartTime // The clock stops when the other copy takes over.
		}
		// A sync after a cluster went away shows that it was only cut off from the hub.
		if stopped := v.HomeSide.LostAt(); stopped != nil && stopped.After(*lastSync) && stopped.Before(*moment) {
			loss.lastWrite = stopped
		}
		span := max(cmp.Or(loss.lastWrite, moment).Sub(*lastSync), time.Second)
		loss.Span, loss.IsKnown = (span + time.Minute - 1).Truncate(time.Minute), true
	}
	return loss
}

// Describe is empty if nothing is lost.
func (l DataLoss) Describe() phrase.Phrase {
	span := phrase.Value("lag", model.Duration(l.Span).String())
	switch {
	case !l.IsKnown:
		return phrase.Say("How much data it loses is not known.")
	case l.Span == 0:
		return phrase.Phrase{}
	case l.lastWrite != nil:
		return phrase.Say("It loses up to %s of writes, assuming that %s has written nothing since the hub lost it at "+
			"%s. If it is only cut off, it loses more.", span, l.home, phrase.Time("since", *l.lastWrite))
	}
	return phrase.Say("It loses up to %s of writes, assuming that %s stops now. What it writes until the failover, "+
		"and "+
		"does not sync, is lost too.", span, l.home)
}
