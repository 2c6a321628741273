package validate

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

type field struct{ name, value string }

// immutableFields gives what the CRDs refuse to have edited. A field that an earlier release did not store is left out.
func immutableFields(fact inventory.Fact) []field {
	switch f := fact.(type) {
	case *inventory.MirrorPeer:
		items := make([]string, len(f.Peers))
		for i, peer := range f.Peers {
			items[i] = peer.Cluster + "/" + peer.Name
		}
		return []field{{"type", f.Type}, {"items", strings.Join(slices.Sorted(slices.Values(items)), ", ")}}
	case *inventory.DRPolicy:
		fields := []field{{"drClusters", strings.Join(f.Clusters, ", ")}, {"schedulingInterval", f.Interval}}
		if f.Selectors == nil {
			return fields
		}
		return append(fields, field{"replicationClassSelector", f.Selectors.Replication},
			field{"volumeSnapshotClassSelector", f.Selectors.VolumeSnapshot})
	case *inventory.Application:
		fields := []field{{"drPolicyRef", f.Policy}}
		if f.Workload == nil {
			return fields
		}
		return append(fields, field{"placementRef", f.Workload.Placement}, field{"pvcSelector", f.Workload.PVCSelector},
			field{"placementRef.kind", f.Workload.PlacementKind},
			field{"placementRef.namespace", f.Workload.PlacementNamespace})
	case *inventory.DRCluster:
		if f.Spec != nil {
			return []field{{"s3ProfileName", f.Spec.S3Profile}, {"region", f.Spec.Region}}
		}
	}
	return nil
}

// keptIfOmitted are the fields that a manifest need not repeat.
var keptIfOmitted = []string{"placementRef.kind", "placementRef.namespace", "region"}

func immutableEdits(applied, manifest inventory.Fact) (messages []phrase.Phrase) {
	old, wanted := immutableFields(applied), immutableFields(manifest)
	for i := range min(len(old), len(wanted)) {
		if old[i] != wanted[i] && (wanted[i].value != "" || !slices.Contains(keptIfOmitted, old[i].name)) {
			messages = append(messages, phrase.Say("spec.%s cannot be edited: it is %s, and the manifest has %s.",
				phrase.Value("field", old[i].name), phrase.Quoted("expected", old[i].value), phrase.Quoted("actual",
					wanted[i].value)))
		}
	}
	return messages
}

// merge gives the object as it would be after the manifest is applied: the applied one itself if nothing changes.
func merge(applied, manifest inventory.Fact) inventory.Fact {
	var merged inventory.Fact
	switch applied := applied.(type) {
	case nil:
		return manifest
	case *inventory.MirrorPeer:
		peering := *applied
		if wanted := manifest.(*inventory.MirrorPeer).Peers; !sameItems(applied.Peers, wanted) {
			peering.Peers = wanted
		}
		merged = &peering
	case *inventory.Application:
		merged = mergeApplication(*applied, manifest.(*inventory.Application))
	case *inventory.DRCluster:
		record := *applied
		record.Fence = cmp.Or(manifest.(*inventory.DRCluster).Fence, record.Fence)
		if cidrs := manifest.(*inventory.DRCluster).Spec.CIDRs; cidrs != nil && record.Spec != nil {
			record.Spec = &inventory.DRClusterSpec{
				CIDRs: cidrs, S3Profile: record.Spec.S3Profile, Region: record.Spec.Region,
			}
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

func sameItems(a, b []inventory.PeerRef) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(ref inventory.PeerRef) bool {
		return !slices.Contains(b, ref)
	})
}

// mergeApplication keeps an action that the manifest leaves out, as kubectl apply does with one that a patch has set.
func mergeApplication(app inventory.Application, manifest *inventory.Application) *inventory.Application {
	app.Action = cmp.Or(manifest.Action, app.Action)
	app.PreferredCluster = cmp.Or(manifest.PreferredCluster, app.PreferredCluster)
	app.FailoverCluster = cmp.Or(manifest.FailoverCluster, app.FailoverCluster)
	app.DryRun = app.DryRun && manifest.Action == "" || manifest.DryRun
	if manifest.CapturesObjects() && !app.CapturesObjects() {
		app.Capture = manifest.Capture
	}
	// Only Ramen knows where ACM deploys an application that is not discovered.
	if app.Workload != nil && (app.Workload.Discovered || manifest.Workload.Discovered) {
		app.Workload = manifest.Workload
	}
	return &app
}
