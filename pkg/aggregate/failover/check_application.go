package failover

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

var itsStatus = phrase.Say("the DRPlacementControl")

func checkApplication(c *checker) {
	app := c.app
	checkDeletion(c)
	checkAction(c)
	c.block(codes.ApplicationConflict, "", causes.SharedNamespace(c.fleet, app))
	checkConditions(c)

	if len(c.fleet.NotListedAmong(inventory.KindApplication)) > 0 {
		c.seesAll(forRunbook, inventory.KindApplication)
	}
	switch app.Activity() {
	case api.WorkloadStateEnrolling:
		c.lacks(forRunbook, phrase.Say("Ramen has yet to deploy it.").Because("Enrolling"))
	case api.WorkloadStateUnknown:
		c.lacks(forRunbook, phrase.Say("Its action %s, phase %s and step %s are no state that is known.",
			phrase.Quoted("action", app.Action), phrase.Quoted("phase", app.Phase),
			phrase.Quoted("progression", app.Progression)).Because("UnknownState"))
	case api.WorkloadStateRunning, api.WorkloadStateCleaningUp:
		checkAtRest(c)
	case api.WorkloadStateTesting:
		c.holds(forRunbook, itsStatus, "PeerReady", app.PeerReadiness)
	default:
		c.holds(forRunbook, itsStatus, "PeerReady", app.PeerReadiness)
		c.lacks(forReadiness, phrase.Phrase{}) // The action's own reason says why.
	}
}

func checkAtRest(c *checker) {
	app := c.app
	hasPeer := c.holds(forRunbook, itsStatus, "PeerReady", app.PeerReadiness)
	isAvailable := c.holds(forRunbook, itsStatus, "Available", app.Available)
	isProtected := c.holds(forRunbook, itsStatus, "Protected", app.Protected) || awaitsNoSync(app)
	switch {
	case app.Progression == inventory.ProgressionPaused:
	case !c.knows(forRunbook, itsStatus, "progression", app.Progression, inventory.DeployedProgressions...):
	case app.Progression != inventory.ProgressionCompleted && !c.hasFailed():
		c.lacks(forProtection, phrase.Say("Ramen is still at step %s.", phrase.Quoted("progression", app.Progression)).
			Because("NotCompleted"))
	case app.IsOutdated:
		c.lacks(forProtection, phrase.Say("Ramen has not looked at the last edit of its spec.").
			Because("OldGeneration"))
	case app.LastDeployedOn == "":
		c.lacks(forProtection, phrase.Say("Ramen does not say where it has deployed it.").Because("NotDeployed"))
	case !hasPeer || !isAvailable || !isProtected:
	case app.DataReady != nil && !app.DataReady.Holds() || app.ObjectsReady != nil && !app.ObjectsReady.Holds():
		c.lacks(forProtection, phrase.Say("Its VolumeReplicationGroup is not ready.").Because("GroupNotReady"))
	default:
		c.pass("Ramen has it in phase %s and at rest, with Available, PeerReady and Protected all True.",
			phrase.Value("phase", app.Phase))
	}
}

func checkDeletion(c *checker) {
	switch {
	case c.app.DeletedAt != nil:
		c.block(codes.ApplicationDeleting, "",
			phrase.Say("The DRPlacementControl is being deleted, so Ramen takes its protection down."))
	case c.app.Is(api.WorkloadStateDeleting):
		c.block(codes.ApplicationDeleting, "", phrase.Say("Ramen takes its protection down, as it does when the "+
			"Placement is deleted. A failover would remove the copy on the target.").Because("PhaseDeleting"))
	}
}

// checkConditions gives the reasons for those that have failed.
func checkConditions(c *checker) {
	app := c.app
	switch {
	case app.Progression != inventory.ProgressionPaused:
	case app.PeerReadiness.Holds():
		c.warn(codes.Paused, "",
			phrase.Say("Ramen has paused it after a hub recovery. A failover would end the pause."))
	default:
		c.block(codes.Paused, "", phrase.Quote(phrase.Say("Ramen has paused it after a hub recovery"),
			app.PeerReadiness))
	}
	c.isBroken = app.Protected.FailsWith(inventory.ReasonError) && app.Protected.Status == "False"
	if app.ExplainsItsConditions() {
		return
	}
	if c.Target != "" && app.PeerReadiness.Fails() {
		c.block(codes.PeerNotReady, c.Target, phrase.Quote(
			phrase.Say("Ramen says that the peer, %s, is not ready for this application", c.TargetName()),
			app.PeerReadiness))
	}
	release, _ := c.fleet.MCORelease()
	if app.Protected.Fails() && (release == inventory.RefusesUnprotected || !awaitsNoSync(app)) {
		generic.If(release == inventory.RefusesUnprotected, c.block, c.warn)(codes.NotProtected, c.Home,
			phrase.Quote(phrase.Say("Ramen's condition Protected is not True"), app.Protected))
	}
}

func checkRamenError(c *checker) {
	switch app := c.app; {
	case app.Available.FailsWith(inventory.ReasonError):
		c.block(codes.ApplicationError, "",
			phrase.Quote(phrase.Say("Ramen cannot process the DRPlacementControl"), app.Available).
				Because("CannotProcess"))
	case app.Available.Fails() && app.Progression == inventory.ProgressionCompleted && !app.IsMoving():
		c.warn(codes.ApplicationError, "", phrase.Quote(
			phrase.Say("Ramen's condition Available is not True, though no action is under way"), app.Available,
		).Because("NotAvailable"))
	}
}

