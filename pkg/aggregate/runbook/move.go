package runbook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// Move is one application in a runbook. It goes from its verdict's home to the target.
type Move struct {
	*failover.Verdict
	// Obstacles are the blockers that no step of the runbook removes.
	Obstacles codes.Reasons
	// Notes on a failover, and what a clean-up removes, are worded before the steps are made.
	Notes     []string
	Leftovers string

	fleet *inventory.Fleet
	// asks is what the runbook sets in its spec.
	asks spec
	// belongsOn is the cluster that a relocation notes as its home.
	belongsOn string
}

// passingBlockers hold during every action, and end by themselves once it is through.
var passingBlockers = []*codes.Code{
	codes.PeerNotReady, codes.NeverSynced, codes.NotProtected, codes.TargetGroupNotReady,
}

func newMove(fleet *inventory.Fleet, v *failover.Verdict, removed []*codes.Code, rules ...func(*Move)) Move {
	m := Move{Verdict: v, fleet: fleet, Obstacles: v.Reasons.Without(func(r codes.Reason) bool {
		return !r.IsBlocker || r.Code == codes.FenceFirst || slices.Contains(removed, r.Code)
	})}
	for _, rule := range rules {
		rule(&m)
	}
	if len(m.Obstacles) == 0 && len(v.Missing) > 0 {
		links := make([]phrase.Phrase, len(v.Missing))
		for i, link := range v.Missing {
			links[i] = phrase.Value("links", string(link))
		}
		m.block(codes.ReadinessUnknown, "",
			phrase.Say("Whether Ramen would act is not known. These links cannot be seen: %s.", phrase.List(links)))
	}
	return m
}

func (m *Move) block(code *codes.Code, cluster string, message phrase.Phrase) {
	m.Obstacles = append(m.Obstacles, code.Blocker(codes.InRunbook, cluster, message))
}

// Away plans a failover. One that is asked for or begun is carried on, and a test is promoted.
func Away(o *failover.Outage, app *inventory.Application) Move {
	v := o.Hit(app)
	removed := []*codes.Code{codes.ActionNotStarted}
	if app.Is(api.WorkloadStateFailingOver) && app.Destination() == v.Target && !o.Loss.Interrupts(app) {
		removed = append(removed, codes.ActionInProgress)
	}
	// What Ramen asks of a relocation, or only of a test, it does not ask of a failover.
	if app.Refusal != "" &&
		(app.Action == inventory.ActionRelocate || app.DryRun && !strings.Contains(app.Refusal, "target")) {
		removed = append(removed, codes.ActionRefused)
	}
	m := newMove(o.Fleet, v, removed)
	m.asks = spec{Action: inventory.ActionFailover, FailoverCluster: v.Target, PreferredCluster: v.Home}
	// A fence that cannot be made would only be waited for.
	if reason, found := v.Reasons.Find(codes.CannotFence); found && !o.Fleet.DRCluster(v.Home).IsManuallyFenced() {
		m.block(reason.Code, reason.Cluster, reason.Message)
	}
	return m
}

// Back plans the end of a test, or the relocation of an application to the cluster that it left.
// The outage must be one that hits nothing.
func Back(o *failover.Outage, app *inventory.Application) Move {
	if app.IsInTest() {
		return endTest(o, app)
	}
	home := o.Fleet.Left(app)
	atHome := o.From(home, app)
	removed := append([]*codes.Code{codes.TargetFenced}, passingBlockers...)
	if app.Is(api.WorkloadStateRunning) {
		removed = slices.DeleteFunc(removed, func(code *codes.Code) bool { return code == codes.TargetGroupNotReady })
	}
	m := newMove(o.Fleet, o.From(cmp.Or(atHome.Target, app.FailoverCluster), app), removed,
		sourceDown, notReadyToReturn, tooFarBehind, leavesVolumes, notInSyncAgain)
	if m.Target != "" && m.Target != home {
		// The policy lacks the preferred cluster, which the verdict from there says.
		m = newMove(o.Fleet, atHome, removed)
	}
	m.asks = spec{Action: inventory.ActionRelocate, FailoverCluster: m.Home, PreferredCluster: m.Target}
	m.belongsOn = m.Target
	return m
}

// Relocation plans a move that loses nothing. One that is asked for or begun is carried on.
func Relocation(o *failover.Outage, app *inventory.Application) Move {
	v, removed, rules := o.From(app.RunsOn(), app), []*codes.Code{codes.HubDown}, []func(*Move){sourceDown}
	if app.Action == inventory.ActionRelocate && app.Destination() == v.Target && app.IsMoving() {
		removed = append(removed, passingBlockers...)
	} else {
		rules = append(rules, tooFarBehind, leavesVolumes, notInSync)
	}
	m := newMove(o.Fleet, v, removed, rules...)
	m.asks = spec{Action: inventory.ActionRelocate, FailoverCluster: m.Home, PreferredCluster: m.Target}
	m.belongsOn = generic.If(app.Home == m.Target, m.Target, m.Home)
	if app.Action != "" && !app.IsDeployed() && (app.Action != m.asks.Action || app.Destination() != m.Target) {
		m.mustRest()
	}
	return m
}

