package aggregate

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

// policyConflict is a breach of Ramen's rule that a cluster in a Metro policy has nothing asynchronous, and no second
// policy. From 4.19 to 4.21 Ramen leaves such a policy Validated.
type policyConflict struct {
	policy *DRPolicy
	// other is nil if the policy conflicts with itself, or only Ramen sees with which.
	other *DRPolicy
}

func (f *Fleet) conflictOf(policy *DRPolicy) (policyConflict, bool) {
	conflict := policyConflict{policy: policy}
	if policy.HasSyncClasses && policy.HasAsyncClasses {
		return conflict, true
	}
	// Before 4.19 Ramen blames both, and knows a Metro policy without its peer classes.
	isOldRamen := f.mcoIsBefore(firstLocalClient)
	isMetro := func(p *DRPolicy) bool { return p.HasSyncClasses || isOldRamen && p.mode() == api.ModeMDR }
	for _, other := range f.policiesOf(policy.Mentions()...) {
		isNewer := other.CreatedAt != nil && policy.CreatedAt != nil && other.CreatedAt.After(*policy.CreatedAt)
		if other != policy && (isMetro(policy) || isMetro(other)) && (isOldRamen || !isNewer) {
			conflict.other = other
			return conflict, true
		}
	}
	return conflict, policy.Validation.failsWith(reasonConflict)
}

func (v View) describeConflict(c policyConflict) phrase {
	text := say("%s conflicts with another policy", v.object(c.policy))
	switch {
	case c.other != nil:
		names := []phrase{v.object(c.policy), v.object(c.other)}
		slices.SortFunc(names, func(a, b phrase) int { return strings.Compare(a.text, b.text) })
		text = say("%s share a cluster, and a cluster in a Metro policy can be in no other", listOf(names)).
			because("SharedCluster")
	case c.policy.HasSyncClasses && c.policy.HasAsyncClasses:
		text = say("%s has both sync and async peer classes, which Ramen refuses", v.object(c.policy)).
			because("MixedClasses")
	}
	return v.quote(text.capitalized(), c.policy.Validation)
}

func (f *Fleet) stateOf(policy *DRPolicy) api.PolicyState {
	switch _, conflicts := f.conflictOf(policy); {
	case policy.DeletedAt != nil:
		return api.PolicyStateDeleting
	case conflicts:
		return api.PolicyStateConflict
	case policy.isRefused():
		return api.PolicyStateNotValidated
	case policy.Validation == nil || !f.knowsAll(kindDRPolicy):
		return api.PolicyStateUnknown
	}
	return api.PolicyStateValidated
}

// provisionerOf is empty unless the agent of one of the sides lists the class.
func provisionerOf(class PeerClass, sides [2]side) string {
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

// missingReplication names the RBD classes that VolSync would copy, because no VolumeReplicationClass matched.
func (v View) missingReplication(policy *DRPolicy, sides [2]side) phrase {
	var names []phrase
	for _, class := range policy.PeerClasses {
		if !class.Sync && !class.Offloaded && class.ReplicationID == "" &&
			strings.Contains(provisionerOf(class, sides), "rbd.csi.ceph.com") {
			names = append(names, quoted("storageClass", class.StorageClass))
		}
	}
	if len(names) == 0 || policy.mode() != api.ModeRDR {
		return phrase{}
	}
	return say("%s has no replication ID for RBD class %s, so Ceph does not mirror its new volumes and VolSync "+
		"copies them.", v.object(policy), listOf(names)).capitalized()
}

// usesODF tells a policy on ODF from one on other storage, which nothing marks and which needs no MirrorPeer.
// It is nil if the signs do not say.
func (f *Fleet) usesODF(policy *DRPolicy, sides [2]side) *bool {
	hasODF := func(s side) bool {
		return s.hasStorage() || s.Cluster != nil && s.Agent != nil && len(s.Agent.StorageClients) > 0
	}
	lacksODF := func(s side) bool { return s.Cluster == nil || s.state() == api.StateNoStorage && s.Available }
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
	byMCO, byUser := f.countS3Profiles(policy)
	if byMCO > 0 || byUser < 2 && hasODF(sides[0]) && hasODF(sides[1]) {
		return new(true)
	}
	return nil
}

// countS3Profiles tells by their names who made the S3 profiles of a policy's DRClusters.
func (f *Fleet) countS3Profiles(policy *DRPolicy) (byMCO, byUser int) {
	for _, name := range policy.Clusters {
		switch record := f.drClusters.get(name, ""); {
		case record == nil || record.Spec == nil:
		case strings.HasPrefix(record.Spec.S3Profile, "s3profile-"):
			byMCO++
		default:
			byUser++
		}
	}
	return byMCO, byUser
}

// lacksMirrorPeer is nil if that is not known.
func (f *Fleet) lacksMirrorPeer(p pair, policy *DRPolicy, sides [2]side) *bool {
	// A missing cluster is a fault of its own, and no MirrorPeer could be made for it.
	if len(p.mirrorPeers) > 0 || sides[0].Cluster == nil || sides[1].Cluster == nil {
		return new(false)
	}
	usesODF := f.usesODF(policy, sides)
	if isTrue(usesODF) && !f.knowsAll(kindMirrorPeer) {
		return nil
	}
	return usesODF
}
