package failover

import (
	"slices"

	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

func checkPolicy(c *checker) {
	isKnown := c.seesAll(forRunbook, inventory.KindDRPolicy)
	if c.Policy == nil {
		if isKnown {
			c.block(codes.PolicyMissing, "", phrase.Naming(phrase.Anything{},
				phrase.Say("DRPolicy %s does not exist.", phrase.Quoted("policy", c.PolicyName)),
				phrase.Say("The DRPolicy does not exist.")))
		}
		return
	}
	name := phrase.Object(c.Policy)
	c.block(codes.PolicyDeleting, "", causes.PolicyDeleting(c.Policy))
	c.block(codes.PolicyNotValidated, "", causes.PolicyNotValidated(c.Policy))
	if c.Home != "" && !slices.Contains(c.Policy.Clusters, c.Home) {
		c.block(codes.ClusterNotInPolicy, c.Home,
			phrase.Say("%s does not name %s, where the application runs.", name, c.HomeName()).Capitalized())
	}
	if c.Target != "" {
		c.warn(codes.NoReplicationClass, "", causes.MissingReplication(c.Policy, c.sides()))
		if conflict, found := causes.ConflictOf(c.fleet, c.Policy); found {
			c.warn(codes.PolicyConflict, "", causes.DescribeConflict(conflict))
		}
	}
	if !c.Policy.HasKnownInterval() {
		c.knows(forProtection, name, "schedulingInterval", c.Policy.Interval)
	}
	if c.holds(forRunbook, name, "Validated", c.Policy.Validation) {
		c.pass("Ramen has validated %s.", name)
	}
}

func checkDRClusters(c *checker) {
	missing := slices.DeleteFunc([]string{c.Home, c.Target}, func(name string) bool {
		return c.fleet.DRCluster(name) != nil
	})
	if c.seesAll(forRunbook, inventory.KindDRCluster) && len(missing) > 0 {
		c.block(codes.DRClusterMissing, missing[0], causes.NoDRCluster(missing...))
	}
	home, target := c.fleet.DRCluster(c.Home), c.fleet.DRCluster(c.Target)
	isValid := target != nil && c.isValid(forRunbook, target)
	if fault := invalidity(target); !fault.IsEmpty() {
		c.block(codes.TargetInvalid, c.Target, phrase.Say("The DRCluster of the target, %s, is %s", c.TargetName(),
			fault))
	}
	// The S3 store of a home that is down is down too, and a failover does without it.
	if home != nil && !c.HomeSide.IsCutOff() && !home.HasFence() {
		isValid = c.isValid(forProtection, home) && isValid
		if fault := invalidity(home); !fault.IsEmpty() && (c.IsRegional() || home.DeletedAt == nil) {
			c.warn(codes.HomeInvalid, c.Home, phrase.Say("The DRCluster of %s is %s", c.HomeName(), fault))
		}
	}
	if isValid {
		c.pass("Both DRClusters exist, and Ramen has validated that of %s.", c.TargetName())
	}
}

func invalidity(record *inventory.DRCluster) phrase.Phrase {
	switch {
	case record == nil:
	case record.DeletedAt != nil:
		return phrase.Say("being deleted.").Because("Deleting")
	case record.Validation.Fails():
		return phrase.Quote(phrase.Say("not validated"), record.Validation).Because("NotValidated")
	}
	return phrase.Phrase{}
}

func (c *checker) isValid(n need, record *inventory.DRCluster) bool {
	name := phrase.Say("the DRCluster of %s", phrase.Subject(record.Name))
	return c.holds(n, name, "Validated", record.Validation) &&
		c.knows(n, name, "phase", record.Phase, "", "Available", "Fencing", "Fenced", "Unfencing", "Unfenced") &&
		c.knows(n, name, "clusterFence", record.Fence, "", "Fenced", "Unfenced", "ManuallyFenced",
			"ManuallyUnfenced") &&
		(record.FenceFailure == nil || c.knows(n, name, "Fenced", record.FenceFailure.Status, "True", "False",
			"Unknown"))
}

func checkFencing(c *checker) {
	home := c.fleet.DRCluster(c.Home)
	if !c.IsRegional() {
		if !home.IsFenced() {
			c.block(codes.FenceFirst, c.Home, phrase.Say("A Metro failover starts only when %s is fenced.",
				c.HomeName()))
		}
		c.block(codes.FenceFailed, c.Home, causes.FenceFailure(c.fleet, c.Home))
		c.warn(codes.CannotFence, c.Home, causes.WhyNoFence(c.fleet, c.Home))
	}
	if c.fleet.DRCluster(c.Target).MayBeFenced() {
		c.block(codes.TargetFenced, c.Target, phrase.Say("The target, %s, is fenced.", c.TargetName()))
	}
	switch {
	case c.IsRegional():
		c.skip("Regional-DR needs no fence.")
	case home != nil && home.CIDRValidation != nil && !c.holds(forProtection, phrase.Say("the DRCluster of %s",
		c.HomeName()), "CIDRsValidated", home.CIDRValidation):
	case home.IsFenced():
		c.pass("Ramen has fenced %s.", c.HomeName())
	default:
		c.lacks(optional, phrase.Say("Nothing shows beforehand whether a fence will work."))
	}
}

func checkMirrorPeer(c *checker) {
	lacksPeering := causes.LacksMirrorPeer(c.fleet, c.Pair, c.Policy, c.sides())
	if generic.IsTrue(lacksPeering) {
		c.warn(codes.MirrorPeerMissing, "", causes.NoMirrorPeer(c.Pair))
	}
	if unready := causes.UnreadyPeerings(c.Pair); len(unready) > 0 {
		c.warn(codes.PairNotReady, "", phrase.Say("%s.", phrase.List(unready)).Capitalized())
	}
	checkPeerRefs(c)
	for _, peering := range c.Pair.MirrorPeers {
		c.knows(forProtection, phrase.Object(peering), "type", peering.Type, inventory.TypeSync, inventory.TypeAsync)
		if peering.Ready() == nil {
			c.lacks(optional, phrase.Say("%s has no status.", phrase.Object(peering)).Capitalized())
		}
	}
	switch {
	case c.isOnOtherStorage():
		c.skip("Storage other than ODF needs no MirrorPeer.")
	case !c.seesAll(optional, inventory.KindMirrorPeer) || generic.IsTrue(lacksPeering):
	case len(c.Pair.MirrorPeers) == 0:
		c.lacks(optional, phrase.Say("There is none, and it is not known whether the storage is ODF."))
	case generic.IsTrue(c.Pair.MirrorPeers[0].Ready()):
		c.pass("MCO has set up %s.", phrase.Object(c.Pair.MirrorPeers[0]))
	}
}

func checkPeerRefs(c *checker) {
	for _, s := range c.sides() {
		if s.Cluster == nil {
			continue
		}
		if dangling := causes.DanglingStorage(c.fleet, c.Pair, s); len(dangling) > 0 {
			c.warn(codes.DanglingPeerRef, s.Name, phrase.Naming(phrase.ClustersRef{s.Name},
				phrase.Say("%s.", dangling[0]).Capitalized(),
				phrase.Say("A MirrorPeer names storage that the other cluster does not have.").
					Because("NoSuchStorage")))
			return
		}
	}
}
