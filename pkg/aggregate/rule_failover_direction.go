package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

const (
	remedyPolicyMissing      = "Make the DRPolicy again, with the same name, clusters and interval."
	remedyPolicyDeleting     = "A deletion cannot be undone: move its applications to a new policy."
	remedyPolicyNotValidated = "Remove the cause that the DRPolicy's condition Validated gives."
	remedyClusterNotInPolicy = "Enrol the application under a policy of the cluster that it runs on."
	remedyDRClusterMissing   = "Make the DRCluster again. On ODF, MCO does so for a MirrorPeer with manageS3."
	remedyTargetInvalid      = "Remove the cause that the DRCluster's condition Validated gives, or make it again " +
		"once it is deleted."
	remedyStorageUnhealthy   = "Read the Ceph status, and the conditions of the StorageCluster and StorageClient."
	remedyMirroringUnhealthy = "On the provider, read the rbd-mirror pod's log, the mirroring status of the pool or " +
		"RADOS namespace, and the StorageClusterPeer."
	remedyNetworkDegraded    = "Read the conditions of the cluster's submariner addon, and run subctl diagnose."
	remedyMirrorPeerMissing  = "Make the MirrorPeer again, as the pairing answer gives it."
	remedyNoReplicationClass = "Check that both sides have a VolumeReplicationClass with the policy's interval and " +
		"one replication ID."
	remedyPolicyConflict = "Leave each Metro cluster in one policy, and give its common classes equal storage IDs."
	remedyPairNotReady   = "Read that object's status message or conditions."
	remedyDanglingRef    = "Bring back the cluster or its storage. If it is gone for good, follow Red Hat's guide to " +
		"replacing a cluster."
	remedyModeMismatch = "Type and interval cannot be edited. Make the right object, as the pairing answer gives it, " +
		"and move the applications to it."
	remedyDetaching    = "A detach cannot be undone. Import the cluster again once it is through."
	remedyProviderDown = "Bring that provider back."
)

// policyBlockers need no target.
var policyBlockers = []failoverRule{
	{
		code: api.ReasonCodeHubDown, direction: hubDown,
		remedy: "Recover the hub from its backup on another cluster, and then fail over from there.",
	},
	{code: api.ReasonCodePolicyMissing, direction: policyMissing, remedy: remedyPolicyMissing},
	{code: api.ReasonCodePolicyDeleting, direction: policyDeleting, remedy: remedyPolicyDeleting},
	{code: api.ReasonCodePolicyNotValidated, direction: policyNotValidated, remedy: remedyPolicyNotValidated},
	{code: api.ReasonCodeClusterNotInPolicy, direction: clusterNotInPolicy, remedy: remedyClusterNotInPolicy},
}

var targetBlockers = []failoverRule{
	{code: api.ReasonCodeDRClusterMissing, direction: drClusterMissing, remedy: remedyDRClusterMissing},
	{code: api.ReasonCodeFenceFirst, direction: fenceFirst, remedy: remedyFenceFirst},
	{code: api.ReasonCodeFenceFailed, direction: fenceFailed, remedy: remedyFenceFailed},
	{code: api.ReasonCodeTargetFenced, direction: targetFenced, remedy: remedyFenced},
	{code: api.ReasonCodeClusterDetaching, direction: targetDetaching, remedy: remedyDetaching},
	{code: api.ReasonCodeTargetDown, direction: targetDown, fatal: true, remedy: "Bring that cluster back."},
	{
		code: api.ReasonCodeTargetProviderDown, direction: targetProviderDown, fatal: true,
		remedy: remedyProviderDown,
	},
	{code: api.ReasonCodeTargetInvalid, direction: targetInvalid, remedy: remedyTargetInvalid},
	{code: api.ReasonCodeTargetStorageDown, direction: targetStorageDown, remedy: remedyStorageUnhealthy},
}

