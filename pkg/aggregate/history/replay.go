package history

import (
	"maps"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// Period is the time that a replay covers.
type Period struct {
	// Since may be before Start, which is when the first fleet held.
	Since, Start, Until time.Time
	Gaps                []api.Gap
}

// Track is what is known of one application over the period. The time before it came, and after it went for
// good, counts nowhere.
type Track struct {
	// App and Policy are as they were last seen.
	App    *inventory.Application
	Policy *inventory.DRPolicy
	IsGone bool
	// ObjectivesSince is when they last changed in the period, or nil.
	ObjectivesSince *time.Time

	Total, Unrecorded time.Duration
	// WithinRPO and Ready are parts of the recorded time, and Covered is that in which both held.
	WithinRPO, Ready, Covered time.Duration
	// Causes are those of the recorded time that was not covered.
	Causes map[*codes.Code]*Cause

	since   time.Time
	verdict *failover.Verdict
	isKnown bool
	action  *Action
}

// Cause is a reason as it was last given, and for how long in all.
type Cause struct {
	codes.Reason
	Span time.Duration
}

// Replay goes through the revisions of a period, oldest first.
type Replay struct {
	Period
	fleet   *inventory.Fleet
	tracks  map[string]*Track
	actions []*Action
}

// NewReplay takes the fleet as it was at the period's Start.
func NewReplay(fleet *inventory.Fleet, period Period) *Replay {
	r := &Replay{Period: period, fleet: fleet, tracks: map[string]*Track{}}
	for app := range fleet.AllApplications() {
		r.observe(app.Key(), period.Start)
	}
	return r
}

// Step applies the changes of one revision.
func (r *Replay) Step(at time.Time, changes []inventory.Change) {
	before, touched := r.fleet, map[string]bool{}
	r.fleet = before.Apply(changes)
	reachesOthers := false
	for _, change := range changes {
		if _, isApplication := change.Fact().(*inventory.Application); isApplication {
			touched[change.Fact().Key()] = true
		}
		reachesOthers = reachesOthers || !change.ConcernsOneApplication()
	}
	if reachesOthers {
		for _, part := range r.fleet.PartsNotIn(before) {
			for _, app := range r.fleet.MembersOf(part).Applications {
				touched[app.Key()] = true
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(touched)) {
		r.observe(key, at)
	}
}

func (r *Replay) observe(key string, at time.Time) {
	app, t := r.fleet.Application(key), r.tracks[key]
	if t == nil && app == nil {
		return
	}
	if t == nil {
		t = r.newTrack(app, at)
	}
	if t.IsGone && t.App != nil && app != nil {
		t.Total += at.Sub(t.since)
		t.blame(notEnrolled, at.Sub(t.since))
	}
	if t.App != nil && app != nil && !haveSameObjectives(t.App, t.Policy, app, r.fleet.Policy(app.Policy)) {
		t.ObjectivesSince = new(at.UTC().Truncate(time.Second))
	}
	r.account(t, at)
	r.followAction(t, app, at)
	if t.IsGone = app == nil; !t.IsGone {
		t.App, t.Policy, t.verdict = app, r.fleet.Policy(app.Policy), failover.Of(r.fleet, app)
		t.isKnown = len(r.fleet.NotListedAmong(inventory.KindApplication, inventory.KindDRPolicy,
			inventory.KindDRCluster, inventory.KindCluster)) == 0
	}
}

// newTrack counts the time for which the application had been there unseen.
func (r *Replay) newTrack(app *inventory.Application, at time.Time) *Track {
	t := &Track{IsGone: true, Causes: map[*codes.Code]*Cause{}}
	if born := ptr.Deref(app.CreatedAt, generic.If(at.Equal(r.Start), r.Since, at)); born.Before(at) {
		t.Unrecorded = min(at.Sub(born), at.Sub(r.Since)).Truncate(time.Second)
	}
	t.Total, r.tracks[app.Key()] = t.Unrecorded, t
	return t
}

// account books the time since the application was last judged.
func (r *Replay) account(t *Track, at time.Time) {
	from := t.since
	if t.since = at; t.IsGone || !at.After(from) {
		return
	}
	span := at.Sub(from)
	recorded := generic.If(t.isKnown, span-r.gapsWithin(from, at), 0)
	t.Total, t.Unrecorded = t.Total+span, t.Unrecorded+span-recorded
	isWithin, isReady := isWithinRPO(t.verdict), t.verdict.CouldFailOver()
	t.WithinRPO += generic.If(isWithin, recorded, 0)
	t.Ready += generic.If(isReady, recorded, 0)
	if isWithin && isReady {
		t.Covered += recorded
	} else if reason, found := causeOf(t.verdict, isReady); found && recorded > 0 {
		t.blame(reason, recorded)
	}
}

var notEnrolled = codes.ApplicationDeleting.Blocker(codes.InFailover, "", phrase.Say("It had no DRPlacementControl."))

func (t *Track) blame(reason codes.Reason, span time.Duration) {
	if t.Causes[reason.Code] != nil {
		span += t.Causes[reason.Code].Span
	}
	t.Causes[reason.Code] = &Cause{reason, span}
}

func haveSameObjectives(
	a *inventory.Application, ofA *inventory.DRPolicy, b *inventory.Application, ofB *inventory.DRPolicy,
) bool {
	rpoA, rtoA := a.Objectives(ofA)
	rpoB, rtoB := b.Objectives(ofB)
	return rpoA == rpoB && rtoA == rtoB
}

// isWithinRPO goes by the policy's two intervals if there is no objective.
func isWithinRPO(v *failover.Verdict) bool {
	rpo, _ := v.App.Objectives(v.Policy)
	switch {
	case v.Reasons.Has(codes.UnreadableAnnotation) || v.Reasons.Has(codes.PairModeMismatch),
		v.App.CapturesObjects() && v.App.Capture.IsLate:
		return false
	case v.App.HasNoVolumes():
		return v.Protection == api.ProtectionProtected || v.Protection == api.ProtectionAtRisk
	}
	return v.App.RPO == api.RPOMet || v.App.RPO == api.RPONotApplicable || v.App.RPO == api.RPOWarning && rpo > 0
}

// causeOf prefers the lag where a failover could have started, and else takes the first reason that is no step of one.
func causeOf(v *failover.Verdict, isReady bool) (codes.Reason, bool) {
	if reason, found := v.Reasons.Find(codes.SyncBehind); found && isReady {
		return reason, true
	}
	reasons := v.Reasons.Without(func(r codes.Reason) bool { return r.Code == codes.FenceFirst || r.IsAccepted })
	if len(reasons) == 0 {
		return codes.Reason{}, false
	}
	return reasons[0], true
}

func (r *Replay) gapsWithin(from, to time.Time) (sum time.Duration) {
	for _, gap := range r.Gaps {
		start, end := max(gap.From.Sub(from), 0), min(ptr.Deref(gap.To, to).Sub(from), to.Sub(from))
		sum += max(end-start, 0)
	}
	return sum
}

// followsGap is true of a revision that tells what happened during one.
func (r *Replay) followsGap(at time.Time) bool {
	const catchingUp = 5 * time.Second
	return r.gapsWithin(at.Add(-catchingUp), at) > 0
}

// Finish gives the applications by name, and the actions in the order that they were seen.
func (r *Replay) Finish() (tracks []*Track, actions []*Action) {
	for _, key := range slices.Sorted(maps.Keys(r.tracks)) {
		r.account(r.tracks[key], r.Until)
		tracks = append(tracks, r.tracks[key])
	}
	return tracks, r.actions
}
