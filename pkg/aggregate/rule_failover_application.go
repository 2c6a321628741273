package aggregate

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/odf-topology/odf-topology/api"
)

const (
	remedyApplicationDeleting = "If it should stay protected, enrol it again once the deletion is through."
	remedyApplicationConflict = "Keep the DRPlacementControl that protects the data, and disable DR for the other " +
		"as Red Hat's guide says."
	remedyApplicationError = "Remove the cause that the DRPlacementControl's condition Available gives."
	remedyNeverSynced      = "Read the conditions of its VolumeReplicationGroup on the cluster where it runs."
	remedyNotProtected     = remedyNeverSynced
	remedySyncBehind       = "Check Ceph's mirroring or VolSync, and the network between the sites."
	remedyPaused           = "Find the cluster whose VolumeReplicationGroup is primary and has the newest data. Set " +
		"spec.action " +
		"and its cluster to that one."
	remedyPeerNotReady = "Let the clean-up of the last action finish. If there was none, read the " +
		"VolumeReplicationGroup on the peer."
)

var applicationBlockers = []failoverRule{
	{code: api.ReasonCodeApplicationDeleting, application: applicationDeleting, remedy: remedyApplicationDeleting},
	{code: api.ReasonCodeApplicationConflict, application: applicationConflict, remedy: remedyApplicationConflict},
	{code: api.ReasonCodePaused, application: paused, remedy: remedyPaused},
	{code: api.ReasonCodePeerNotReady, application: peerNotReady, remedy: remedyPeerNotReady},
	{code: api.ReasonCodePairModeMismatch, application: nothingReplicates, remedy: remedyModeMismatch},
	{code: api.ReasonCodeNeverSynced, application: neverSynced, remedy: remedyNeverSynced},
}

var (
	notProtectedRule = failoverRule{
		code: api.ReasonCodeNotProtected, application: notProtected, remedy: remedyNotProtected,
	}
	syncBehindRule = failoverRule{
		code: api.ReasonCodeSyncBehind, application: syncBehind, remedy: remedySyncBehind,
	}
	homeRules = []failoverRule{
		{code: api.ReasonCodeHomeDown, application: homeDown, remedy: remedyLoss},
		{code: api.ReasonCodeStale, application: homeStale, remedy: remedyStale},
	}
	applicationErrorRule = failoverRule{
		code: api.ReasonCodeApplicationError, application: applicationError, remedy: remedyApplicationError,
	}
)

func applicationDeleting(f *failover) (cluster string, message phrase) {
	switch {
	case f.app.DeletedAt != nil:
		message = say("The DRPlacementControl is being deleted, so Ramen takes its protection down.")
	case f.app.is(api.WorkloadStateDeleting):
		message = say("Ramen takes its protection down, as it does when the Placement is deleted. A failover would " +
			"remove the copy on the target.").because("PhaseDeleting")
	}
	return "", message
}

func applicationConflict(f *failover) (cluster string, message phrase) {
	found := f.fleet.rivalryOf(f.part, f.app)
	namespace, rival := found.namespace, found.rival
	switch {
	case rival == nil:
		return "", phrase{}
	case f.seesApplication(rival):
		return "", say("DRPlacementControl %s protects namespace %s too, so Ramen acts on neither.",
			value("applications", rival.Key()), quoted("namespace", namespace))
	}
	return "", say("Another DRPlacementControl protects namespace %s too, so Ramen acts on neither.",
		quoted("namespace", namespace))
}

// paused leaves out the pause with a ready peer, which a failover ends.
func paused(f *failover) (cluster string, message phrase) {
	if f.app.Progression == progressionPaused && !f.app.PeerReadiness.holds() {
		message = f.quote(say("Ramen has paused it after a hub recovery"), f.app.PeerReadiness)
	}
	return "", message
}

func peerNotReady(f *failover) (cluster string, message phrase) {
	if f.target != "" && f.app.PeerReadiness.fails() && !f.app.explainsItsConditions() {
		message = f.quote(say("Ramen says that the peer, %s, is not ready for this application", f.targetName()),
			f.app.PeerReadiness)
	}
	return f.target, message
}