var failoverWarnings = []failoverRule{
	{code: api.ReasonCodeCannotFence, direction: cannotFence, remedy: remedyCannotFence},
	{code: api.ReasonCodeStorageUnhealthy, direction: homeStorageUnhealthy, remedy: remedyStorageUnhealthy},
	{code: api.ReasonCodeStorageUnhealthy, direction: storageInDoubt, remedy: remedyStorageUnhealthy},
	{code: api.ReasonCodeClusterDetaching, direction: homeDetaching, remedy: remedyDetaching},
	{code: api.ReasonCodeMirroringUnhealthy, direction: mirroringUnhealthy, remedy: remedyMirroringUnhealthy},
	{code: api.ReasonCodeNetworkDegraded, direction: networkDegraded, remedy: remedyNetworkDegraded},
	{code: api.ReasonCodeMirrorPeerMissing, direction: mirrorPeerMissing, remedy: remedyMirrorPeerMissing},
	{code: api.ReasonCodePairNotReady, direction: mirrorPeerNotReady, remedy: remedyPairNotReady},
	{code: api.ReasonCodeDanglingPeerRef, direction: danglingPeerRef, remedy: remedyDanglingRef},
	{code: api.ReasonCodeNoReplicationClass, direction: noReplicationClass, remedy: remedyNoReplicationClass},
	{code: api.ReasonCodePolicyConflict, direction: policyConflicts, remedy: remedyPolicyConflict},
}

func hubDown(d *direction) (cluster string, message phrase) {
	if d.loss.hubLost {
		message = say("The hub is hit too, and Ramen runs there.")
	}
	return "", message
}

func policyMissing(d *direction) (cluster string, message phrase) {
	switch {
	case d.policy != nil || !d.fleet.knowsAll(kindDRPolicy):
		return "", phrase{}
	case d.hidesPolicy():
		return "", say("The DRPolicy does not exist.")
	}
	return "", say("DRPolicy %s does not exist.", quoted("policy", d.policyName))
}

func policyDeleting(d *direction) (cluster string, message phrase) {
	if d.policy != nil && d.policy.DeletedAt != nil {
		message = say("%s is being deleted, so Ramen refuses to act on its applications.", d.object(d.policy)).
			capitalized()
	}
	return "", message
}

func policyNotValidated(d *direction) (cluster string, message phrase) {
	if d.policy != nil && d.policy.isRefused() {
		message = d.quote(say("%s is not validated", d.object(d.policy)).capitalized(), d.policy.Validation)
	}
	return "", message
}

func clusterNotInPolicy(d *direction) (cluster string, message phrase) {
	if d.policy != nil && d.home != "" && !slices.Contains(d.policy.Clusters, d.home) {
		message = say("%s does not name %s, where the application runs.", d.object(d.policy), d.homeName()).
			capitalized()
	}
	return d.home, message
}

func drClusterMissing(d *direction) (cluster string, message phrase) {
	missing := slices.DeleteFunc(slices.Clone(d.pair.names[:]), func(name string) bool {
		return d.fleet.drClusters.get(name, "") != nil
	})
	if len(missing) == 0 || !d.fleet.knowsAll(kindDRCluster) {
		return "", phrase{}
	}
	return missing[0], d.describeNoDRCluster(missing...)
}

func (v View) describeNoDRCluster(clusters ...string) phrase {
	return say("There is no DRCluster for %s.", v.names("cluster", clusters))
}

func fenceFirst(d *direction) (cluster string, message phrase) {
	if !d.isRegional() && !d.fleet.drClusters.get(d.home, "").isFenced() {
		message = say("A Metro failover starts only when %s is fenced.", d.homeName())
	}
	return d.home, message
}

func fenceFailed(d *direction) (cluster string, message phrase) {
	if !d.isRegional() {
		message = d.fenceFailure(d.home)
	}
	return d.home, message
}

func targetDetaching(d *direction) (cluster string, message phrase) {
	return d.target, d.describeDetaching(d.targetSide)
}

func homeDetaching(d *direction) (cluster string, message phrase) {
	return d.home, d.describeDetaching(d.homeSide)
}

func (v View) describeDetaching(s side) phrase {
	if s.Cluster == nil || s.DeletedAt == nil {
		return phrase{}
	}
	return say("The hub is detaching %s, and Ramen loses its agents there.", v.name("cluster", s.Name))
}

func targetFenced(d *direction) (cluster string, message phrase) {
	if d.fleet.drClusters.get(d.target, "").mayBeFenced() {
		message = say("The target, %s, is fenced.", d.targetName())
	}
	return d.target, message
}

func targetDown(d *direction) (cluster string, message phrase) {
	switch target := d.targetSide; {
	case d.loss.causes[d.target] == api.CauseSelf:
		message = say("is lost too").because("Lost")
	case target.isDown():
		message = say("is not available").because("NotAvailable")
	case d.loss.hits(target.HostedBy):
		message = say("has its control plane on a cluster that is hit").because("HostIsHit")
	default:
		return "", phrase{}
	}
	return d.target, say("The target, %s, %s.", d.targetName(), message)
}

