package failover

import (
	"slices"

	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

const notODF = "Its storage is not ODF."

// storageClusterPhases are those that ocs-operator sets.
var storageClusterPhases = []string{
	"", "Ready", "Progressing", "Not Ready", "Error", "Ignored", "Expanding Capacity", "Deleting", "Connecting",
}

// isOnOtherStorage is true of a policy that is known not to use ODF, whose health then says nothing about it.
func (c *checker) isOnOtherStorage() bool {
	return len(c.Pair.MirrorPeers) == 0 && generic.IsFalse(causes.UsesODF(c.fleet, c.Policy, c.sides()))
}

// eachStorage visits the storage of both sides, and notes what is not known or not current.
func (c *checker) eachStorage(visit func(st inventory.Storage, name phrase.Phrase)) {
	for _, s := range c.sides() {
		if !s.HasStorage() || s.IsStale() {
			c.lacks(optional, phrase.Say("Nothing current is known of the storage of one side."))
		}
		for _, st := range s.Storage {
			visit(st, phrase.Say("the storage of %s", phrase.Subject(s.Name)))
		}
	}
}

func checkCeph(c *checker) {
	if c.isOnOtherStorage() {
		c.skip(notODF)
		return
	}
	if failure := causes.StorageFailure(c.TargetSide); !failure.IsEmpty() {
		c.block(codes.TargetStorageDown, c.Target,
			phrase.Say("The storage of the target, %s, has failed: %s.", c.TargetName(), failure))
	}
	if failure := causes.StorageFailure(c.HomeSide); !failure.IsEmpty() {
		c.warn(codes.StorageUnhealthy, c.Home,
			phrase.Say("The storage of %s has failed: %s.", c.HomeName(), failure).Because("HomeStorage"))
	}
	for _, s := range c.sides() {
		if doubt := causes.StorageDoubt(s); !doubt.IsEmpty() {
			c.warn(codes.StorageUnhealthy, s.Name, phrase.Say("The storage of %s needs a look: %s.",
				phrase.Subject(s.Name), doubt))
			break
		}
	}
	c.eachStorage(func(st inventory.Storage, name phrase.Phrase) {
		c.knows(forProtection, name, "phase", st.Provider.Phase, storageClusterPhases...)
		if st.Provider.Health == "" {
			c.lacks(optional, phrase.Say("No agent reports Ceph's health for %s.", name))
		} else {
			c.knows(forProtection, name, "cephHealth", st.Provider.Health, "HEALTH_OK", "HEALTH_WARN", "HEALTH_ERR")
		}
	})
	c.pass("On both sides, the agent finds Ceph in HEALTH_OK or HEALTH_WARN.")
}

func checkOtherStorage(c *checker) {
	if c.isOnOtherStorage() {
		c.lacks(optional, phrase.Say("The health of storage other than ODF is not read."))
	} else {
		c.skip("This is for storage other than ODF.")
	}
}

func checkMirroring(c *checker) {
	if !c.IsRegional() || c.isOnOtherStorage() {
		c.skip(generic.If(c.IsRegional(), notODF, "Metro-DR does not mirror."))
		return
	}
	for _, s := range c.sides() {
		if fault, found := causes.MirroringFaultOf(s); found {
			c.warn(codes.MirroringUnhealthy, fault.Cluster, fault.Message)
			break
		}
	}
	c.eachStorage(func(st inventory.Storage, name phrase.Phrase) {
		for _, peer := range st.Provider.Peers {
			c.knows(forProtection, name, "peers", peer.State, "", "Initializing", "Pending", "Peered", "Failed")
		}
		if health := st.MirroringHealth(); health == "" || health == "UNKNOWN" {
			c.lacks(optional, phrase.Say("No agent reports on the mirroring of %s.", name))
		} else {
			c.knows(forProtection, name, "mirroringHealth", health, inventory.MirroringOK, inventory.MirroringWarning,
				inventory.MirroringError)
		}
	})
	c.pass("On both sides, Ceph reports OK for the mirroring.")
}

func checkNetwork(c *checker) {
	if !c.IsRegional() {
		c.skip("Metro-DR needs no network between the clusters.")
		return
	}
	for _, s := range c.sides() {
		ends := s.NetworkEnds()
		if at := slices.IndexFunc(ends, (*inventory.Cluster).HasDegradedNetwork); at >= 0 && len(c.Reasons) == 0 {
			c.warn(codes.NetworkDegraded, ends[at].Name, causes.DegradedNetwork(ends[at]))
		}
		if !slices.ContainsFunc(ends, func(end *inventory.Cluster) bool {
			return end.Network != nil && !end.IsDown()
		}) {
			c.lacks(optional, phrase.Say("On one side, no Submariner addon tells of the connection."))
		}
	}
	if c.seesAll(optional, inventory.KindAddon) {
		c.pass("On both sides, Submariner reports a connection.")
	}
}
