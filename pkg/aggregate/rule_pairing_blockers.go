package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

const (
	remedyUnknownToMCO    = "Remove the cause; MCO rejects a MirrorPeer until odf-client-info has the key."
	remedyVersionMismatch = "Upgrade ODF or MCO until both have the same major and minor version."
	remedyDuplicateID     = "Detach the ManagedCluster that is a leftover or a second import, or correct its " +
		"clusterID label."
)

var blockerRules = []pairingRule{
	{code: api.ReasonCodeNotJoined, each: notJoined, remedy: "Finish importing the cluster."},
	{
		code: api.ReasonCodeNoStorage, each: noStorage,
		remedy: "Install ODF on it, or make it a client of a provider that this hub manages.",
	},
	{
		code: api.ReasonCodeMissingFSID, each: missingFSID,
		remedy: "Wait until Ceph is up and the StorageCluster has reconciled.",
	},
	{
		code: api.ReasonCodeMultipleStorage, each: multipleStorage,
		remedy: "Leave the side with one StorageCluster or one provider, and odf-info with one key.",
	},
	{
		code: api.ReasonCodeNoLocalClient, each: noLocalClient,
		remedy: "Pair its clients instead, or onboard a local client.",
	},
	{code: api.ReasonCodeAmbiguousIdentity, each: ambiguousIdentity, remedy: remedyDuplicateID},
	{
		code: api.ReasonCodePeerKindMismatch, both: peerKindMismatch,
		remedy: "Pair a client with a client, or an external cluster with an external one.",
	},
	{code: api.ReasonCodeVersionMismatch, each: versionMismatch, remedy: remedyVersionMismatch},
	{
		code: api.ReasonCodeAlreadyPaired, each: alreadyPaired,
		remedy: "Choose another cluster. Taking that pair apart would end the protection of its applications.",
	},
	{
		code: api.ReasonCodeProviderAlreadyPeered, each: providerAlreadyPeered,
		remedy: "Choose a partner on the provider that it already mirrors to.",
	},
	{
		code: api.ReasonCodeExternalRDR, both: externalRDR,
		remedy: "Connect both to one stretched Ceph cluster for Metro-DR, or use internal storage.",
	},
	{
		code: api.ReasonCodeMetroPolicyConflict, each: metroPolicyConflict,
		remedy: "Use that policy, or choose another cluster.",
	},
	{
		code: api.ReasonCodeNoCommonStorageClass, both: noCommonStorageClass,
		remedy: "Give both a StorageClass with the same name and provisioner and a " +
			"ramendr.openshift.io/storageid label.",
	},
	{
		code: api.ReasonCodeStorageIDsDiffer, both: storageIDsDiffer,
		remedy: "Give both the same RADOS namespace or subvolume group.",
	},
	{
		code: api.ReasonCodeMixedStorageIDs, both: mixedStorageIDs,
		remedy: "Give every common class the same storage ID on both sides, or rename those that differ.",
	},
	{code: api.ReasonCodeClientInfoOutOfDate, each: clientInfoOutOfDate, remedy: remedyClientInfoOutOfDate},
	// These come last, because they may also be the first warnings.
	{
		code: api.ReasonCodeNotDROptimized, each: notDROptimized,
		remedy: "Migrate its OSDs to bluestore-rdr, or upgrade to ODF 4.18.",
	},
	{code: api.ReasonCodeSharedProvider, both: sharedProvider, remedy: "Choose a partner with another provider."},
	{code: api.ReasonCodeUnknownToMCO, each: unknownToMCO, remedy: remedyUnknownToMCO},
}

func notJoined(c *check, s side) {
	if !s.Joined {
		c.block(s.Name, say("%s has not joined the hub.", s.subject()))
	}
}

func noStorage(c *check, s side) {
	if s.hasStorage() {
		return
	}
	message := say("%s has no known storage. %s", s.subject(), c.explain(s))
	if c.a.state() == api.StateNoStorage && c.b.state() == api.StateNoStorage {
		message = say("%s Third-party storage cannot be judged here.", message).because("MaybeThirdParty")
	}
	c.block(s.Name, message)
}

func missingFSID(c *check, s side) {
	if s.has(func(st storage) bool { return st.provider.FSID == "" }) {
		c.block(s.Name, say("The storage of %s reports no Ceph FSID.", s.subject()))
	}
}

func multipleStorage(c *check, s side) {
	if !s.has(func(st storage) bool { return len(s.storage) > 1 || st.host.Keys > 1 }) {
		return
	}
	if hosts := s.hosts(); len(hosts) > 1 {
		c.block(s.Name, say("%s has storage on several providers: %s.", s.subject(), c.names("provider", hosts)).
			because("SeveralProviders"))
	} else {
		c.block(s.Name, say("The storage of %s is on %s, which reports several StorageClusters or odf-info keys.",
			s.subject(), c.name("provider", hosts[0])).because("SeveralKeys"))
	}
}

func noLocalClient(c *check, s side) {
	if s.has(c.fleet.servesOnlyOthers) {
		c.block(s.Name, say("%s is a provider with only remote clients, so MCO has no key for it.", s.subject()))
	}
}

func unknownToMCO(c *check, s side) {
	if message, certain := c.unknownToMCO(s); !message.isEmpty() && certain {
		c.block(s.Name, message)
	} else if !message.isEmpty() {
		c.warn(s.Name, message)
	}
}

