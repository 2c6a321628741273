package aggregate

import (
	"fmt"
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
		remedy: "Choose another cluster, or remove that pair's policies and MirrorPeer first.",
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
		remedy: "Use that policy, or delete it first.",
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
		c.block(s.Name, s.Name+" has not joined the hub.")
	}
}

func noStorage(c *check, s side) {
	if s.hasStorage() {
		return
	}
	message := s.Name + " has no known storage. " + c.explain(s)
	if c.a.state() == api.StateNoStorage && c.b.state() == api.StateNoStorage {
		message += " Third-party storage cannot be judged here."
	}
	c.block(s.Name, message)
}

func missingFSID(c *check, s side) {
	if s.has(func(st storage) bool { return st.provider.FSID == "" }) {
		c.block(s.Name, "The storage of "+s.Name+" reports no Ceph FSID.")
	}
}

func multipleStorage(c *check, s side) {
	if !s.has(func(st storage) bool { return len(s.storage) > 1 || st.host.Keys > 1 }) {
		return
	}
	if hosts := s.hosts(); len(hosts) > 1 {
		c.block(s.Name, s.Name+" has storage on several providers: "+c.names(hosts)+".")
	} else {
		c.block(s.Name, "The storage of "+s.Name+" is on "+c.name(hosts[0])+
			", which reports several StorageClusters or odf-info keys.")
	}
}

func noLocalClient(c *check, s side) {
	if s.has(c.fleet.servesOnlyOthers) {
		c.block(s.Name, s.Name+" is a provider with only remote clients, so MCO has no key for it.")
	}
}

func unknownToMCO(c *check, s side) {
	if message, certain := c.unknownToMCO(s); message != "" && certain {
		c.block(s.Name, message)
	} else if message != "" {
		c.warn(s.Name, message)
	}
}

func ambiguousIdentity(c *check, s side) {
	if len(s.twins) > 0 {
		c.block(s.Name, s.Name+" has the same cluster ID as "+c.names(s.twins)+".")
	}
}

func peerKindMismatch(c *check) {
	if c.bothHaveStorage() && c.a.isClient() != c.b.isClient() {
		client := c.a
		if c.b.isClient() {
			client = c.b
		}
		c.block("", client.Name+" is a storage client, and "+c.other(client).Name+" is not.")
	}
}

func versionMismatch(c *check, s side) {
	if message := c.fleet.versionMismatch(s); message != "" {
		c.block(s.Name, message)
	}
}

func alreadyPaired(c *check, s side) {
	for _, peering := range c.fleet.mirrorPeersByCluster.members(s.Name) {
		for _, third := range peering.Mentions() {
			if third != c.a.Name && third != c.b.Name {
				c.block(s.Name, s.Name+" is already paired with "+c.name(third)+" by "+c.object(peering)+".")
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
				c.block(s.Name,
					fmt.Sprintf("The provider of %s, %s, already mirrors to %s. A provider holds one remote "+
						"provider, and MCO would overwrite it.",
						s.Name, c.name(st.host.Name), c.name(existing.remote)))
				return
			}
		}
	}
}

func externalRDR(c *check) {
	switch {
	case c.mode != api.ModeRDR:
	case c.bothExternal():
		c.block("", c.bothNames()+
			" use different external Ceph clusters, and MCO sets up mirroring only between clients.")
	case c.a.isExternal() || c.b.isExternal():
		c.block("", "One of "+c.bothNames()+" uses an external Ceph cluster, which MCO cannot set up mirroring with.")
	}
}

func notDROptimized(c *check, s side) {
	for _, st := range s.storage {
		switch version, _ := parseRelease(st.provider.Version); {
		case c.mode != api.ModeRDR || version != needsDROptimized || s.isExternal():
		case st.provider.DROptimized == nil:
			c.warn(s.Name, "Whether the OSDs of "+s.Name+
				" are optimized for Regional-DR is not known, and ODF 4.17 needs that.")
		case !*st.provider.DROptimized:
			c.block(s.Name, "The OSDs of "+s.Name+" are not optimized for Regional-DR, and ODF 4.17 needs that.")
		}
	}
}

func clientInfoOutOfDate(c *check, s side) {
	for _, st := range s.storage {
		if message := c.outdatedEntry(s, st); message != "" {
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
		message := c.bothNames() + " both get their storage from " + c.name(st.host.Name) +
			", so they fail together with it."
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
			c.block(s.Name, s.Name+" is already in "+c.object(policy)+
				", and a cluster in a Metro policy can be in no other.")
		}
	}
}

func noCommonStorageClass(c *check) {
	if classes := compareClasses(c.a, c.b); classes.known && classes.common == 0 && c.bothHaveStorage() &&
		!c.bothExternal() {
		c.block("", c.bothNames()+" have no StorageClass in common that DR supports.")
	}
}

func storageIDsDiffer(c *check) {
	if c.mode == api.ModeMDR && c.a.hasStorageIDs() && c.b.hasStorageIDs() && compareClasses(c.a, c.b).equalIDs == 0 {
		c.block("", c.bothNames()+
			" share a Ceph cluster, but no common StorageClass has the same storage ID on both, so they do not see "+
			"the same volumes.")
	}
}

func mixedStorageIDs(c *check) {
	if c.mode != api.ModeMDR {
		return
	}
	if classes := compareClasses(c.a, c.b); classes.equalIDs > 0 && classes.unequalIDs > 0 {
		c.block("", "Only some classes of "+c.bothNames()+
			" have equal storage IDs. Ramen refuses a policy that has both sync and async peer classes.")
	}
}

func (s side) hasStorageIDs() bool {
	return s.Agent != nil &&
		slices.ContainsFunc(s.Agent.StorageClasses, func(class StorageClass) bool { return class.StorageID != "" })
}
