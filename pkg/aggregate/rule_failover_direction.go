package aggregate

import (
	"fmt"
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
	remedyNetworkDegraded   = "Read the conditions of the cluster's submariner addon, and run subctl diagnose."
	remedyMirrorPeerMissing = "Make the MirrorPeer again, as the pairing answer gives it."
	remedyCannotFence       = "List the addresses of the cluster's nodes in spec.cidrs of its DRCluster. In " +
		"an outage, " +
		"fence it by hand and set spec.clusterFence to ManuallyFenced."
	remedyNoReplicationClass = "Check that both sides have a VolumeReplicationClass with the policy's interval and " +
		"one replication ID."
	remedyPolicyConflict = "Leave each Metro cluster in one policy, and give its common classes equal storage IDs."
	remedyPairNotReady   = "Read that object's status message or conditions."
	remedyDanglingRef    = "Bring back the cluster or its storage, or delete the pair's policies and then its " +
		"MirrorPeer."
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
	{
		code: api.ReasonCodeFenceFirst, direction: fenceFirst,
		remedy: "Set spec.clusterFence of its DRCluster to Fenced, and wait for the condition Fenced.",
	},
	{code: api.ReasonCodeTargetFenced, direction: targetFenced, remedy: "Unfence its DRCluster."},
	{code: api.ReasonCodeTargetDown, direction: targetDown, fatal: true, remedy: "Bring that cluster back."},
	{
		code: api.ReasonCodeTargetProviderDown, direction: targetProviderDown, fatal: true,
		remedy: "Bring that provider back.",
	},
	{code: api.ReasonCodeTargetInvalid, direction: targetInvalid, remedy: remedyTargetInvalid},
	{code: api.ReasonCodeTargetStorageDown, direction: targetStorageDown, remedy: remedyStorageUnhealthy},
}

var failoverWarnings = []failoverRule{
	{code: api.ReasonCodeCannotFence, direction: cannotFence, remedy: remedyCannotFence},
	{code: api.ReasonCodeStorageUnhealthy, direction: homeStorageUnhealthy, remedy: remedyStorageUnhealthy},
	{code: api.ReasonCodeMirroringUnhealthy, direction: mirroringUnhealthy, remedy: remedyMirroringUnhealthy},
	{code: api.ReasonCodeNetworkDegraded, direction: networkDegraded, remedy: remedyNetworkDegraded},
	{code: api.ReasonCodeMirrorPeerMissing, direction: mirrorPeerMissing, remedy: remedyMirrorPeerMissing},
	{code: api.ReasonCodePairNotReady, direction: mirrorPeerNotReady, remedy: remedyPairNotReady},
	{code: api.ReasonCodeDanglingPeerRef, direction: danglingPeerRef, remedy: remedyDanglingRef},
	{code: api.ReasonCodeNoReplicationClass, direction: noReplicationClass, remedy: remedyNoReplicationClass},
	{code: api.ReasonCodePolicyConflict, direction: policyConflicts, remedy: remedyPolicyConflict},
}

func hubDown(d *direction) (cluster, message string) {
	if d.loss.hubLost {
		message = "The hub is hit too, and Ramen runs there."
	}
	return "", message
}

func policyMissing(d *direction) (cluster, message string) {
	switch {
	case d.policy != nil || !d.fleet.knowsAll(kindDRPolicy):
		return "", ""
	case d.hidesPolicy():
		return "", "The DRPolicy does not exist."
	}
	return "", fmt.Sprintf("DRPolicy %q does not exist.", d.policyName)
}

func policyDeleting(d *direction) (cluster, message string) {
	if d.policy != nil && d.policy.DeletedAt != nil {
		message = sentence(d.object(d.policy)) + " is being deleted, so Ramen refuses to act on its applications."
	}
	return "", message
}

func policyNotValidated(d *direction) (cluster, message string) {
	if d.policy != nil && d.policy.isRefused() {
		message = d.quote(sentence(d.object(d.policy))+" is not validated", d.policy.Validation)
	}
	return "", message
}

func clusterNotInPolicy(d *direction) (cluster, message string) {
	if d.policy != nil && d.home != "" && !slices.Contains(d.policy.Clusters, d.home) {
		message = sentence(d.object(d.policy)) + " does not name " + d.name(d.home) + ", where the application runs."
	}
	return d.home, message
}

func drClusterMissing(d *direction) (cluster, message string) {
	missing := slices.DeleteFunc(slices.Clone(d.pair.names[:]), func(name string) bool {
		return d.fleet.drClusters.get(name, "") != nil
	})
	if len(missing) == 0 || !d.fleet.knowsAll(kindDRCluster) {
		return "", ""
	}
	return missing[0], "There is no DRCluster for " + d.names(missing) + "."
}