func (m *Move) mustRest() {
	if len(m.Obstacles) == 0 {
		m.block(codes.ActionInProgress, "", phrase.Say("Another action, or a test, has to end first.").
			Because("OtherAction"))
	}
}

// blockOn makes a blocker of the first warning with one of these codes, unless the application's own annotation
// accepts it. A cluster's owner cannot agree to the loss of its data.
func (m *Move) blockOn(warnings ...*codes.Code) {
	for _, reason := range m.Reasons {
		isMeant := reason.IsAccepted && m.App.Annotations.Accepts(reason.Code.Name)
		if !reason.IsBlocker && !isMeant && slices.Contains(warnings, reason.Code) && len(m.Obstacles) == 0 {
			m.block(codes.NotInSync, reason.Cluster, reason.Message)
		}
	}
}

// leavesVolumes guards PVCs that nothing protects, which a relocation deletes with the workload.
func leavesVolumes(m *Move) {
	if m.App.Is(api.WorkloadStateRunning) {
		m.blockOn(codes.VolumeLeftOut, codes.NoVolumes)
	}
}

// notInSync needs proof that the target has it all, since nothing forces the move.
func notInSync(m *Move) {
	m.blockOn(append([]*codes.Code{codes.NotProtected, codes.EvidenceMissing}, outOfSync...)...)
}

// ObstaclesToRelocation is for one that a person is about to ask for.
func ObstaclesToRelocation(fleet *inventory.Fleet, app *inventory.Application) codes.Reasons {
	return newMove(fleet, failover.NewOutage(fleet, inventory.Loss{}).From(app.RunsOn(), app), nil,
		sourceDown).Obstacles
}

// sourceDown guards the copy that runs: the way back deletes the other one, and stops this one until the move is done.
func sourceDown(m *Move) {
	if m.Target != "" && !causes.IsSound(m.fleet, m.Home) {
		m.block(codes.SourceDown, m.Home, phrase.Say("This needs both clusters, and %s is not known to be up "+
			"and to reach its storage.", m.HomeName()))
	}
}

func notReadyToReturn(m *Move) {
	var message phrase.Phrase
	switch app := m.App; {
	case m.Reasons.HasBlocker(codes.ActionInProgress) || m.Reasons.Has(codes.ActionRefused):
	case app.Action == inventory.ActionFailover && !app.IsDeployed() && !app.Is(api.WorkloadStateDeleting):
		message = phrase.Say("Its failover, or its test, has not finished.")
	case app.Is(api.WorkloadStateCleaningUp) && !app.Available.Holds():
		message = phrase.Quote(phrase.Say("Ramen does not call it available"), app.Available).Because("NotAvailable")
	case app.Is(api.WorkloadStateCleaningUp) && app.IsDiscovered() && !app.IsKnownWhole():
		message = phrase.Say("Ramen does not show that its volumes and objects are restored, so the copy on %s must "+
			"stay.",
			m.TargetName()).Because("NotKnownWhole")
	case m.needsUnfence() && m.fleet.NeedsItsFence(m.Target):
		message = causes.NeededFence(m.Target)
	}
	if !message.IsEmpty() {
		m.block(codes.ActionInProgress, "", message)
	}
}

// tooFarBehind lets a relocation that has begun go on, since its application is stopped already.
func tooFarBehind(m *Move) {
	if m.Reasons.Has(codes.SyncBehind) && !m.App.Is(api.WorkloadStateRelocating) {
		m.block(codes.SyncBehind, m.Home, phrase.Say("The last sync was %s. A relocation would stop it, and then wait "+
			"for a final sync.", phrase.Lag(m.App, m.Policy)).Because("Relocation"))
	}
}

var outOfSync = []*codes.Code{
	codes.TwoPrimaries, codes.VolumeUnhealthy, codes.CaptureBehind, codes.ObjectsNotCaptured, codes.MirroringUnhealthy,
	codes.NetworkDegraded, codes.HomeInvalid, codes.PairModeMismatch,
}

// notInSyncAgain is for the way back, which itself waits for the clean-up and the first sync after a failover.
func notInSyncAgain(m *Move) {
	switch {
	case !m.App.Is(api.WorkloadStateRunning):
	case m.hasFailedOver():
		m.blockOn(outOfSync...)
	default:
		notInSync(m)
	}
}
