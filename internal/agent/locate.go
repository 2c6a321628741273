package agent

import (
	"slices"

	"github.com/odf-topology/odf-topology/internal/agent/spoke"
)

const usualNamespace = "openshift-storage"

// location is the outcome of the search for odf-info.
type location struct {
	// info is nil if the cluster has none.
	info *spoke.ConfigMap
	// isLeftover marks the agent's own ConfigMap on a cluster without ODF. It is to be deleted, and proves nothing.
	isLeftover bool
	// rejected names the ConfigMaps that were seen when none was chosen.
	rejected  []string
	ambiguous bool
}

// reported is the ConfigMap that the hub may be told of, or nil.
func (l location) reported() *spoke.ConfigMap {
	if l.isLeftover {
		return nil
	}
	return l.info
}

// locate picks ODF's odf-info. Anyone with a namespace can make a ConfigMap of that name, with any label and field
// manager. So one counts only where ODF is, or where an administrator's claim or setting points.
func locate(s *spoke.Snapshot, settings Settings) location {
	candidates := slices.DeleteFunc(slices.Clone(s.Infos), func(c spoke.ConfigMap) bool {
		return !settings.allows(c.Namespace)
	})
	home, hasNoOperator := homeNamespace(s), installedOperator(s).Namespace == ""
	foreignClaim, isListed := s.Claim != nil && !isOurs(s.Claim.Shared), len(settings.Namespaces) > 0
	claimed := func(c spoke.ConfigMap) bool { return s.Claim != nil && s.Claim.Value == c.Path() }

	for _, fits := range []func(spoke.ConfigMap) bool{
		func(c spoke.ConfigMap) bool { return foreignClaim && claimed(c) },
		func(c spoke.ConfigMap) bool { return c.Namespace == home },
		func(c spoke.ConfigMap) bool { return isOurs(c.Shared) && claimed(c) },
		func(c spoke.ConfigMap) bool {
			return hasNoOperator && (isListed || home != "") && c.Namespace == usualNamespace
		},
		func(c spoke.ConfigMap) bool {
			return hasNoOperator && isListed && slices.Contains(c.Writers, operatorManager)
		},
		func(c spoke.ConfigMap) bool { return home == "" && isListed && claimed(c) },
	} {
		if i := slices.IndexFunc(candidates, fits); i >= 0 {
			return location{info: &candidates[i], isLeftover: home == "" && !foreignClaim && !isListed}
		}
	}
	byName := home == "" && !foreignClaim && isListed
	if byName && len(candidates) == 1 {
		return location{info: &candidates[0]}
	}
	found := location{ambiguous: byName && len(candidates) > 1}
	for _, candidate := range candidates {
		found.rejected = append(found.rejected, candidate.Path())
	}
	return found
}

// homeNamespace is where ocs-operator keeps odf-info, or would. It is empty on a cluster without ODF.
func homeNamespace(s *spoke.Snapshot) string {
	home := installedOperator(s).Namespace
	if home != "" {
		return home
	}
	for _, cluster := range s.StorageClusters {
		// Only the operator's own namespace can hold an active internal StorageCluster.
		if cluster.Listed() && !cluster.External {
			return cluster.Namespace
		}
		if cluster.Listed() && home == "" {
			home = cluster.Namespace
		}
	}
	return home
}

func (s Settings) allows(namespace string) bool {
	return len(s.Namespaces) == 0 || slices.Contains(s.Namespaces, namespace)
}
