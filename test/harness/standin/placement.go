package standin

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	clusterv1 "open-cluster-management.io/api/cluster/v1"
	clusterv1beta1 "open-cluster-management.io/api/cluster/v1beta1"
)

// place gives an addon to each cluster that its Placements select, and takes it from every other.
func (h *hub) place(ctx context.Context, manager addonv1beta1.ClusterManagementAddOn) error {
	if manager.Spec.InstallStrategy.Type != addonv1beta1.AddonInstallStrategyPlacements {
		return nil
	}
	var placements []clusterv1beta1.Placement
	for _, named := range manager.Spec.InstallStrategy.Placements {
		placement, found := h.placements.Get(named.Namespace, named.Name)
		if !found {
			return nil
		}
		placements = append(placements, placement)
	}
	for _, cluster := range h.clusters.List() {
		wanted := slices.ContainsFunc(placements, func(p clusterv1beta1.Placement) bool {
			return selects(p.Spec, cluster)
		})
		var err error
		addons := h.client.AddonV1beta1().ManagedClusterAddOns(cluster.Name)
		switch _, exists := h.addons.Get(cluster.Name, manager.Name); {
		case wanted && !exists:
			_, err = addons.Create(ctx, &addon{ObjectMeta: metav1.ObjectMeta{Name: manager.Name}},
				metav1.CreateOptions{})
		case exists && !wanted:
			err = addons.Delete(ctx, manager.Name, metav1.DeleteOptions{})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// selects knows label selectors, and the taint of a cluster that does not answer. Every cluster is in every set.
func selects(placement clusterv1beta1.PlacementSpec, cluster clusterv1.ManagedCluster) bool {
	tolerated := slices.ContainsFunc(placement.Tolerations, func(t clusterv1beta1.Toleration) bool {
		return t.Key == clusterv1.ManagedClusterTaintUnreachable && t.TolerationSeconds == nil
	})
	matched := slices.ContainsFunc(placement.Predicates, func(p clusterv1beta1.ClusterPredicate) bool {
		selector, err := metav1.LabelSelectorAsSelector(&p.RequiredClusterSelector.LabelSelector)
		return err == nil && selector.Matches(labels.Set(cluster.Labels))
	})
	return (matched || len(placement.Predicates) == 0) && (tolerated || !isDown(cluster))
}
