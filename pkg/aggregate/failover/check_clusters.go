package failover

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

func checkHome(c *checker) {
	if c.loss.HubLost {
		c.block(codes.HubDown, "", phrase.Say("The hub is hit too, and Ramen runs there."))
	}
	if c.Target == "" {
		c.skip("It has no target.")
		return
	}
	s := c.HomeSide
	c.warn(codes.ClusterDetaching, c.Home, causes.Detaching(s))
	c.warn(codes.ClusterDenied, c.Home, causes.Denied(s))
	checkReports(c, s, forProtection)
	switch {
	case c.isLossGiven:
		c.skip("Its loss is taken as given.")
	case s.Cluster == nil:
		c.warn(codes.HomeDown, c.Home, phrase.Say("Its cluster, %s, is no managed cluster.", c.HomeName()).
			Because("NoSuchCluster"))
	case s.IsDown():
		c.warn(codes.HomeDown, c.Home, phrase.Say("Its cluster, %s, is not available.", c.HomeName()))
	case s.IsCutOff():
		c.warn(codes.HomeDown, c.Home,
			phrase.Say("The provider of its cluster, %s, is not available.", c.HomeName()).Because("ProviderDown"))
	case c.fleet.DRCluster(c.Home).HasFence():
		c.warn(codes.HomeDown, c.Home, phrase.Say("Its cluster, %s, is fenced.", c.HomeName()).Because("Fenced"))
	case c.fleet.DRCluster(c.Home).MayBeFenced():
		c.warn(codes.HomeDown, c.Home, phrase.Say("Its cluster, %s, is being fenced.", c.HomeName()).Because("Fencing"))
	default:
		checkAvailability(c, s, forProtection)
	}
}

func checkTarget(c *checker) {
	if c.Target == "" {
		c.lacks(forRunbook, phrase.Say("Its target is not known.").Because("NoTarget"))
		return
	}
	s := c.TargetSide
	c.block(codes.ClusterDetaching, c.Target, causes.Detaching(s))
	c.block(codes.ClusterDenied, c.Target, causes.Denied(s))
	if why := whyTargetIsDown(c.Direction); !why.IsEmpty() {
		c.block(codes.TargetDown, c.Target, phrase.Say("The target, %s, %s.", c.TargetName(), why))
	}
	for _, st := range s.Storage {
		if host := st.Host.Name; host != c.Target && (st.Host.IsDown() || c.loss.Hits(host)) {
			c.block(codes.TargetProviderDown, host, phrase.Naming(phrase.ClustersRef{c.Target},
				phrase.Say("The target, %s, gets its storage from %s, which is hit too or is not available.",
					c.TargetName(), phrase.Cluster("provider", host)),
				phrase.Say("The target's provider is hit too, or is not available.")))
			break
		}
	}
	if !s.IsCutOff() {
		checkReports(c, s, forReadiness)
		checkAvailability(c, s, forRunbook)
	}
}

func whyTargetIsDown(d *Direction) phrase.Phrase {
	switch {
	case d.loss.Causes[d.Target] == api.CauseSelf:
		return phrase.Say("is lost too").Because("Lost")
	case d.TargetSide.IsDown():
		return phrase.Say("is not available").Because("NotAvailable")
	case d.loss.Hits(d.TargetSide.HostedBy):
		return phrase.Say("has its control plane on a cluster that is hit").Because("HostIsHit")
	}
	return phrase.Phrase{}
}

// checkAvailability is for a side that is not known to be down.
func checkAvailability(c *checker, s inventory.Side, n need) {
	switch name := phrase.Subject(s.Name); {
	case s.HasUnknownAvailability() || !s.Joined:
		c.lacks(n, phrase.Say("Nothing says that %s and its provider are available.", name).
			Because("AvailabilityUnknown"))
	case s.IsStale():
		c.warn(codes.Stale, s.Name, phrase.Say("The facts about the storage of %s are stale.", name))
	case s.Available:
		c.pass("The hub finds %s available, and so is any provider of it.", name)
	}
}

// checkReports keeps a loss of evidence from making things look better.
func checkReports(c *checker, s inventory.Side, n need) {
	for _, cluster := range s.NetworkEnds() {
		c.warn(codes.AgentNotReporting, cluster.Name, causes.LostReport(cluster))
		if c.fleet.Condition(inventory.ConditionThrottled, cluster.Name) != nil {
			c.lacks(n, phrase.Say("%s or its provider changes too fast, so its newest facts are not stored yet.",
				phrase.Subject(s.Name)).Because("Throttled"))
		}
	}
}
