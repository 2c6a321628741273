package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

const (
	remedyStale = "Check the cluster's connection to the hub, and the health of its odf-topology and " +
		"work-manager addons."
	remedyNoPublicEndpoint = "Annotate its StorageCluster with ocs.openshift.io/api-server-exported-address, unless " +
		"the other site can reach its own endpoint."
)

var warningRules = []pairingRule{
	{code: api.ReasonCodeStale, each: stale, remedy: remedyStale},
	{code: api.ReasonCodeStorageUnhealthy, each: storageUnhealthy, remedy: "Repair the storage before you pair it."},
	{
		code: api.ReasonCodeStorageClassesUnknown, each: storageClassesUnknown,
		remedy: "Enable the odf-topology addon on the cluster.",
	},
	{
		code: api.ReasonCodeMCOVersionUnknown, both: mcoVersionUnknown,
		remedy: "Install MCO on the hub, or give --mco-version.",
	},
	{code: api.ReasonCodeVersionSkew, both: versionSkew, remedy: "Upgrade the older side."},
	{code: api.ReasonCodeNoPublicEndpoint, each: noPublicEndpoint, remedy: remedyNoPublicEndpoint},
	{
		code: api.ReasonCodePairExists, both: pairExists,
		remedy: "Keep that MirrorPeer, and apply only a policy that they lack.",
	},
}

func stale(c *check, s side) {
	if s.isStale() {
		c.warn(s.Name, c.describeStale(s))
	} else if s.AvailabilityUnknown {
		c.warn(s.Name, say("Whether %s is available is not known.", s.subject()).because("AvailabilityUnknown"))
	} else if !s.Available {
		c.warn(s.Name, s.describeDown())
	}
	if s.Cluster == c.b.Cluster {
		for _, condition := range c.fleet.notListed(kindMirrorPeer, kindDRPolicy, kindOperator, kindClientInfo) {
			c.warn("", c.describeNotListed(condition).because("KindNotListed"))
		}
	}
}

func (s side) describeDown() phrase {
	return say("%s is not available.", s.subject()).because("NotAvailable")
}

func (v View) describeStale(s side) phrase {
	message := say("The facts about %s are stale", s.subject())
	if _, since := s.age(); since != nil {
		message = say("%s since %s", message, timeValue("since", *since))
	}
	switch {
	case s.Source == api.SourceClientInfo:
		return say("%s: it has not reported to this hub, and MCO's odf-client-info stands in.", message).
			because("StaleNeverReported")
	case s.AvailabilityUnknown && s.Stale:
		return say("%s: nothing says that it is available.", message).because("StaleAvailabilityUnknown")
	case s.isDown():
		return say("%s: it is not available.", message).because("StaleNotAvailable")
	case s.Stale:
		return say("%s: its source (%s) has stopped following it.", message, value("source", string(s.Source))).
			because("StaleSource")
	}
	return say("%s: so are those of its provider, %s.", message, v.names("provider", s.hosts())).
		because("StaleProvider")
}

func storageUnhealthy(c *check, s side) {
	for _, st := range s.storage {
		switch p := st.provider; {
		case p.Phase != "" && p.Phase != "Ready":
			c.warn(s.Name, say("The StorageCluster that %s uses is in phase %s.", s.subject(),
				quoted("phase", p.Phase)).because("StorageClusterPhase"))
		case p.Health == "HEALTH_ERR":
			c.warn(s.Name, say("The Ceph cluster that %s uses reports HEALTH_ERR.", s.subject()).because("CephError"))
		case st.client != nil && st.client.State != "" && st.client.State != "Ready":
			c.warn(s.Name, say("The StorageConsumer of %s is in state %s.", s.subject(),
				quoted("state", st.client.State)).because("ConsumerState"))
		case !s.clientFailure().isEmpty():
			c.warn(s.Name, s.describeClientFailure())
		}
	}
}

func storageClassesUnknown(c *check, s side) {
	if s.Agent == nil && c.bothHaveStorage() && !c.bothExternal() {
		c.warn(s.Name,
			say("The StorageClasses of %s are not known, so a common one could not be looked for.", s.subject()))
	}
}

func mcoVersionUnknown(c *check) {
	if _, ok := c.fleet.mcoRelease(); !ok {
		c.warn("", say("MCO's version is not known, so the sides' versions could not be checked against it."))
		return
	}
	for _, s := range []side{c.a, c.b} {
		if s.has(func(st storage) bool { return !IsVersion(st.provider.Version) }) {
			c.warn(s.Name, say("The ODF version of %s cannot be read, so it could not be checked against MCO's.",
				s.subject()).because("ODFVersionUnknown"))
		}
	}
}

func versionSkew(c *check) {
	if !c.bothHaveStorage() ||
		slices.ContainsFunc(c.reasons, func(r api.Reason) bool { return r.Code == api.ReasonCodeVersionMismatch }) {
		return
	}
	first, firstOK := parseRelease(c.a.storage[0].provider.Version)
	second, secondOK := parseRelease(c.b.storage[0].provider.Version)
	if firstOK && secondOK && first != second {
		c.warn("", say("%s uses ODF %s, and %s uses %s.", c.a.subject(), value("version", first.String()),
			value("peer", c.b.Name), value("peerVersion", second.String())))
	}
}

func noPublicEndpoint(c *check, s side) {
	if c.mode == api.ModeRDR && s.has(storage.exportsNoAddress) &&
		c.fleet.needsPublicEndpoints(c.a.storage[0], c.b.storage[0]) {
		c.warn(s.Name, describeNoEndpoint(s.Name))
	}
}

func (st storage) exportsNoAddress() bool { return st.provider.PublicEndpoint == "" }

func describeNoEndpoint(cluster string) phrase {
	return say("The provider of %s exports no address, so MCO points the other site at its internal endpoint.",
		value("cluster", cluster))
}

func pairExists(c *check) {
	for _, peering := range c.fleet.pairOf(c.a.Name, c.b.Name).mirrorPeers {
		c.warn("", say("%s are already joined by %s.", c.bothNames(), c.object(peering)))
	}
}