func neverSynced(f *failover) (cluster string, message phrase) {
	if f.target != "" && f.isRegional() && !f.app.HasSynced && f.app.Protected.fails() &&
		!f.app.explainsItsConditions() {
		message = f.quote(say("No sync has finished, so %s holds no known copy", f.targetName()), f.app.Protected)
	}
	return f.target, message
}

func notProtected(f *failover) (cluster string, message phrase) {
	if f.app.Protected.fails() && !f.app.explainsItsConditions() {
		message = f.quote(say("Ramen's condition Protected is not True"), f.app.Protected)
	}
	return f.home, message
}

// nothingReplicates sees two Ceph clusters under an interval of zero, for which ODF schedules no mirroring.
func nothingReplicates(f *failover) (cluster string, message phrase) {
	if f.target != "" && !f.app.HasSynced && f.policy.modeByInterval() == api.ModeMDR && !f.policy.isOffloaded() &&
		f.fleet.isRegionalByStorage(f.pair) {
		message = say("Its policy has no interval, and its clusters do not share their storage, so nothing shows "+
			"that %s holds a copy.", f.targetName())
	}
	return "", message
}

func (f *Fleet) isRegionalByStorage(p pair) bool {
	first, second := f.fsidsOf(p)
	return first != second ||
		slices.ContainsFunc(p.mirrorPeers, func(m *MirrorPeer) bool { return m.mode() == api.ModeRDR })
}

// fsidsOf gives both FSIDs of a pair, or neither.
func (f *Fleet) fsidsOf(p pair) (string, string) {
	first, firstOK := f.storageIn(p, p.names[0])
	second, secondOK := f.storageIn(p, p.names[1])
	if !firstOK || !secondOK || first.provider.FSID == "" || second.provider.FSID == "" {
		return "", ""
	}
	return first.provider.FSID, second.provider.FSID
}

func homeDown(f *failover) (cluster string, message phrase) {
	switch {
	case f.target == "":
	case f.homeSide.isDown():
		message = say("Its cluster, %s, is not available.", f.homeName())
	case f.homeSide.isCutOff():
		message = say("The provider of its cluster, %s, is not available.", f.homeName()).because("ProviderDown")
	case f.fleet.drClusters.get(f.home, "").hasFence():
		message = say("Its cluster, %s, is fenced.", f.homeName()).because("Fenced")
	}
	return f.home, message
}

func homeStale(f *failover) (cluster string, message phrase) {
	switch s := f.homeSide; {
	case f.target == "" || s.isCutOff():
	case s.hasUnknownAvailability():
		message = say("Nothing says that %s and its provider are available.", f.homeName()).
			because("AvailabilityUnknown")
	case s.isStale():
		message = say("The facts about the storage of %s are stale.", f.homeName())
	}
	return f.home, message
}

func applicationError(f *failover) (cluster string, message phrase) {
	switch app := f.app; {
	case app.Available.failsWith(reasonError):
		message = f.quote(say("Ramen cannot process the DRPlacementControl"), app.Available).because("CannotProcess")
	case app.Available.fails() && app.Progression == progressionCompleted && !app.isMoving():
		message = f.quote(say("Ramen's condition Available is not True, though no action is under way"),
			app.Available).because("NotAvailable")
	}
	return "", message
}

func syncBehind(f *failover) (cluster string, message phrase) {
	if f.app.IsBehind() && f.policy != nil {
		message = say("The last sync was %s, and a failover loses what was written since.",
			f.describeLag(f.app, f.policy))
	}
	return f.home, message
}

// describeLag counts whole minutes, so that an answer and its ETag last for one.
func (v View) describeLag(app *Application, policy *DRPolicy) phrase {
	if app.LastSyncTime == nil {
		return say("more than two intervals ago")
	}
	when := say("at %s", timeValue("lastSyncTime", *app.LastSyncTime))
	if v.moment != nil && v.moment.After(*app.LastSyncTime) {
		lag := v.moment.Sub(*app.LastSyncTime).Truncate(time.Minute)
		when = say("%s, %s ago", when, value("lag", duration.HumanDuration(lag)))
	}
	return say("%s (interval %s)", when, value("interval", policy.Interval))
}
