package failover

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Verdict is what the checks of one application come to. It refers to no Fleet, so that a part can keep it.
type Verdict struct {
	*Direction
	App *inventory.Application

	State      api.WorkloadState
	Protection api.Protection
	Ready      *bool
	// NeedsOnlyFence is true if all that stands before a failover is the fence of Metro-DR, which is a step of it.
	NeedsOnlyFence bool
	// Reasons has the blockers first, each in the order of the chain.
	Reasons codes.Reasons
	// Unchecked are the links that are unknown, and Missing those of them without which no runbook acts.
	Unchecked, Missing []api.Link
}

type (
	directionKey struct{ policy, home string }
	verdictKey   struct{ namespace, name string }
)

// Of judges one of the fleet's applications against the loss of its own cluster. That is done once, and must not be
// edited.
func Of(fleet *inventory.Fleet, app *inventory.Application) *Verdict {
	memo, isOfThisEdit := fleet.PartOfApplication(app).Surroundings, func(v *Verdict) bool { return v.App == app }
	return inventory.KeepWhile(memo, verdictKey{app.Namespace, app.Name}, isOfThisEdit, func() *Verdict {
		return inventory.Keep(memo, directionKey{app.Policy, app.RunsOn()}, func() *Direction {
			return newDirection(fleet, app.Policy, app.RunsOn(), nil)
		}).judge(fleet, app)
	})
}

// Checks gives what a verdict was read from. Few are ever asked for, so they are not kept.
func (v *Verdict) Checks(fleet *inventory.Fleet) []Check { return v.check(fleet, v.App) }

func (d *Direction) judge(fleet *inventory.Fleet, app *inventory.Application) *Verdict {
	v := &Verdict{Direction: d, App: app, State: d.stateOf(fleet, app)}
	var gaps codes.Reasons
	hasFailed, hasWarning, lacking := false, false, optional
	for _, c := range d.check(fleet, app) {
		v.Reasons = append(v.Reasons, c.Reasons...)
		hasFailed, hasWarning = hasFailed || c.hasFailed(), hasWarning || c.isAtRisk()
		if !c.isUnknown() {
			continue
		}
		v.Unchecked, lacking = append(v.Unchecked, c.Link), max(lacking, c.need)
		if c.need == forRunbook {
			v.Missing = append(v.Missing, c.Link)
		}
		if c.need > optional && !c.Evidence.IsEmpty() {
			gaps = append(gaps, codes.EvidenceMissing.Warning(codes.InFailover, "", c.Evidence))
		}
	}
	if !slices.ContainsFunc(v.Reasons, isFault) {
		v.Reasons = append(v.Reasons, gaps...)
	}
	v.Reasons.Sort()
	switch {
	case hasFailed:
		v.Protection = api.ProtectionUnprotected
	case lacking > optional:
		v.Protection = api.ProtectionUnknown
	case hasWarning:
		v.Protection = api.ProtectionAtRisk
	default:
		v.Protection = api.ProtectionProtected
	}
	if isBlocked := v.Reasons.IsBlocked(); isBlocked || lacking < forReadiness {
		v.Ready = new(!isBlocked)
	}
	v.NeedsOnlyFence = !hasFailed && lacking == optional && v.Reasons.Has(codes.FenceFirst) &&
		!v.Reasons.Has(codes.CannotFence) && !v.Reasons.Has(codes.HubDown)
	return v
}

// stateOf does not rest on the direction, which an impact may plan from the cluster that the application is leaving.
func (d *Direction) stateOf(fleet *inventory.Fleet, app *inventory.Application) api.WorkloadState {
	home := d.HomeSide
	if d.Target == "" || d.Home != app.RunsOn() {
		home, _ = fleet.SideNamed(app.RunsOn())
	}
	return fleet.StateOn(home, app)
}

func (v *Verdict) CouldFailOver() bool { return v.NeedsOnlyFence || generic.IsTrue(v.Ready) }

// HasNoTarget is true if the target is down, or would be lost with the home.
func (v *Verdict) HasNoTarget() bool {
	return v.Reasons.Has(codes.TargetDown) || v.Reasons.Has(codes.TargetProviderDown)
}

// Destination is empty if the application has nowhere to go.
func (v *Verdict) Destination() string { return generic.If(v.HasNoTarget(), "", v.Target) }

// Outage judges applications against one loss, and each direction once.
type Outage struct {
	Fleet      *inventory.Fleet
	Loss       inventory.Loss
	directions map[directionKey]*Direction
}

func NewOutage(fleet *inventory.Fleet, loss inventory.Loss) *Outage {
	return &Outage{fleet, loss, map[directionKey]*Direction{}}
}

// From judges a move away from a cluster, which need not be the one that the application runs on.
func (o *Outage) From(home string, app *inventory.Application) *Verdict {
	key := directionKey{app.Policy, home}
	if o.directions[key] == nil {
		o.directions[key] = newDirection(o.Fleet, app.Policy, home, &o.Loss)
	}
	return o.directions[key].judge(o.Fleet, app)
}

// Hit judges an application that the loss hits: where it runs, or between two clusters.
func (o *Outage) Hit(app *inventory.Application) *Verdict {
	if from := o.Fleet.FailedOverFrom(app); o.Loss.Hits(from) && !o.Loss.Hits(app.RunsOn()) {
		return o.From(from, app)
	}
	return o.From(app.RunsOn(), app)
}
