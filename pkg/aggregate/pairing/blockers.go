package pairing

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

var blockerRules = []pairingRule{
	{code: codes.NotJoined, each: notJoined},
	{code: codes.NoStorage, each: noStorage},
	{code: codes.MissingFSID, each: missingFSID},
	{code: codes.MultipleStorage, each: multipleStorage},
	{code: codes.NoLocalClient, each: noLocalClient},
	{code: codes.AmbiguousIdentity, each: ambiguousIdentity},
	{code: codes.PeerKindMismatch, both: peerKindMismatch},
	{code: codes.VersionMismatch, each: versionMismatch},
	{code: codes.AlreadyPaired, each: alreadyPaired},
	{code: codes.ProviderAlreadyPeered, each: providerAlreadyPeered},
	{code: codes.ExternalRDR, both: externalRDR},
	{code: codes.MetroPolicyConflict, each: metroPolicyConflict},
	{code: codes.NoCommonStorageClass, both: noCommonStorageClass},
	{code: codes.StorageIDsDiffer, both: storageIDsDiffer},
	{code: codes.MixedStorageIDs, both: mixedStorageIDs},
	{code: codes.ClientInfoOutOfDate, each: clientInfoOutOfDate},
	{code: codes.PairDeleting, both: pairDeleting},
	// These come last, because they may also be the first warnings.
	{code: codes.NotDROptimized, each: notDROptimized},
	{code: codes.SharedProvider, both: sharedProvider},
	{code: codes.UnknownToMCO, each: unknownToMCO},
}

func notJoined(c *Verdict, s inventory.Side) {
	if !s.Joined {
		c.block(s.Name, phrase.Say("%s has not joined the hub.", phrase.Subject(s.Name)))
	}
}

func noStorage(c *Verdict, s inventory.Side) {
	if s.HasStorage() {
		return
	}
	message := phrase.Say("%s has no known storage. %s", phrase.Subject(s.Name), causes.WhyNoProvider(c.fleet, s))
	if c.A.State() == api.StateNoStorage && c.B.State() == api.StateNoStorage {
		message = phrase.Say("%s Third-party storage cannot be judged here.", message).Because("MaybeThirdParty")
	}
	c.block(s.Name, message)
}

func missingFSID(c *Verdict, s inventory.Side) {
	if s.Has(func(st inventory.Storage) bool { return st.Provider.FSID == "" }) {
		c.block(s.Name, phrase.Say("The storage of %s reports no Ceph FSID.", phrase.Subject(s.Name)))
	}
}

func multipleStorage(c *Verdict, s inventory.Side) {
	if !s.Has(func(st inventory.Storage) bool { return len(s.Storage) > 1 || st.Host.Keys > 1 }) {
		return
	}
	if hosts := s.Hosts(); len(hosts) > 1 {
		c.block(s.Name, phrase.Say("%s has storage on several providers: %s.", phrase.Subject(s.Name),
			phrase.Clusters("provider", hosts)).
			Because("SeveralProviders"))
	} else {
		c.block(s.Name,
			phrase.Say("The storage of %s is on %s, which reports several StorageClusters or odf-info keys.",
				phrase.Subject(s.Name), phrase.Cluster("provider", hosts[0])).Because("SeveralKeys"))
	}
}

func noLocalClient(c *Verdict, s inventory.Side) {
	if s.Has(c.fleet.ServesOnlyOthers) {
		c.block(s.Name, phrase.Say("%s is a provider with only remote clients, so MCO has no key for it.",
			phrase.Subject(s.Name)))
	}
}

func unknownToMCO(c *Verdict, s inventory.Side) {
	if message, certain := causes.UnknownToMCO(c.fleet, s); !message.IsEmpty() && certain {
		c.block(s.Name, message)
	} else if !message.IsEmpty() {
		c.warn(s.Name, message)
	}
}

func ambiguousIdentity(c *Verdict, s inventory.Side) {
	if len(s.Twins) > 0 {
		c.block(s.Name, phrase.Say("%s has the same cluster ID as %s.", phrase.Subject(s.Name), phrase.Clusters("other",
			s.Twins)))
	}
}

func peerKindMismatch(c *Verdict) {
	if c.bothHaveStorage() && c.A.IsClient() != c.B.IsClient() {
		client := c.A
		if c.B.IsClient() {
			client = c.B
		}
		c.block("", phrase.Say("%s is a storage client, and %s is not.", phrase.Subject(client.Name),
			phrase.Cluster("peer", c.other(client).Name)))
	}
}

func versionMismatch(c *Verdict, s inventory.Side) {
	if message := causes.VersionMismatch(c.fleet, s); !message.IsEmpty() {
		c.block(s.Name, message)
	}
}

func alreadyPaired(c *Verdict, s inventory.Side) {
	for _, peering := range c.fleet.MirrorPeersOf(s.Name) {
		for _, third := range peering.Mentions() {
			if third != c.A.Name && third != c.B.Name {
				c.block(s.Name,
					phrase.Say("%s is already paired with %s by %s.", phrase.Subject(s.Name), phrase.Cluster("other",
						third), phrase.Object(peering)))
			}
		}
	}
}