func targetProviderDown(d *direction) (cluster string, message phrase) {
	for _, st := range d.targetSide.storage {
		if st.host.Name != d.target && (st.host.isDown() || d.loss.hits(st.host.Name)) {
			if !d.sees(d.target) {
				return d.target, say("The target's provider is hit too, or is not available.")
			}
			return st.host.Name, say("The target, %s, gets its storage from %s, which is hit too or is not available.",
				d.targetName(), d.name("provider", st.host.Name))
		}
	}
	return "", phrase{}
}

func targetInvalid(d *direction) (cluster string, message phrase) {
	const text = "The DRCluster of the target, %s, is "
	switch record := d.fleet.drClusters.get(d.target, ""); {
	case record == nil:
	case record.DeletedAt != nil:
		message = say(text+"being deleted.", d.targetName()).because("Deleting")
	case record.Validation.fails():
		message = d.quote(say(text+"not validated", d.targetName()), record.Validation).because("NotValidated")
	}
	return d.target, message
}

func targetStorageDown(d *direction) (cluster string, message phrase) {
	if failure := d.targetSide.storageFailure(); !failure.isEmpty() && !d.isOnOtherStorage() {
		message = say("The storage of the target, %s, has failed: %s.", d.targetName(), failure)
	}
	return d.target, message
}

func cannotFence(d *direction) (cluster string, message phrase) {
	if !d.isRegional() {
		message = d.whyNoFence(d.home)
	}
	return d.home, message
}

func homeStorageUnhealthy(d *direction) (cluster string, message phrase) {
	if failure := d.homeSide.storageFailure(); !failure.isEmpty() && !d.isOnOtherStorage() {
		message = say("The storage of %s has failed: %s.", d.homeName(), failure).because("HomeStorage")
	}
	return d.home, message
}

func storageInDoubt(d *direction) (cluster string, message phrase) {
	for _, s := range d.sides() {
		if doubt := s.storageDoubt(); !doubt.isEmpty() && !d.isOnOtherStorage() {
			return s.Name, say("The storage of %s needs a look: %s.", d.name("cluster", s.Name), doubt)
		}
	}
	return "", phrase{}
}

func mirroringUnhealthy(d *direction) (cluster string, message phrase) {
	for _, s := range d.sides() {
		if fault, found := d.mirroringFaultOf(s); found && d.isRegional() && !d.isOnOtherStorage() {
			return fault.cluster, fault.message
		}
	}
	return "", phrase{}
}

func networkDegraded(d *direction) (cluster string, message phrase) {
	for _, end := range append(d.homeSide.networkEnds(), d.targetSide.networkEnds()...) {
		if d.isRegional() && end.hasDegradedNetwork() {
			return end.Name, d.describeNetwork(end)
		}
	}
	return "", phrase{}
}

func mirrorPeerMissing(d *direction) (cluster string, message phrase) {
	if isTrue(d.fleet.lacksMirrorPeer(d.pair, d.policy, d.sides())) {
		message = d.describeNoMirrorPeer(d.pair)
	}
	return "", message
}

func (v View) describeNoMirrorPeer(p pair) phrase {
	return say("No MirrorPeer joins %s, though their policy is on ODF storage, so MCO ignores it.",
		v.names("clusters", p.names[:]))
}

func mirrorPeerNotReady(d *direction) (cluster string, message phrase) {
	if causes := d.unreadyPeerings(d.pair); len(causes) > 0 {
		message = say("%s.", listOf(causes)).capitalized()
	}
	return "", message
}

func danglingPeerRef(d *direction) (cluster string, message phrase) {
	for _, s := range d.sides() {
		if s.Cluster == nil {
			continue
		}
		switch causes := d.danglingStorage(d.pair, s); {
		case len(causes) == 0:
		case d.sees(s.Name):
			return s.Name, say("%s.", causes[0]).capitalized()
		default:
			return s.Name,
				say("A MirrorPeer names storage that the other cluster does not have.").because("NoSuchStorage")
		}
	}
	return "", phrase{}
}

func noReplicationClass(d *direction) (cluster string, message phrase) {
	return "", d.missingReplication(d.policy, d.sides())
}

func policyConflicts(d *direction) (cluster string, message phrase) {
	if conflict, found := d.fleet.conflictOf(d.policy); found {
		message = d.describeConflict(conflict)
	}
	return "", message
}
