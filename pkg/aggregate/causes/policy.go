package causes

import (
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// PolicyConflict is a breach of Ramen's rule that a cluster in a Metro policy has nothing asynchronous, and no second
// policy. From 4.19 to 4.21 Ramen leaves such a policy Validated.
type PolicyConflict struct {
	policy *inventory.DRPolicy
	// Other is nil if the policy conflicts with itself, or only Ramen sees with which.
	Other *inventory.DRPolicy
}

func ConflictOf(f *inventory.Fleet, policy *inventory.DRPolicy) (PolicyConflict, bool) {
	conflict := PolicyConflict{policy: policy}
	if policy.HasSyncClasses && policy.HasAsyncClasses {
		return conflict, true
	}
	// Before 4.19 Ramen blames both, and knows a Metro policy without its peer classes.
	isOldRamen := f.MCOIsBefore(inventory.FirstLocalClient)
	isMetro := func(p *inventory.DRPolicy) bool { return p.HasSyncClasses || isOldRamen && p.Mode() == api.ModeMDR }
	for _, other := range f.PoliciesOf(policy.Mentions()...) {
		isNewer := other.CreatedAt != nil && policy.CreatedAt != nil && other.CreatedAt.After(*policy.CreatedAt)
		if other != policy && (isMetro(policy) || isMetro(other)) && (isOldRamen || !isNewer) {
			conflict.Other = other
			return conflict, true
		}
	}
	return conflict, policy.Validation.FailsWith(inventory.ReasonConflict)
}

func DescribeConflict(c PolicyConflict) phrase.Phrase {
	text := phrase.Say("%s conflicts with another policy", phrase.Object(c.policy))
	switch {
	case c.Other != nil:
		names := phrase.SortedList(phrase.Object(c.policy), phrase.Object(c.Other))
		text = phrase.Say("%s share a cluster, and a cluster in a Metro policy can be in no other", names).
			Because("SharedCluster")
	case c.policy.HasSyncClasses && c.policy.HasAsyncClasses:
		text = phrase.Say("%s has both sync and async peer classes, which Ramen refuses", phrase.Object(c.policy)).
			Because("MixedClasses")
	}
	return phrase.Quote(text.Capitalized(), c.policy.Validation)
}

func PolicyState(f *inventory.Fleet, policy *inventory.DRPolicy) api.PolicyState {
	switch _, conflicts := ConflictOf(f, policy); {
	case policy.DeletedAt != nil:
		return api.PolicyStateDeleting
	case conflicts:
		return api.PolicyStateConflict
	case policy.IsRefused():
		return api.PolicyStateNotValidated
	case !policy.Validation.Holds() || !f.KnowsAll(inventory.KindDRPolicy):
		return api.PolicyStateUnknown
	}
	return api.PolicyStateValidated
}

// provisionerOf is empty unless the agent of one of the sides lists the class.
func provisionerOf(class inventory.PeerClass, sides [2]inventory.Side) string {
	for _, s := range sides {
		if s.Cluster == nil || s.Agent == nil {
			continue
		}
		for _, listed := range s.Agent.StorageClasses {
			if listed.Name == class.StorageClass {
				return listed.Provisioner
			}
		}
	}
	return ""
}

// MissingReplication names the RBD classes that VolSync would copy, because no VolumeReplicationClass matched.
func MissingReplication(policy *inventory.DRPolicy, sides [2]inventory.Side) phrase.Phrase {
	var names []phrase.Phrase
	for _, class := range policy.PeerClasses {
		if !class.Sync && !class.Offloaded && class.ReplicationID == "" &&
			strings.Contains(provisionerOf(class, sides), "rbd.csi.ceph.com") {
			names = append(names, phrase.Quoted("storageClass", class.StorageClass))
		}
	}
	if len(names) == 0 || policy.Mode() != api.ModeRDR {
		return phrase.Phrase{}
	}
	return phrase.Say("%s has no replication ID for RBD class %s, so Ceph does not mirror its new volumes and VolSync "+
		"copies them.", phrase.Object(policy), phrase.List(names)).Capitalized()
}

// UsesODF tells a policy on ODF from one on other storage, which nothing marks and which needs no MirrorPeer.
// It is nil if the signs do not say.
func UsesODF(f *inventory.Fleet, policy *inventory.DRPolicy, sides [2]inventory.Side) *bool {
	hasODF := func(s inventory.Side) bool {
		return s.HasStorage() || s.Cluster != nil && s.Agent != nil && len(s.Agent.StorageClients) > 0
	}
	lacksODF := func(s inventory.Side) bool {
		return s.Cluster == nil || s.State() == api.StateNoStorage && s.Available
	}
	if !hasODF(sides[0]) && !hasODF(sides[1]) {
		if lacksODF(sides[0]) || lacksODF(sides[1]) {
			return new(false)
		}
		return nil
	}
	foreign := 0
	for _, class := range policy.PeerClasses {
		switch provisioner := provisionerOf(class, sides); {
		case strings.Contains(provisioner, "ceph") && !class.Offloaded:
			return new(true)
		case provisioner != "" || class.Offloaded:
			foreign++
		case strings.HasPrefix(class.StorageClass, "ocs-"):
			return new(true)
		}
	}
	if foreign > 0 && foreign == len(policy.PeerClasses) {
		return new(false)
	}
	byMCO, byUser := countS3Profiles(f, policy)
	if byMCO > 0 || byUser < 2 && hasODF(sides[0]) && hasODF(sides[1]) {
		return new(true)
	}
	return nil
}

// countS3Profiles tells by their names who made the S3 profiles of a policy's DRClusters.
func countS3Profiles(f *inventory.Fleet, policy *inventory.DRPolicy) (byMCO, byUser int) {
	for _, name := range policy.Clusters {
		switch record := f.DRCluster(name); {
		case record == nil || record.Spec == nil:
		case strings.HasPrefix(record.Spec.S3Profile, "s3profile-"):
			byMCO++
		default:
			byUser++
		}
	}
	return byMCO, byUser
}

// LacksMirrorPeer is nil if that is not known.
func LacksMirrorPeer(f *inventory.Fleet, p inventory.Pair, policy *inventory.DRPolicy, sides [2]inventory.Side) *bool {
	// A missing cluster is a fault of its own, and no MirrorPeer could be made for it.
	if len(p.MirrorPeers) > 0 || sides[0].Cluster == nil || sides[1].Cluster == nil {
		return new(false)
	}
	usesODF := UsesODF(f, policy, sides)
	if generic.IsTrue(usesODF) && !f.KnowsAll(inventory.KindMirrorPeer) {
		return nil
	}
	return usesODF
}

func PolicyDeleting(policy *inventory.DRPolicy) phrase.Phrase {
	if policy.DeletedAt == nil {
		return phrase.Phrase{}
	}
	return phrase.Say("%s is being deleted, so Ramen refuses to act on its applications.", phrase.Object(policy)).
		Capitalized()
}

func PolicyNotValidated(policy *inventory.DRPolicy) phrase.Phrase {
	if !policy.IsRefused() {
		return phrase.Phrase{}
	}
	return phrase.Quote(phrase.Say("%s is not validated", phrase.Object(policy)).Capitalized(), policy.Validation)
}

// SharedNamespace tells of another application that Ramen would not let protect one of this one's namespaces.
func SharedNamespace(f *inventory.Fleet, app *inventory.Application) phrase.Phrase {
	found := f.RivalryOf(app)
	if found.Rival == nil {
		return phrase.Phrase{}
	}
	rival := phrase.Naming(phrase.ApplicationRef{Application: found.Rival},
		phrase.Say("DRPlacementControl %s", phrase.Value("applications", found.Rival.Key())),
		phrase.Say("Another DRPlacementControl"))
	return phrase.Say("%s protects namespace %s too, so Ramen acts on neither.", rival, phrase.Quoted("namespace",
		found.Namespace))
}

// Leftovers names what a clean-up removes.
func Leftovers(a *inventory.Application) phrase.Phrase {
	volumes := phrase.Say("the PVCs that it protects")
	if len(a.Volumes) > 0 {
		volumes = phrase.Say(generic.If(len(a.Volumes) == 1, "PVC %s", "PVCs %s"), phrase.Value("volumes",
			phrase.JoinWithAnd(a.Volumes)))
	}
	return phrase.Say("%s, in %s", volumes, phrase.Value("namespaces", phrase.JoinWithAnd(a.WorkloadNamespaces())))
}