func ambiguousIdentity(c *check, s side) {
	if len(s.twins) > 0 {
		c.block(s.Name, say("%s has the same cluster ID as %s.", s.subject(), c.names("other", s.twins)))
	}
}

func peerKindMismatch(c *check) {
	if c.bothHaveStorage() && c.a.isClient() != c.b.isClient() {
		client := c.a
		if c.b.isClient() {
			client = c.b
		}
		c.block("", say("%s is a storage client, and %s is not.", client.subject(),
			value("peer", c.other(client).Name)))
	}
}

func versionMismatch(c *check, s side) {
	if message := c.fleet.versionMismatch(s); !message.isEmpty() {
		c.block(s.Name, message)
	}
}

func alreadyPaired(c *check, s side) {
	for _, peering := range c.fleet.mirrorPeersByCluster.members(s.Name) {
		for _, third := range peering.Mentions() {
			if third != c.a.Name && third != c.b.Name {
				c.block(s.Name,
					say("%s is already paired with %s by %s.", s.subject(), c.name("other", third), c.object(peering)))
			}
		}
	}
}

func providerAlreadyPeered(c *check, s side) {
	if c.mode != api.ModeRDR {
		return
	}
	for _, st := range s.storage {
		for _, existing := range c.fleet.mirroringsOf(st.host) {
			if !c.other(s).has(func(wanted storage) bool { return wanted.host.Name == existing.remote }) {
				c.block(s.Name, say("The provider of %s, %s, already mirrors to %s. A provider holds one remote "+
					"provider, and MCO would overwrite it.",
					s.subject(), c.name("provider", st.host.Name), c.name("other", existing.remote)))
				return
			}
		}
	}
}

func externalRDR(c *check) {
	switch {
	case c.mode != api.ModeRDR:
	case c.bothExternal():
		c.block("", say("%s use different external Ceph clusters, and MCO sets up mirroring only between clients.",
			c.bothNames()).because("BothExternal"))
	case c.a.isExternal() || c.b.isExternal():
		c.block("", say("One of %s uses an external Ceph cluster, which MCO cannot set up mirroring with.",
			c.bothNames()).because("OneExternal"))
	}
}

func notDROptimized(c *check, s side) {
	for _, st := range s.storage {
		switch version, _ := parseRelease(st.provider.Version); {
		case c.mode != api.ModeRDR || version != needsDROptimized || s.isExternal():
		case st.provider.DROptimized == nil:
			c.warn(s.Name, say("Whether the OSDs of %s are optimized for Regional-DR is not known, and ODF 4.17 "+
				"needs that.", s.subject()).because("NotKnown"))
		case !*st.provider.DROptimized:
			c.block(s.Name,
				say("The OSDs of %s are not optimized for Regional-DR, and ODF 4.17 needs that.", s.subject()))
		}
	}
}

func clientInfoOutOfDate(c *check, s side) {
	for _, st := range s.storage {
		if message := c.outdatedEntry(s, st); !message.isEmpty() {
			c.block(s.Name, message)
		}
	}
}

// sharedProvider lets two remote clients pair from 4.19, which protects against the loss of one of them.
func sharedProvider(c *check) {
	for _, st := range c.a.storage {
		if !c.b.has(func(other storage) bool { return other.host == st.host }) {
			continue
		}
		message := say("%s both get their storage from %s, so they fail together with it.", c.bothNames(),
			c.name("provider", st.host.Name))
		release, isKnown := c.fleet.releaseFor(st)
		if isKnown && !release.before(firstLocalClient) && st.host != c.a.Cluster && st.host != c.b.Cluster {
			c.warn("", message)
		} else {
			c.block("", message)
		}
		return
	}
}

func metroPolicyConflict(c *check, s side) {
	for _, policy := range c.fleet.policiesByCluster.members(s.Name) {
		isOwn := slices.Contains(policy.Clusters, c.other(s).Name) && (c.mode == "" || c.mode == policy.mode())
		if !isOwn && (policy.mode() == api.ModeMDR || c.mode == api.ModeMDR) {
			c.block(s.Name, say("%s is already in %s, and a cluster in a Metro policy can be in no other.",
				s.subject(), c.object(policy)))
		}
	}
}

func noCommonStorageClass(c *check) {
	if classes := compareClasses(c.a, c.b); classes.known && classes.common == 0 && c.bothHaveStorage() &&
		!c.bothExternal() {
		c.block("", say("%s have no StorageClass in common that DR supports.", c.bothNames()))
	}
}

func storageIDsDiffer(c *check) {
	if c.mode == api.ModeMDR && c.a.hasStorageIDs() && c.b.hasStorageIDs() && compareClasses(c.a, c.b).equalIDs == 0 {
		c.block("", say("%s share a Ceph cluster, but no common StorageClass has the same storage ID on both, "+
			"so they do not see the same volumes.", c.bothNames()))
	}
}

func mixedStorageIDs(c *check) {
	if c.mode != api.ModeMDR {
		return
	}
	if classes := compareClasses(c.a, c.b); classes.equalIDs > 0 && classes.unequalIDs > 0 {
		c.block("", say("Only some classes of %s have equal storage IDs. Ramen refuses a policy that has both "+
			"sync and async peer classes.", c.bothNames()))
	}
}

func (s side) hasStorageIDs() bool {
	return s.Agent != nil &&
		slices.ContainsFunc(s.Agent.StorageClasses, func(class StorageClass) bool { return class.StorageID != "" })
}