func checkRelease(c *checker) {
	switch release, isKnown := c.fleet.MCORelease(); {
	case isKnown:
		c.pass("MCO is %s, and the rules of that release of Ramen are used.", phrase.Value("mcoVersion",
			release.String()))
	case c.app.Protected.Fails() && !c.app.ExplainsItsConditions():
		c.lacks(forRunbook, phrase.Say("Ramen 4.21 would refuse to move it, and the release is not known.").
			Because("NoRelease"))
	default:
		c.skip("The release is not known, and nothing depends on it.")
	}
}

func checkLastSync(c *checker) {
	app := c.app
	if c.Target != "" {
		checkMode(c)
		checkFirstSync(c)
		checkObjective(c)
	}
	switch {
	case c.Policy == nil:
		c.lacks(forProtection, phrase.Say("Without its policy, no sync can be called on time.").Because("NoPolicy"))
	case !c.IsRegional():
		c.skip("Metro-DR shares one storage, so nothing is synced.")
	case app.RPO == api.RPONotApplicable:
		c.skip("Its storage replicates at its own pace.")
	case app.HasNoVolumes():
		c.skip("It has no volume to sync.")
	case app.HubIsBehind && app.IsBehind():
		c.lacks(forProtection, phrase.Say("Its status is older than its last sync.").Because("HubIsBehind"))
	case app.IsBehind():
		why, remedy := c.WhyBehind(c.fleet, app)
		c.warn(codes.SyncBehind, c.Home,
			phrase.Say("The last sync was %s, and a failover loses what was written since.%s",
				phrase.Lag(app, c.Policy), why))
		c.Reasons[len(c.Reasons)-1].Remedy = remedy
		c.isBroken = app.RPO == api.RPOCritical
	case app.HasSynced && c.Reasons.Has(codes.UnreadableAnnotation):
		c.lacks(forProtection, phrase.Phrase{}) // That reason says why.
	case app.RPO == api.RPOMet:
		c.pass("Its last sync is on time for an interval of %s, and for any objective.", phrase.Value("interval",
			c.Policy.Interval))
	default:
		c.lacks(generic.If(app.ExplainsItsConditions(), optional, forProtection),
			phrase.Say("It has no usable sync time, so nothing shows that the target holds a copy.").
				Because("NoSyncTime"))
	}
}

func checkMode(c *checker) {
	// ODF schedules no mirroring between two Ceph clusters under an interval of zero.
	if c.Policy.HasKnownInterval() && c.Policy.ModeByInterval() == api.ModeMDR && !c.Policy.IsOffloaded() &&
		c.fleet.IsRegionalByStorage(c.Pair) && (!c.app.HasSynced || !c.IsRegional()) {
		c.block(codes.PairModeMismatch, "", phrase.Say("Its policy has no interval, and its clusters do not share "+
			"their storage, so nothing shows that %s holds a copy.", c.TargetName()))
	} else if c.hasMixedModes {
		c.warn(codes.PairModeMismatch, "",
			phrase.Say("Its pair is set up in part for Metro-DR, and in part for Regional-DR."))
	}
}

func checkObjective(c *checker) {
	if !c.IsRegional() {
		return
	}
	if rpo, _ := c.app.Objectives(c.Policy); rpo > 0 && c.Policy.Period() >= rpo {
		c.warn(codes.IntervalTooLong, "", phrase.Say("Syncs at an interval of %s cannot meet its objective of %s.",
			phrase.Value("interval", c.Policy.Interval), phrase.Span("objective", rpo)))
	}
	if c.app.Annotations.CannotRead("rpo") || c.Policy.Annotations.CannotRead("rpo") {
		c.warn(codes.UnreadableAnnotation, "",
			phrase.Say("Its objective rpo cannot be read, so nothing shows that it is met.").Because("Objective"))
	}
}

func checkFirstSync(c *checker) {
	if c.app.Progression == inventory.ProgressionPaused {
		return // A new hub knows no sync time while the home is down.
	}
	if app := c.app; c.IsRegional() && !app.HasSynced && !app.HasNoVolumes() && app.Protected.Fails() &&
		!app.ExplainsItsConditions() {
		c.block(codes.NeverSynced, c.Target,
			phrase.Quote(phrase.Say("No sync has finished, so %s holds no known copy", c.TargetName()),
				c.app.Protected))
	}
}

// awaitsNoSync is true of an application whose Protected waits for the first sync of volumes that it does not have.
func awaitsNoSync(app *inventory.Application) bool {
	return app.HasNoVolumes() && app.Protected.FailsWith(inventory.ReasonProgressing)
}

// WhyBehind gives a sentence with a space before it, if a cause of an application's lag is seen, and what to do.
func (d *Direction) WhyBehind(fleet *inventory.Fleet, app *inventory.Application) (why phrase.Phrase, remedy string) {
	for _, name := range []string{d.Target, d.Home} {
		if record := fleet.DRCluster(name); record != nil && record.InMaintenance {
			return phrase.Say(" The storage of %s is in maintenance mode, which stops mirroring.",
					phrase.Cluster("other", name)).Because("MaintenanceMode"),
				"Ramen ends the mode once no failover to that cluster needs it. Look for one that is stuck."
		}
	}
	if rpo, _ := app.Objectives(d.Policy); rpo > 0 && app.RPO == api.RPOCritical {
		why = causes.OfApplication(app, phrase.Say(" That is past its objective of %s.", phrase.Span("objective", rpo)),
			"")
	}
	return phrase.Say("%s%s", why, causes.LaggingVolumes(app)), codes.SyncBehind.Remedy
}
