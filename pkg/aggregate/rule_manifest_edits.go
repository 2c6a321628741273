package aggregate

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// immutableFields gives what the CRDs refuse to have edited. A field that an earlier release did not store is left out.
func immutableFields(fact Fact) []trait {
	switch f := fact.(type) {
	case *MirrorPeer:
		items := make([]string, len(f.Peers))
		for i, peer := range f.Peers {
			items[i] = peer.Cluster + "/" + peer.Name
		}
		return []trait{{"type", f.Type}, {"items", strings.Join(slices.Sorted(slices.Values(items)), ", ")}}
	case *DRPolicy:
		fields := []trait{{"drClusters", strings.Join(f.Clusters, ", ")}, {"schedulingInterval", f.Interval}}
		if f.Selectors == nil {
			return fields
		}
		return append(fields, trait{"replicationClassSelector", f.Selectors.Replication},
			trait{"volumeSnapshotClassSelector", f.Selectors.VolumeSnapshot})
	case *Application:
		fields := []trait{{"drPolicyRef", f.Policy}}
		if f.Workload == nil {
			return fields
		}
		return append(fields, trait{"placementRef", f.Workload.Placement}, trait{"pvcSelector", f.Workload.PVCSelector},
			trait{"placementRef.kind", f.Workload.PlacementKind},
			trait{"placementRef.namespace", f.Workload.PlacementNamespace})
	case *DRCluster:
		if f.Spec != nil {
			return []trait{{"s3ProfileName", f.Spec.S3Profile}, {"region", f.Spec.Region}}
		}
	}
	return nil
}

// keptIfOmitted are the fields that a manifest need not repeat.
var keptIfOmitted = []string{"placementRef.kind", "placementRef.namespace", "region"}

func immutableEdits(applied, manifest Fact) (messages []phrase) {
	old, wanted := immutableFields(applied), immutableFields(manifest)
	for i := range min(len(old), len(wanted)) {
		if old[i] != wanted[i] && (wanted[i].value != "" || !slices.Contains(keptIfOmitted, old[i].name)) {
			messages = append(messages, say("spec.%s cannot be edited: it is %s, and the manifest has %s.",
				value("field", old[i].name), quoted("expected", old[i].value), quoted("actual", wanted[i].value)))
		}
	}
	return messages
}

// merge gives the object as it would be after the manifest is applied: the applied one itself if nothing changes.
func merge(applied, manifest Fact) Fact {
	var merged Fact
	switch applied := applied.(type) {
	case nil:
		return manifest
	case *MirrorPeer:
		peering := *applied
		if wanted := manifest.(*MirrorPeer).Peers; !sameItems(applied.Peers, wanted) {
			peering.Peers = wanted
		}
		merged = &peering
	case *Application:
		merged = mergeApplication(*applied, manifest.(*Application))
	case *DRCluster:
		record := *applied
		record.Fence = cmp.Or(manifest.(*DRCluster).Fence, record.Fence)
		if cidrs := manifest.(*DRCluster).Spec.CIDRs; cidrs != nil && record.Spec != nil {
			record.Spec = &DRClusterSpec{CIDRs: cidrs, S3Profile: record.Spec.S3Profile, Region: record.Spec.Region}
		}
		merged = &record
	default:
		// The rules read nothing of a policy that can be edited.
		return applied
	}
	if reflect.DeepEqual(applied, merged) {
		return applied
	}
	return merged
}

func sameItems(a, b []PeerRef) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(ref PeerRef) bool { return !slices.Contains(b, ref) })
}

// mergeApplication keeps an action that the manifest leaves out, as kubectl apply does with one that a patch has set.
func mergeApplication(app Application, manifest *Application) *Application {
	app.Action = cmp.Or(manifest.Action, app.Action)
	app.PreferredCluster = cmp.Or(manifest.PreferredCluster, app.PreferredCluster)
	app.FailoverCluster = cmp.Or(manifest.FailoverCluster, app.FailoverCluster)
	// Only Ramen knows where ACM deploys an application that is not discovered.
	if app.Workload != nil && (app.Workload.Discovered || manifest.Workload.Discovered) {
		app.Workload = manifest.Workload
	}
	return &app
}
