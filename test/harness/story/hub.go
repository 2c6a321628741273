package story

import (
	"slices"
	"strings"
	"time"
)

// Thing is one object, as a Part.
type Thing Object

// Set replaces the field at a dotted path. A nil value removes it.
func (t Thing) Set(path string, value any) Thing {
	fields := strings.Split(path, ".")
	parent := Object(t)
	for _, field := range fields[:len(fields)-1] {
		if parent[field] == nil {
			parent[field] = Object{}
		}
		parent = parent[field].(Object)
	}
	parent[fields[len(fields)-1]] = value
	if value == nil {
		delete(parent, fields[len(fields)-1])
	}
	return t
}

// Says replaces the conditions with one.
func (t Thing) Says(conditionType, status string) Thing {
	return t.Set("status.conditions", []Object{Condition(conditionType, status, Morning)})
}

// Reports sets one condition, and keeps the others.
func (t Thing) Reports(conditionType, status, reason, message string, since time.Time) Thing {
	condition := Condition(conditionType, status, since)
	condition["reason"], condition["message"] = reason, message
	return t.Set("status.conditions", append(t.conditionsBut(conditionType), condition))
}

// Lacks drops one condition.
func (t Thing) Lacks(conditionType string) Thing {
	return t.Set("status.conditions", t.conditionsBut(conditionType))
}

func (t Thing) conditionsBut(conditionType string) []Object {
	status, _ := t["status"].(Object)
	conditions, _ := status["conditions"].([]Object)
	return slices.DeleteFunc(append([]Object{}, conditions...), func(c Object) bool {
		return c["type"] == conditionType
	})
}

// SyncedAt makes an application protected and at rest, with its last sync at a time.
func (t Thing) SyncedAt(at time.Time) Thing {
	return t.Set("status.lastGroupSyncTime", at).Set("status.lastUpdateTime", at).Set("status.progression",
		"Completed").
		Reports("Available", "True", "Deployed", "", Morning).Reports("Protected", "True", "Protected", "", Morning)
}

// DeployedOn says where Ramen last deployed an application.
func (t Thing) DeployedOn(cluster string) Thing {
	return t.Annotated(deployedOn, cluster)
}

// States sets an annotation of ours, such as rpo, on an application or a policy.
func (t Thing) States(name, value string) Thing {
	return t.Annotated("odftopology.open-cluster-management.io/"+name, value)
}

// Annotated keeps the other annotations.
func (t Thing) Annotated(key, value string) Thing {
	annotations, _ := t["metadata"].(Object)["annotations"].(Object)
	if annotations == nil {
		annotations = Object{}
	}
	annotations[key] = value
	return t.Set("metadata.annotations", annotations)
}

// Prefers makes a cluster an application's preferred one, and deploys it there.
func (t Thing) Prefers(cluster string) Thing {
	return t.Set("spec.preferredCluster", cluster).DeployedOn(cluster)
}

// Asked changes an application's spec, and leaves its status as Ramen does until it begins.
func (t Thing) Asked(action, failoverCluster string) Thing {
	return t.Set("spec.action", action).Set("spec.failoverCluster", failoverCluster)
}

// At puts an application at a step of an action.
func (t Thing) At(phase, progression string) Thing {
	return t.Set("status.phase", phase).Set("status.progression", progression)
}

// FailedOverTo is an application whose failover is complete.
func (t Thing) FailedOverTo(cluster string) Thing {
	return t.Asked("Failover", cluster).DeployedOn(cluster).At("FailedOver", "Completed").
		Set("status.actionStartTime", Noon.Add(-time.Minute))
}

// Deleting is for stories in memory. An API server sets the timestamp itself.
func (t Thing) Deleting() Thing { return t.Set("metadata.deletionTimestamp", Morning) }

// Restored drops the status, as a hub restore does.
func (t Thing) Restored() Thing { return t.Set("status", nil) }

func thing(apiVersion, kind, name string, spec Object) Thing {
	return Thing{"apiVersion": apiVersion, "kind": kind, "metadata": Object{"name": name}, "spec": spec}
}

const (
	ramen      = "ramendr.openshift.io/v1alpha1"
	deployedOn = "drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster"
)

// Peering is a ready async MirrorPeer of two clients, named peer-A-B.
func Peering(a, b string) Thing { return mirrorPeer(a, b, "async", "client") }

// MetroPeering is a ready sync MirrorPeer of two external clusters, named peer-A-B.
func MetroPeering(a, b string) Thing { return mirrorPeer(a, b, "sync", "external") }

func mirrorPeer(a, b, peerType, storage string) Thing {
	item := func(cluster string) Object {
		return Object{"clusterName": cluster, "storageClusterRef": Object{"name": storage}}
	}
	return thing("multicluster.odf.openshift.io/v1alpha1", "MirrorPeer", "peer-"+a+"-"+b,
		Object{"type": peerType, "items": []Object{item(a), item(b)}}).
		Set("status.phase", "Ready")
}

