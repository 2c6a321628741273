package facts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/validate"
)

var schedulingInterval = regexp.MustCompile(`^(\d+[mhd])?$`)

// specFields are those of any release. An API server may drop a misspelt one in silence.
var specFields = map[api.FactKind]string{
	api.FactKindMirrorPeer: "items manageS3 mirroringMode overlappingCIDR schedulingIntervals type",
	api.FactKindDRPolicy: "drClusters networkMappingRef replicationClassSelector schedulingInterval " +
		"volumeGroupSnapshotClassSelector volumeSnapshotClassSelector",
	api.FactKindDRCluster: "cidrs clusterFence region s3ProfileName",
	api.FactKindApplication: "action drPolicyRef dryRun failoverCluster kubeObjectProtection placementRef " +
		"preferredCluster protectedNamespaces pvcSelector retainNamespaceSCCAcrossPeers volSyncSpec",
}

// Decode gives the manifest as the rules take it. The namespace is for a DRPlacementControl that names none.
func (m RawManifest) Decode(namespace string) validate.Manifest {
	kind := manifestKind(m)
	m.Metadata.Namespace = cmp.Or(m.Metadata.Namespace, namespace)
	if !kind.Namespaced {
		m.Metadata.Namespace = ""
	}
	manifest := validate.Manifest{
		Kind: kind.Name, Namespace: Clean(m.Metadata.Namespace), Name: Clean(m.Metadata.Name),
	}
	object, _ := json.Marshal(m) // It was read from JSON.
	decoded, err := kind.Decode(object)
	if err != nil {
		manifest.Faults = []string{Clean(ExplainType(err).Error()) + "."}
		return manifest
	}
	var spec map[string]json.RawMessage
	_ = json.Unmarshal(m.Spec, &spec) // The decoder has found it to be an object, or absent.
	manifest.ManagesS3 = string(spec["manageS3"]) == "true"
	manifest.Faults = append(m.metadataFaults(kind), specFaults(decoded, spec)...)
	if manifest.Faults == nil {
		manifest.Fact = decoded.(inventory.Fact)
	}
	return manifest
}

func (m RawManifest) metadataFaults(kind *Kind) (faults []string) {
	if wanted := kind.Group + "/" + kind.Versions[0]; m.APIVersion != wanted {
		faults = append(faults, fmt.Sprintf("apiVersion must be %s, not %.100q.", wanted, m.APIVersion))
	}
	if len(validation.IsDNS1123Subdomain(m.Metadata.Name)) > 0 {
		faults = append(faults, "metadata.name must be a name of small letters, digits, hyphens and dots.")
	}
	if kind.Namespaced && len(validation.IsDNS1123Label(m.Metadata.Namespace)) > 0 {
		faults = append(faults, "It needs a valid namespace: in metadata.namespace, or given for all the manifests.")
	}
	return faults
}

// specFaults holds what the rules read to the CRDs' schemas. The API server checks the other fields.
func specFaults(decoded any, spec map[string]json.RawMessage) (faults []string) {
	require := func(holds bool, format string, args ...any) {
		if !holds {
			faults = append(faults, fmt.Sprintf(format, args...))
		}
	}
	switch fact := decoded.(type) {
	case *inventory.MirrorPeer:
		require(fact.Type == "async" || fact.Type == "sync", "spec.type must be async or sync, not %.60q.", fact.Type)
		require(len(fact.Peers) == 2 && len(fact.Mentions()) == 2, "spec.items must name two different clusters.")
		require(!slices.ContainsFunc(fact.Peers, func(ref inventory.PeerRef) bool { return ref.Name == "" }),
			"Each of spec.items needs storageClusterRef.name.")
	case *inventory.DRPolicy:
		require(len(fact.Clusters) == 2 && len(fact.Mentions()) == 2,
			"spec.drClusters must name two different clusters.")
		require(spec["schedulingInterval"] != nil, "spec.schedulingInterval is missing. A Metro policy has 0m.")
		require(schedulingInterval.MatchString(fact.Interval),
			"spec.schedulingInterval must be minutes, hours or days, such as 5m, 1h or 1d, not %.60q.", fact.Interval)
	case *inventory.DRCluster:
		require(fact.Spec.S3Profile != "", "spec.s3ProfileName is missing.")
		require(slices.Contains([]string{"", "Unfenced", "Fenced", "ManuallyFenced", "ManuallyUnfenced"}, fact.Fence),
			"spec.clusterFence must be Fenced, Unfenced, ManuallyFenced or ManuallyUnfenced, not %.60q.", fact.Fence)
	case *inventory.Application:
		require(fact.Policy != "", "spec.drPolicyRef.name is missing.")
		require(slices.Contains([]string{"", "Failover", "Relocate"}, fact.Action),
			"spec.action must be Failover or Relocate, not %.60q.", fact.Action)
		require(fact.Workload.Placement != "", "spec.placementRef.name is missing.")
		require(spec["pvcSelector"] != nil, "spec.pvcSelector is missing. {} selects all.")
		require(slices.Contains([]string{"", "Placement", "PlacementRule"}, fact.Workload.PlacementKind),
			"spec.placementRef.kind must be Placement or PlacementRule, not %.60q.", fact.Workload.PlacementKind)
	}
	return append(faults, fieldFaults("spec", spec, specFields[decoded.(inventory.Fact).Kind()])...)
}

const (
	referenceFields = "apiVersion fieldPath kind name namespace resourceVersion uid"
	selectorFields  = "matchExpressions matchLabels"
)

// innerFields are those of the mappings within a spec.
var innerFields = map[string]string{
	"drPolicyRef": referenceFields, "placementRef": referenceFields, "recipeRef": "name namespace",
	"kubeObjectProtection": "captureInterval kubeObjectSelector recipeParameters recipeRef",
	"pvcSelector":          selectorFields, "kubeObjectSelector": selectorFields,
	"replicationClassSelector":    selectorFields,
	"volumeSnapshotClassSelector": selectorFields, "volumeGroupSnapshotClassSelector": selectorFields,
}

func fieldFaults(path string, fields map[string]json.RawMessage, known string) (faults []string) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var inner map[string]json.RawMessage
		var selector metav1.LabelSelector
		if !slices.Contains(strings.Fields(known), name) {
			faults = append(faults, fmt.Sprintf("%s has no field %.60q. It has: %s.", path, name, known))
		} else if innerFields[name] != "" && json.Unmarshal(fields[name], &inner) == nil {
			faults = append(faults, fieldFaults(path+"."+name, inner, innerFields[name])...)
		}
		if innerFields[name] == selectorFields && json.Unmarshal(fields[name], &selector) == nil {
			if _, err := metav1.LabelSelectorAsSelector(&selector); err != nil {
				faults = append(faults, fmt.Sprintf("%s.%s is not valid: %.200v.", path, name, err))
			}
		}
	}
	return faults
}