func fenceFirst(d *direction) (cluster, message string) {
	if !d.isRegional() && !d.fleet.drClusters.get(d.home, "").isFenced() {
		message = "A Metro failover starts only when " + d.name(d.home) + " is fenced."
	}
	return d.home, message
}

func targetFenced(d *direction) (cluster, message string) {
	if d.fleet.drClusters.get(d.target, "").mayBeFenced() {
		message = "The target, " + d.name(d.target) + ", is fenced."
	}
	return d.target, message
}

func targetDown(d *direction) (cluster, message string) {
	switch target := d.targetSide; {
	case d.loss.causes[d.target] == api.CauseSelf:
		message = "is lost too"
	case target.isDown():
		message = "is not available"
	case d.loss.hits(target.HostedBy):
		message = "has its control plane on a cluster that is hit"
	default:
		return "", ""
	}
	return d.target, "The target, " + d.name(d.target) + ", " + message + "."
}

func targetProviderDown(d *direction) (cluster, message string) {
	for _, st := range d.targetSide.storage {
		if st.host.Name != d.target && (st.host.isDown() || d.loss.hits(st.host.Name)) {
			if !d.sees(d.target) {
				return d.target, "The target's provider is hit too, or is not available."
			}
			return st.host.Name, "The target, " + d.target + ", gets its storage from " + d.name(st.host.Name) +
				", which is hit too or is not available."
		}
	}
	return "", ""
}

func targetInvalid(d *direction) (cluster, message string) {
	text := "The DRCluster of the target, " + d.name(d.target) + ", is "
	switch record := d.fleet.drClusters.get(d.target, ""); {
	case record == nil:
	case record.DeletedAt != nil:
		message = text + "being deleted."
	case record.Validation.fails():
		message = d.quote(text+"not validated", record.Validation)
	}
	return d.target, message
}

func targetStorageDown(d *direction) (cluster, message string) {
	if failure := d.targetSide.storageFailure(); failure != "" && !d.isOnOtherStorage() {
		message = "The storage of the target, " + d.name(d.target) + ", has failed: " + failure + "."
	}
	return d.target, message
}

func cannotFence(d *direction) (cluster, message string) {
	if !d.isRegional() {
		message = d.whyNoFence(d.home)
	}
	return d.home, message
}

func homeStorageUnhealthy(d *direction) (cluster, message string) {
	if failure := d.homeSide.storageFailure(); failure != "" && !d.isOnOtherStorage() {
		message = "The storage of " + d.name(d.home) + " has failed: " + failure + "."
	}
	return d.home, message
}

func mirroringUnhealthy(d *direction) (cluster, message string) {
	for _, s := range d.sides() {
		if fault, found := d.mirroringFaultOf(s); found && d.isRegional() && !d.isOnOtherStorage() {
			return fault.cluster, fault.message
		}
	}
	return "", ""
}

func networkDegraded(d *direction) (cluster, message string) {
	for _, end := range append(d.homeSide.networkEnds(), d.targetSide.networkEnds()...) {
		if d.isRegional() && end.hasDegradedNetwork() {
			return end.Name, d.describeNetwork(end)
		}
	}
	return "", ""
}

func mirrorPeerMissing(d *direction) (cluster, message string) {
	if isTrue(d.fleet.lacksMirrorPeer(d.pair, d.policy, d.sides())) {
		message = d.describeNoMirrorPeer(d.pair)
	}
	return "", message
}

func (v View) describeNoMirrorPeer(p pair) string {
	return "No MirrorPeer joins " + v.names(p.names[:]) + ", though their policy is on ODF storage, so MCO ignores it."
}

func mirrorPeerNotReady(d *direction) (cluster, message string) {
	if causes := d.unreadyPeerings(d.pair); len(causes) > 0 {
		message = sentence(joinWithAnd(causes)) + "."
	}
	return "", message
}

func danglingPeerRef(d *direction) (cluster, message string) {
	for _, s := range d.sides() {
		if s.Cluster == nil {
			continue
		}
		switch causes := d.danglingStorage(d.pair, s); {
		case len(causes) == 0:
		case d.sees(s.Name):
			return s.Name, sentence(causes[0]) + "."
		default:
			return s.Name, "A MirrorPeer names storage that the other cluster does not have."
		}
	}
	return "", ""
}

func noReplicationClass(d *direction) (cluster, message string) {
	return "", d.missingReplication(d.policy, d.sides())
}

func policyConflicts(d *direction) (cluster, message string) {
	if conflict, found := d.fleet.conflictOf(d.policy); found {
		message = d.describeConflict(conflict)
	}
	return "", message
}
