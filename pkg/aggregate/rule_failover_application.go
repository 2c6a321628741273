package aggregate

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/odf-topology/odf-topology/api"
)

const (
	remedyApplicationDeleting = "If it should stay protected, enrol it again once the deletion is through."
	remedyApplicationConflict = "Protect the namespace with one DRPlacementControl, and delete the other."
	remedyApplicationError    = "Remove the cause that the DRPlacementControl's condition Available gives."
	remedyNeverSynced         = "Read the conditions of its VolumeReplicationGroup on the cluster where it runs."
	remedyNotProtected        = remedyNeverSynced
	remedySyncBehind          = "Check Ceph's mirroring or VolSync, and the network between the sites."
	remedyPaused              = "Set spec.action and its cluster to where the application really runs."
)

var applicationBlockers = []failoverRule{
	{code: api.ReasonCodeApplicationDeleting, application: applicationDeleting, remedy: remedyApplicationDeleting},
	{code: api.ReasonCodeApplicationConflict, application: applicationConflict, remedy: remedyApplicationConflict},
	{code: api.ReasonCodePaused, application: paused, remedy: remedyPaused},
	{
		code: api.ReasonCodePeerNotReady, application: peerNotReady,
		remedy: "Let the last failover or relocation finish its clean-up.",
	},
	{code: api.ReasonCodeNeverSynced, application: neverSynced, remedy: remedyNeverSynced},
}

var (
	notProtectedRule = failoverRule{
		code: api.ReasonCodeNotProtected, application: notProtected, remedy: remedyNotProtected,
	}
	syncBehindRule = failoverRule{
		code: api.ReasonCodeSyncBehind, application: syncBehind, remedy: remedySyncBehind,
	}
	applicationErrorRule = failoverRule{
		code: api.ReasonCodeApplicationError, application: applicationError, remedy: remedyApplicationError,
	}
)

func applicationDeleting(f *failover) (cluster, message string) {
	if f.app.DeletedAt != nil {
		message = "The DRPlacementControl is being deleted, so Ramen takes its protection down."
	}
	return "", message
}

// contestedNamespace is the first namespace that the application may not share with another, and that other.
func (f *failover) contestedNamespace() (string, *Application) {
	for _, namespace := range f.app.workloadNamespaces() {
		if rival := f.fleet.rivalsIn(namespace)[f.app]; rival != nil {
			return namespace, rival
		}
	}
	return "", nil
}

func applicationConflict(f *failover) (cluster, message string) {
	namespace, rival := f.contestedNamespace()
	switch {
	case rival == nil:
		return "", ""
	case f.seesApplication(rival):
		return "", fmt.Sprintf("DRPlacementControl %s protects namespace %q too, so Ramen acts on neither.",
			rival.Key(), namespace)
	}
	return "", fmt.Sprintf("Another DRPlacementControl protects namespace %q too, so Ramen acts on neither.", namespace)
}

// paused leaves out the pause with a ready peer, which a failover ends.
func paused(f *failover) (cluster, message string) {
	if f.app.Progression == progressionPaused && !isTrue(f.app.PeerReady) {
		message = f.quote("Ramen has paused it after a hub recovery", f.app.PeerReadiness)
	}
	return "", message
}

func peerNotReady(f *failover) (cluster, message string) {
	if f.target != "" && (isFalse(f.app.PeerReady) || f.app.PeerReadiness.fails()) {
		message = f.quote("Ramen says that the peer, "+f.name(f.target)+", is not ready for this application",
			f.app.PeerReadiness)
	}
	return f.target, message
}

func neverSynced(f *failover) (cluster, message string) {
	if f.target != "" && f.isRegional() && !f.app.HasSynced && f.app.Protected.fails() {
		message = f.quote("No sync has finished, so "+f.name(f.target)+" holds no known copy", f.app.Protected)
	}
	return f.target, message
}

func notProtected(f *failover) (cluster, message string) {
	if f.app.Protected.fails() {
		message = f.quote("Ramen's condition Protected is not True", f.app.Protected)
	}
	return f.home, message
}

// applicationError also sees an action that Ramen refuses to start, which leaves the application at rest.
func applicationError(f *failover) (cluster, message string) {
	switch app := f.app; {
	case app.Available.failsWith(reasonError):
		message = f.quote("Ramen cannot process the DRPlacementControl", app.Available)
	case app.Available.fails() && app.Progression == progressionCompleted && !app.isMoving():
		message = f.quote("Ramen's condition Available is not True, though no action is under way", app.Available)
	}
	return "", message
}

func syncBehind(f *failover) (cluster, message string) {
	if f.app.IsBehind() && f.policy != nil {
		message = "The last sync was " + f.describeLag(f.app,
			f.policy) + ", and a failover loses what was written since."
	}
	return f.home, message
}

// describeLag counts whole minutes, so that an answer and its ETag last for one.
func (v View) describeLag(app *Application, policy *DRPolicy) string {
	if app.LastSyncTime == nil {
		return "more than two intervals ago"
	}
	text := "at " + app.LastSyncTime.Format(time.RFC3339)
	if v.moment != nil && v.moment.After(*app.LastSyncTime) {
		text += ", " + duration.HumanDuration(v.moment.Sub(*app.LastSyncTime).Truncate(time.Minute)) + " ago"
	}
	return text + " (interval " + policy.Interval + ")"
}
