package dump

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/odf-topology/odf-topology/internal/facts"
)

var (
	// gatherLayout finds the folder above namespaces/, and core/, which only oc writes.
	gatherLayout = regexp.MustCompile(
		`([^/]+)/namespaces/[^/]+/(?:(core/)?configmaps|ramendr[^/]+/volumereplicationgroups)(?:\.\w+|/[^/]+)$`)
	// toolFolder matches the names that the gathering tools make up.
	toolFolder = regexp.MustCompile(`must-gather|sha256|^(?:gather|inspect|ceph|noobaa)$`)
)

// splitSource takes NAME=PATH apart, unless the whole is a path.
func splitSource(source string) (cluster, location string, err error) {
	cluster, location, named := strings.Cut(source, "=")
	if _, err := os.Lstat(source); err == nil || !named || strings.ContainsAny(cluster, `/\`) {
		return "", source, nil
	}
	if len(validation.IsDNS1123Subdomain(cluster)) > 0 {
		return "", "", fmt.Errorf("there is no path %q, and %q cannot be the name of a cluster, which is in lower case",
			source, cluster)
	}
	return cluster, location, nil
}

// addSpokes gives each odf-info to its cluster.
func (r *reader) addSpokes(set *facts.Set, spokes []keptObject) {
	newest := map[string]keptObject{}
	for _, spoke := range spokes {
		cluster := spoke.at.clusterIn(set)
		if cluster == "" {
			r.Warn(spoke.at.name +
				": this odf-info is left out, because nothing names its cluster: give it as --from NAME=PATH")
		} else if before, seen := newest[cluster]; !seen || spoke.version >= before.version {
			newest[cluster] = spoke
		}
	}
	for _, cluster := range slices.Sorted(maps.Keys(newest)) {
		spoke := newest[cluster]
		if set.Has(facts.ManagedClusters) && set.Get(facts.ManagedClusters, "", cluster) == nil {
			r.Warn(
				fmt.Sprintf("%s: there is no ManagedCluster %q; if the hub has another name for it, give "+
					"--from NAME=PATH", spoke.at.name, cluster))
		}
		set.AddSpokeInfo(cluster, spoke.decoded)
		r.result.Objects["ConfigMap"]++
	}
}

// addGroups gives each VolumeReplicationGroup to its application. Of two copies from one cluster the newer counts.
func (r *reader) addGroups(set *facts.Set, groups []keptObject) {
	slices.SortStableFunc(groups, func(a, b keptObject) int { return cmp.Compare(a.version, b.version) })
	for _, group := range groups {
		if cluster := group.at.clusterIn(set); cluster == "" {
			r.Warn(group.at.name + ": this VolumeReplicationGroup is left out, because nothing names its cluster: " +
				"give it as --from NAME=PATH")
		} else if set.AddSpokeGroup(cluster, group.decoded) {
			r.result.Objects[facts.SpokeGroups.Name]++
		}
	}
}

// clusterIn names the cluster that a file was gathered from, or is empty.
func (p place) clusterIn(set *facts.Set) string {
	if p.cluster != "" {
		return p.cluster
	}
	var gathered string
	if layout := gatherLayout.FindStringSubmatch(p.path()); layout != nil {
		folder, byOC := layout[1], layout[2] != ""
		if len(validation.IsDNS1123Label(folder)) == 0 && !toolFolder.MatchString(folder) {
			gathered = folder
		}
		// kubectl-gather and ramenctl name the folder after the cluster. With oc, the user chose the name.
		if set.Names(folder) || gathered != "" && !byOC {
			return folder
		}
	}
	folders := strings.Split(path.Dir(path.Join(path.Base(p.root), p.within)), "/")
	if i := slices.Index(folders, "namespaces"); i >= 0 {
		folders = folders[:i] // On a hub, namespaces are named after other clusters.
	}
	for _, folder := range slices.Backward(folders) {
		if set.Names(folder) {
			return folder
		}
	}
	if set.Has(facts.ManagedClusters) {
		return ""
	}
	return gathered
}
