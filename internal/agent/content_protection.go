package agent

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/agent/spoke"
)

// maxExampleBytes bounds the names of PVCs in a report.
const maxExampleBytes = 32 << 10

func reportProtection(s *spoke.Snapshot) *v1alpha1.Protection {
	p := s.Protection
	if p == nil {
		return nil
	}
	velero := installed(p.Velero, "openshift-adp", "velero")
	reported := &v1alpha1.Protection{
		Ramen: stateOf(installed(p.Ramen, "openshift-dr-system", "ramen-system")), Velero: stateOf(velero),
		KubeVirtPlugin: velero != nil && velero.HasKubeVirtPlugin, ObjectStore: v1alpha1.ServiceMissing,
		Namespaces: countClaims(p),
	}
	for _, store := range p.ObjectStores {
		if slices.ContainsFunc(s.StorageClusters, func(c spoke.StorageCluster) bool {
			return c.Namespace == store.Namespace
		}) {
			reported.ObjectStore = stateOf(&spoke.Deployment{IsAvailable: store.IsReady})
		}
	}
	failures := slices.Concat(p.SourceErrors, p.DestinationErrors)
	for _, failure := range failures[:min(len(failures), v1alpha1.MaxVolSyncErrors)] {
		reported.VolSyncErrors = append(reported.VolSyncErrors, v1alpha1.VolSyncError(failure))
	}
	return reported
}

// installed looks only where Ramen's releases put or expect a Deployment, since anyone can make one of that name.
func installed(all []spoke.Deployment, namespaces ...string) *spoke.Deployment {
	for _, namespace := range namespaces {
		if at := slices.IndexFunc(all, func(d spoke.Deployment) bool { return d.Namespace == namespace }); at >= 0 {
			return &all[at]
		}
	}
	return nil
}

func stateOf(d *spoke.Deployment) string {
	switch {
	case d == nil:
		return v1alpha1.ServiceMissing
	case d.IsAvailable:
		return v1alpha1.ServiceAvailable
	}
	return v1alpha1.ServiceUnavailable
}

// countClaims puts the namespaces with protected PVCs first in line for the report's room, since verdicts rest on them.
func countClaims(p *spoke.Protection) (counts []v1alpha1.NamespaceVolumes) {
	isProtected := map[spoke.PVC]bool{}
	for _, claim := range slices.Concat(p.Groups...) {
		isProtected[claim] = true
	}
	for _, claim := range p.Claims {
		if len(counts) == 0 || counts[len(counts)-1].Name != claim.Namespace {
			counts = append(counts, v1alpha1.NamespaceVolumes{Name: claim.Namespace})
		}
		n := &counts[len(counts)-1]
		if isProtected[claim] {
			n.Protected++
		} else if n.Unprotected++; len(n.Examples) < v1alpha1.MaxExamples {
			n.Examples = append(n.Examples, claim.Name)
		}
	}
	slices.SortStableFunc(counts, func(a, b v1alpha1.NamespaceVolumes) int {
		return compareBools(a.Protected == 0, b.Protected == 0)
	})
	var rest v1alpha1.NamespaceVolumes
	room := maxExampleBytes
	for i := range counts {
		if room -= len(strings.Join(counts[i].Examples, "")); room < 0 {
			counts[i].Examples = nil
		}
		if i >= v1alpha1.MaxNamespaces {
			rest.Protected, rest.Unprotected = rest.Protected+counts[i].Protected,
				rest.Unprotected+counts[i].Unprotected
		}
	}
	if len(counts) > v1alpha1.MaxNamespaces {
		counts = append(counts[:v1alpha1.MaxNamespaces], rest)
	}
	slices.SortFunc(counts, func(a, b v1alpha1.NamespaceVolumes) int { return strings.Compare(a.Name, b.Name) })
	return counts
}