func providerAlreadyPeered(c *Verdict, s inventory.Side) {
	if c.Mode != api.ModeRDR {
		return
	}
	for _, st := range s.Storage {
		var others []string
		for _, existing := range c.fleet.MirroringsOf(st.Host) {
			if !c.other(s).Has(func(wanted inventory.Storage) bool { return wanted.Host.Name == existing.Remote }) {
				others = append(others, existing.Remote)
			}
		}
		if len(others) > 0 {
			c.block(s.Name, phrase.Say("The provider of %s, %s, already mirrors to %s. A provider holds one remote "+
				"provider, and MCO would overwrite it.", phrase.Subject(s.Name), phrase.Cluster("provider",
				st.Host.Name),
				phrase.Clusters("other", generic.Distinct(others...))))
		}
	}
}

func externalRDR(c *Verdict) {
	switch {
	case c.Mode != api.ModeRDR:
	case c.bothExternal():
		c.block("",
			phrase.Say("%s use different external Ceph clusters, and MCO sets up mirroring only between clients.",
				c.bothNames()).Because("BothExternal"))
	case c.A.IsExternal() || c.B.IsExternal():
		c.block("", phrase.Say("One of %s uses an external Ceph cluster, which MCO cannot set up mirroring with.",
			c.bothNames()).Because("OneExternal"))
	}
}

func notDROptimized(c *Verdict, s inventory.Side) {
	for _, st := range s.Storage {
		switch version, _ := inventory.ParseRelease(st.Provider.Version); {
		case c.Mode != api.ModeRDR || version != inventory.NeedsDROptimized || s.IsExternal():
		case st.Provider.DROptimized == nil:
			c.warn(s.Name,
				phrase.Say("Whether the OSDs of %s are optimized for Regional-DR is not known, and ODF 4.17 "+
					"needs that.", phrase.Subject(s.Name)).Because("NotKnown"))
		case !*st.Provider.DROptimized:
			c.block(s.Name,
				phrase.Say("The OSDs of %s are not optimized for Regional-DR, and ODF 4.17 needs that.",
					phrase.Subject(s.Name)))
		}
	}
}

func clientInfoOutOfDate(c *Verdict, s inventory.Side) {
	for _, st := range s.Storage {
		if message := causes.OutdatedEntry(c.fleet, s, st); !message.IsEmpty() {
			c.block(s.Name, message)
		}
	}
}

// sharedProvider lets two remote clients pair from 4.19, which protects against the loss of one of them.
func sharedProvider(c *Verdict) {
	for _, st := range c.A.Storage {
		if !c.B.Has(func(other inventory.Storage) bool { return other.Host == st.Host }) {
			continue
		}
		message := phrase.Say("%s both get their storage from %s, so they fail together with it.", c.bothNames(),
			phrase.Cluster("provider", st.Host.Name))
		release, isKnown := c.fleet.ReleaseFor(st)
		if isKnown && !release.Before(inventory.FirstLocalClient) && st.Host != c.A.Cluster && st.Host != c.B.Cluster {
			c.warn("", message)
		} else {
			c.block("", message)
		}
		return
	}
}

func metroPolicyConflict(c *Verdict, s inventory.Side) {
	for _, policy := range c.fleet.PoliciesOf(s.Name) {
		isOwn := slices.Contains(policy.Clusters, c.other(s).Name) && (c.Mode == "" || c.Mode == policy.Mode())
		if !isOwn && (policy.Mode() == api.ModeMDR || c.Mode == api.ModeMDR) {
			c.block(s.Name, phrase.Say("%s is already in %s, and a cluster in a Metro policy can be in no other.",
				phrase.Subject(s.Name), phrase.Object(policy)))
		}
	}
}

func noCommonStorageClass(c *Verdict) {
	if classes := compareClasses(c.A, c.B); classes.known && classes.common == 0 && c.bothHaveStorage() &&
		!c.bothExternal() {
		c.block("", phrase.Say("%s have no StorageClass in common that DR supports.", c.bothNames()))
	}
}

func storageIDsDiffer(c *Verdict) {
	if c.Mode == api.ModeMDR && hasStorageIDs(c.A) && hasStorageIDs(c.B) && compareClasses(c.A, c.B).equalIDs == 0 {
		c.block("", phrase.Say("%s share a Ceph cluster, but no common StorageClass has the same storage ID on both, "+
			"so they do not see the same volumes.", c.bothNames()))
	}
}

func mixedStorageIDs(c *Verdict) {
	if c.Mode != api.ModeMDR {
		return
	}
	if classes := compareClasses(c.A, c.B); classes.equalIDs > 0 && classes.unequalIDs > 0 {
		c.block("", phrase.Say("Only some classes of %s have equal storage IDs. Ramen refuses a policy that has both "+
			"sync and async peer classes.", c.bothNames()))
	}
}

func hasStorageIDs(s inventory.Side) bool {
	return s.Agent != nil &&
		slices.ContainsFunc(s.Agent.StorageClasses, func(class inventory.StorageClass) bool {
			return class.StorageID != ""
		})
}

func pairDeleting(c *Verdict) {
	existing := c.fleet.PairOf(c.A.Name, c.B.Name)
	var going []phrase.Phrase
	for _, peering := range existing.MirrorPeers {
		if peering.DeletedAt != nil {
			going = append(going, phrase.Object(peering))
		}
	}
	if len(livePolicies(existing)) == 0 {
		for _, policy := range existing.Policies {
			going = append(going, phrase.Object(policy))
		}
	}
	if len(going) > 0 {
		c.block("", phrase.Say("The pair of %s is being taken apart. Being deleted: %s.", c.bothNames(),
			phrase.List(going)))
	}
}
