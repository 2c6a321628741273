package pairing

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

var warningRules = []pairingRule{
	{code: codes.Stale, each: stale},
	{code: codes.StorageUnhealthy, each: storageUnhealthy},
	{code: codes.StorageClassesUnknown, each: storageClassesUnknown},
	{code: codes.MCOVersionUnknown, both: mcoVersionUnknown},
	{code: codes.VersionSkew, both: versionSkew},
	{code: codes.NoPublicEndpoint, each: noPublicEndpoint},
	{code: codes.PairExists, both: pairExists},
	{code: codes.KindUnknown, both: pairsUnknown},
}

func stale(c *Verdict, s inventory.Side) {
	if s.IsStale() {
		c.warn(s.Name, causes.Stale(s))
	} else if s.AvailabilityUnknown {
		c.warn(s.Name, phrase.Say("Whether %s is available is not known.", phrase.Subject(s.Name)).
			Because("AvailabilityUnknown"))
	} else if !s.Available {
		c.warn(s.Name, describeDown(s))
	}
	if s.Cluster == c.B.Cluster {
		for _, condition := range c.fleet.NotListedAmong(inventory.KindMirrorPeer, inventory.KindDRPolicy,
			inventory.KindOperator, inventory.KindClientInfo) {
			c.warn("", causes.NotListed(condition).Because("KindNotListed"))
		}
	}
}

func describeDown(s inventory.Side) phrase.Phrase {
	return phrase.Say("%s is not available.", phrase.Subject(s.Name)).Because("NotAvailable")
}

func storageUnhealthy(c *Verdict, s inventory.Side) {
	for _, st := range s.Storage {
		switch p := st.Provider; {
		case p.Phase != "" && p.Phase != "Ready":
			c.warn(s.Name, phrase.Say("The StorageCluster that %s uses is in phase %s.", phrase.Subject(s.Name),
				phrase.Quoted("phase", p.Phase)).Because("StorageClusterPhase"))
		case p.Health == "HEALTH_ERR":
			c.warn(s.Name, phrase.Say("The Ceph cluster that %s uses reports HEALTH_ERR.", phrase.Subject(s.Name)).
				Because("CephError"))
		case st.Client != nil && st.Client.State != "" && st.Client.State != "Ready":
			c.warn(s.Name, phrase.Say("The StorageConsumer of %s is in state %s.", phrase.Subject(s.Name),
				phrase.Quoted("state", st.Client.State)).Because("ConsumerState"))
		case !causes.ClientFailure(s).IsEmpty():
			c.warn(s.Name, causes.CannotUseStorage(s))
		}
	}
}

func storageClassesUnknown(c *Verdict, s inventory.Side) {
	if s.Agent == nil && c.bothHaveStorage() && !c.bothExternal() {
		c.warn(s.Name,
			phrase.Say("The StorageClasses of %s are not known, so a common one could not be looked for.",
				phrase.Subject(s.Name)))
	}
}

func mcoVersionUnknown(c *Verdict) {
	if _, ok := c.fleet.MCORelease(); !ok {
		c.warn("", phrase.Say("MCO's version is not known, so the sides' versions could not be checked against it."))
		return
	}
	for _, s := range []inventory.Side{c.A, c.B} {
		if s.Has(func(st inventory.Storage) bool { return !inventory.IsVersion(st.Provider.Version) }) {
			c.warn(s.Name, phrase.Say("The ODF version of %s cannot be read, so it could not be checked against MCO's.",
				phrase.Subject(s.Name)).Because("ODFVersionUnknown"))
		}
	}
}

func versionSkew(c *Verdict) {
	if !c.bothHaveStorage() ||
		c.Reasons.Has(codes.VersionMismatch) {
		return
	}
	first, firstOK := inventory.ParseRelease(c.A.Storage[0].Provider.Version)
	second, secondOK := inventory.ParseRelease(c.B.Storage[0].Provider.Version)
	if firstOK && secondOK && first != second {
		c.warn("", phrase.Say("%s uses ODF %s, and %s uses %s.", phrase.Subject(c.A.Name), phrase.Value("version",
			first.String()),
			phrase.Cluster("peer", c.B.Name), phrase.Value("peerVersion", second.String())))
	}
}

func noPublicEndpoint(c *Verdict, s inventory.Side) {
	if c.Mode == api.ModeRDR && s.Has(inventory.Storage.ExportsNoAddress) &&
		causes.NeedsPublicEndpoints(c.fleet, c.A.Storage[0], c.B.Storage[0]) {
		c.warn(s.Name, causes.NoEndpoint(s.Name))
	}
}

func pairExists(c *Verdict) {
	for _, peering := range c.fleet.PairOf(c.A.Name, c.B.Name).MirrorPeers {
		if peering.DeletedAt == nil {
			c.warn("", phrase.Say("%s are already joined by %s.", c.bothNames(), phrase.Object(peering)))
		}
	}
}

func pairsUnknown(c *Verdict) {
	if c.fleet.NotInFiles(inventory.KindMirrorPeer) || c.fleet.NotInFiles(inventory.KindDRPolicy) {
		c.warn("", phrase.Say("The files hold no MirrorPeer or no DRPolicy, so a pair that exists would go unseen."))
	}
}
