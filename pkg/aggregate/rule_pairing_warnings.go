package aggregate

import (
	"fmt"
	"slices"
	"time"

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
	{code: api.ReasonCodePairExists, both: pairExists, remedy: "Keep that MirrorPeer, and apply only the policy."},
}

func stale(c *check, s side) {
	if s.isStale() {
		c.warn(s.Name, c.describeStale(s))
	} else if s.AvailabilityUnknown {
		c.warn(s.Name, "Whether "+s.Name+" is available is not known.")
	} else if !s.Available {
		c.warn(s.Name, s.Name+" is not available.")
	}
	if s.Cluster == c.b.Cluster {
		for _, condition := range c.fleet.notListed(kindMirrorPeer, kindDRPolicy, kindOperator, kindClientInfo) {
			c.warn("", c.describeNotListed(condition))
		}
	}
}

func (v View) describeStale(s side) string {
	message := "The facts about " + s.Name + " are stale"
	if _, since := s.age(); since != nil {
		message += " since " + since.Format(time.RFC3339)
	}
	switch {
	case s.Source == api.SourceClientInfo:
		return message + ": it has not reported to this hub, and MCO's odf-client-info stands in."
	case s.AvailabilityUnknown && s.Stale:
		return message + ": nothing says that it is available."
	case s.isDown():
		return message + ": it is not available."
	case s.Stale:
		return message + ": its source (" + string(s.Source) + ") has stopped following it."
	}
	return message + ": so are those of its provider, " + v.names(s.hosts()) + "."
}

func storageUnhealthy(c *check, s side) {
	for _, st := range s.storage {
		switch p := st.provider; {
		case p.Phase != "" && p.Phase != "Ready":
			c.warn(s.Name, fmt.Sprintf("The StorageCluster that %s uses is in phase %q.", s.Name, p.Phase))
		case p.Health == "HEALTH_ERR":
			c.warn(s.Name, "The Ceph cluster that "+s.Name+" uses reports HEALTH_ERR.")
		case st.client != nil && st.client.State != "" && st.client.State != "Ready":
			c.warn(s.Name, fmt.Sprintf("The StorageConsumer of %s is in state %q.", s.Name, st.client.State))
		case s.clientFailure() != "":
			c.warn(s.Name, s.Name+" cannot use its storage: "+s.clientFailure()+".")
		}
	}
}

func storageClassesUnknown(c *check, s side) {
	if s.Agent == nil && c.bothHaveStorage() && !c.bothExternal() {
		c.warn(s.Name, "The StorageClasses of "+s.Name+" are not known, so a common one could not be looked for.")
	}
}

func mcoVersionUnknown(c *check) {
	if _, ok := c.fleet.mcoRelease(); !ok {
		c.warn("", "MCO's version is not known, so the sides' versions could not be checked against it.")
		return
	}
	for _, s := range []side{c.a, c.b} {
		if s.has(func(st storage) bool { return !IsVersion(st.provider.Version) }) {
			c.warn(s.Name, "The ODF version of "+s.Name+" cannot be read, so it could not be checked against MCO's.")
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
		c.warn("", fmt.Sprintf("%s uses ODF %s, and %s uses %s.", c.a.Name, first, c.b.Name, second))
	}
}

func noPublicEndpoint(c *check, s side) {
	if c.mode == api.ModeRDR && s.has(storage.exportsNoAddress) &&
		c.fleet.needsPublicEndpoints(c.a.storage[0], c.b.storage[0]) {
		c.warn(s.Name, describeNoEndpoint(s.Name))
	}
}

func (st storage) exportsNoAddress() bool { return st.provider.PublicEndpoint == "" }

func describeNoEndpoint(cluster string) string {
	return "The provider of " + cluster + " exports no address, so MCO points the other site at its internal endpoint."
}

func pairExists(c *check) {
	for _, peering := range c.fleet.pairOf(c.a.Name, c.b.Name).mirrorPeers {
		c.warn("", c.bothNames()+" are already joined by "+c.object(peering)+".")
	}
}
