package inventory

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
)

// Protection is what the agent sees of the things that protect applications on its cluster.
type Protection struct {
	// Ramen, Velero and ObjectStore are each Available, Unavailable or Missing.
	Ramen             string `json:"ramen"`
	Velero            string `json:"velero"`
	HasKubeVirtPlugin bool   `json:"hasKubeVirtPlugin"`
	ObjectStore       string `json:"objectStore"`
	// Namespaces are sorted by name. One with no name sums up those that the report had no room for.
	Namespaces    []NamespaceVolumes `json:"namespaces"`
	VolSyncErrors []VolSyncError     `json:"volSyncErrors"`
}

// NamespaceVolumes counts the PVCs of one namespace.
type NamespaceVolumes struct {
	Name        string `json:"name"`
	Protected   int    `json:"protected"`
	Unprotected int    `json:"unprotected"`
	// Examples are the first few of those that nothing protects.
	Examples []string `json:"examples"`
}

// VolSyncError is about the copying of one PVC.
type VolSyncError struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Message   string `json:"message"`
}

// Protection is nil without an agent that reports it. It may be stale.
func (c *Cluster) Protection() *Protection {
	if c == nil || c.Agent == nil {
		return nil
	}
	return c.Agent.Protection
}

// LastProtection falls back on a report that has been lost, since what was wrong is not taken to have healed.
func (c *Cluster) LastProtection() *Protection {
	if c != nil && c.LostReport != nil {
		return c.LostReport.Protection
	}
	return c.Protection()
}

func (p *Protection) withoutNames() *Protection {
	if p == nil {
		return nil
	}
	bare := *p
	bare.Namespaces, bare.VolSyncErrors = nil, nil
	return &bare
}

// VolumesIn is not known of a platform's namespace, or of one that may be among those that the report had no room for.
func (p *Protection) VolumesIn(namespace string) (volumes NamespaceVolumes, isKnown bool) {
	at, found := slices.BinarySearchFunc(p.Namespaces, namespace, func(n NamespaceVolumes, name string) int {
		return strings.Compare(n.Name, name)
	})
	if found {
		return p.Namespaces[at], true
	}
	return volumes, !v1alpha1.IsPlatformNamespace(namespace) && (len(p.Namespaces) == 0 || p.Namespaces[0].Name != "")
}
