package failover

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

func checkPlacement(c *checker) {
	switch c.app.Placement {
	case inventory.PlacementPresent:
		c.pass("Its Placement exists.")
	case inventory.PlacementMissing:
		c.block(codes.PlacementMissing, "", phrase.Say("Its Placement does not exist, so Ramen cannot move it."))
	case inventory.PlacementDeleting:
		c.block(codes.PlacementMissing, "", phrase.Say("Its Placement is being deleted. At its next look Ramen takes "+
			"the protection down, and a failover would cause that look.").Because("Deleting"))
	default:
		c.lacks(optional, phrase.Say("Its Placement is not at hand, or is a PlacementRule, which is not read."))
	}
}

// noView says what is missing, and how to get it.
func (c *checker) noView(cluster phrase.Phrase) phrase.Phrase {
	switch {
	case c.fleet.NotInFiles(inventory.KindGroup):
		return phrase.Say("The files hold no view of a VolumeReplicationGroup. Use drtopo gather, or add the output " +
			"of kubectl get managedclusterviews -A -o yaml.").Because("ViewsNotInFiles")
	case !c.fleet.KnowsAll(inventory.KindGroup):
		return phrase.Say("Ramen's views cannot be listed. That needs the right to list and watch " +
			"managedclusterviews in all namespaces.").Because("ViewsNotListed")
	}
	return phrase.Say("There is no view of its group on %s yet.", cluster).Because("NoView")
}

func checkTargetGroup(c *checker) {
	group, name := c.app.GroupOn(c.Target), c.TargetName()
	refuse := func(cause, format string) {
		c.block(codes.TargetGroupNotReady, c.Target, phrase.Quote(phrase.Say(format, name), group.Fault).Because(cause))
	}
	switch release, isKnown := c.release(); {
	case isKnown && release.Before(inventory.FirstSecondaryGroup) && !group.IsPrimary():
		c.skip("Before 4.18 Ramen keeps no group on the target.")
	case !c.app.IsDeployed() && !c.app.AwaitsStart():
		c.skip("Ramen is changing its groups.")
	case c.TargetSide.IsCutOff():
		c.lacks(forReadiness, phrase.Say("The view of a target that is down shows the past.").Because("TargetIsDown"))
	case group == nil || group.View == "":
		// A request that Ramen refuses does no harm, so a runbook need not wait for this.
		c.lacks(forReadiness, c.noView(name))
	case group.View == inventory.ViewNotFound:
		refuse("NotFound", "It has no VolumeReplicationGroup on %s, so Ramen would refuse a failover")
	case group.View == inventory.ViewDeleting:
		refuse("Deleting", "Its VolumeReplicationGroup on %s is being deleted")
	case group.View == inventory.ViewFailed:
		refuse("ViewFailed", "Ramen cannot read its VolumeReplicationGroup on %s, and so would refuse a failover")
	case group.IsPrimary() && c.app.Is(api.WorkloadStateRunning):
		c.warn(codes.TwoPrimaries, c.Target,
			phrase.Say("Its VolumeReplicationGroup on %s is primary, though no action asks for that.", name))
	case group.IsPrimary():
		c.skip("Ramen is changing its groups.")
	case !c.knows(forReadiness, itsGroup, "replicationState", group.Role, "secondary") ||
		!c.knows(forReadiness, itsGroup, "state", group.State, "", "Unknown", "Primary", "Secondary"):
	case group.IsSecondary() && group.Fault != nil:
		c.lacks(forProtection, phrase.Quote(phrase.Say("Its VolumeReplicationGroup on %s reports a fault", name),
			group.Fault).Because("TargetGroupFault"))
	case group.IsSecondary():
		c.pass("Its VolumeReplicationGroup on %s is Secondary at its generation, as Ramen requires.", name)
	case group.State == "":
		refuse("NoStatus", "Its VolumeReplicationGroup on %s has no status: Ramen's operator there has not handled it")
	default:
		refuse("NotSecondary", "Its VolumeReplicationGroup on %s is not Secondary at its generation")
	}
}

var itsGroup = phrase.Say("its VolumeReplicationGroup")

func (c *checker) release() (inventory.Release, bool) {
	var st inventory.Storage
	if c.HomeSide.HasStorage() {
		st = c.HomeSide.Storage[0]
	}
	return c.fleet.ReleaseFor(st)
}

func checkHubOperator(c *checker) {
	switch home := c.app.GroupOn(c.Home); {
	case c.app.HubIsBehind && (c.app.IsDeployed() || c.app.AwaitsStart()):
		c.block(codes.HubOperatorStopped, "", phrase.Say("Its syncs or captures go on, and Ramen on the hub has not "+
			"noted that for over two intervals, so it would not act on a failover."))
	case !home.IsPrimary() || c.app.RPO != api.RPOMet:
		c.lacks(optional, phrase.Say("Only its syncs would show that Ramen on the hub is at work."))
	default:
		c.pass("Ramen on the hub has noted its last syncs.")
	}
}

func checkObjects(c *checker) {
	app := c.app
	switch home := app.GroupOn(app.RunsOn()); {
	case app.Capture == nil:
		c.lacks(optional, phrase.Say("Captures were not recorded at this time."))
	case !app.CapturesObjects() && app.IsDiscovered():
		c.warn(codes.ObjectsNotCaptured, "", causes.NoCapture)
	case !app.CapturesObjects():
		c.skip("ACM deploys its objects.")
	case app.Phase == "" || app.Is(api.WorkloadStateEnrolling):
		c.lacks(optional, phrase.Say("Its status does not tell of captures yet."))
	case !app.Capture.HasCaptured:
		c.block(codes.NeverCaptured, c.Home,
			phrase.Say("Its objects have never been captured, so only its volumes would come back."))
	case app.Capture.IsLate && app.HubIsBehind:
		c.lacks(optional, phrase.Say("Its status is older than its last capture."))
	case app.Capture.IsLate:
		c.warn(codes.CaptureBehind, c.Home,
			phrase.Say("Its objects were last captured at %s, which is not within the last two intervals.",
				phrase.Time("since", *app.Capture.LastTime)))
	case home.IsPrimary() && home.CaptureIsOutdated:
		c.warn(codes.CaptureBehind, c.Home,
			phrase.Say("Its objects have not been captured since its group last changed.").Because("OldGeneration"))
	default:
		c.pass("Its objects were captured within the last two intervals.")
	}
}