// Policy is a validated DRPolicy, named policy-A-B, with peer classes that fit its interval.
func Policy(a, b, interval string) Thing {
	classes, class := "status.async.peerClasses", Object{"storageClassName": "rbd", "replicationID": "replication"}
	if interval == "0m" {
		classes, class = "status.sync.peerClasses", Object{"storageClassName": "rbd"}
	}
	return thing(ramen, "DRPolicy", "policy-"+a+"-"+b,
		Object{"drClusters": []string{a, b}, "schedulingInterval": interval}).
		Says("Validated", "True").Set(classes, []Object{class})
}

// DRCluster is validated, and can be fenced.
func DRCluster(name string) Thing {
	annotations := Object{}
	for _, key := range []string{"driver", "secret-name", "secret-namespace", "clusterid"} {
		annotations["drcluster.ramendr.openshift.io/storage-"+key] = key
	}
	return thing(ramen, "DRCluster", name,
		Object{"s3ProfileName": "s3profile-" + name, "cidrs": []string{"192.0.2.0/24"}}).
		Set("metadata.annotations", annotations).Set("metadata.generation", 1).Says("Validated", "True").
		Set("status.phase", "Available")
}

// Fenced is a DRCluster that Ramen has fenced.
func Fenced(name string) Thing {
	return DRCluster(name).Set("spec.clusterFence", "Fenced").Reports("Fenced", "True", "Fenced", "", Morning).
		Set("status.phase", "Fenced")
}

// Regional is all that a hub holds for Regional-DR between two clients, at an interval of 5m.
func Regional(a, b string) Parts {
	return Parts{Peering(a, b), Policy(a, b, "5m"), DRCluster(a), DRCluster(b)}
}

// Metro is all that a hub holds for Metro-DR between two external clusters.
func Metro(a, b string) Parts {
	return Parts{MetroPeering(a, b), Policy(a, b, "0m"), DRCluster(a), DRCluster(b)}
}

// Submariner is that addon on a cluster that is connected.
func Submariner(cluster string) Thing {
	return Addon(cluster, "submariner", "True", Morning).
		Reports("SubmarinerConnectionDegraded", "False", "ConnectionsEstablished", "", Morning)
}

// Application is deployed on home, under Policy(home, peer).
func Application(name, home, peer string) Thing {
	return thing(ramen, "DRPlacementControl", name, Object{
		"drPolicyRef": Object{"name": "policy-" + home + "-" + peer}, "placementRef": Object{"name": name},
		"pvcSelector": Object{}, "preferredCluster": home,
	}).Set(groupsKey, groupEdits{home: nil, peer: nil}).
		Set("metadata.namespace", "apps").DeployedOn(home).Says("PeerReady", "True").At("Deployed", "Completed").
		Reports("Available", "True", "Deployed", "", Morning).Reports("Protected", "True", "Protected", "", Morning)
}

// Holds says that an application's group has these PVCs, and that their data is ready.
func (t Thing) Holds(volumes ...string) Thing {
	return t.Set("status.resourceConditions.resourceMeta.protectedpvcs", volumes).Group("DataReady", "True")
}

// Group sets one condition of an application's VolumeReplicationGroup.
func (t Thing) Group(conditionType, status string) Thing {
	for field, value := range (Object{
		"kind": "VolumeReplicationGroup", "generation": 1,
		"namespace": t.text("metadata", "namespace"), "name": t.text("metadata", "name"),
	}) {
		t.Set("status.resourceConditions.resourceMeta."+field, value)
	}
	group := Thing{"status": t["status"].(Object)["resourceConditions"]}
	group.Reports(conditionType, status, "Ready", "", Morning)
	return t
}

// Addon is a ManagedClusterAddOn with its Available condition.
func Addon(cluster, name, available string, since time.Time) Thing {
	return thing("addon.open-cluster-management.io/v1beta1", "ManagedClusterAddOn", name, Object{}).
		Set("metadata.namespace", cluster).Set("status.conditions", []Object{Condition("Available", available, since)})
}

// MCO is its ClusterServiceVersion.
func MCO(version string) Thing {
	return thing("operators.coreos.com/v1alpha1", "ClusterServiceVersion", "odf-multicluster-orchestrator.v"+version,
		Object{"version": version}).
		Set("metadata.namespace", "openshift-operators").Set("status.phase", "Succeeded")
}

// MCOKnows is MCO's own odf-client-info with these keys.
func MCOKnows(keys ...string) Thing {
	data := Object{}
	for _, key := range keys {
		data[key] = "{}"
	}
	return Thing{
		"apiVersion": "v1", "kind": "ConfigMap",
		"metadata": Object{"namespace": "openshift-operators", "name": "odf-client-info"}, "data": data,
	}
}
