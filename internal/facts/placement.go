package facts

import (
	"cmp"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

var placements = &Kind{
	Name: inventory.KindPlacement, Group: "cluster.open-cluster-management.io", Versions: []string{"v1beta1"},
	Resource: "placements", Namespaced: true,
	Gives: api.FactKindApplication, Decode: erase(decodePlacement),
}

// placementOwner owns no facts. It stands for the applications that refer to a Placement.
const placementOwner api.FactKind = inventory.KindPlacement

type placement struct{ isDeleting bool }

func decodePlacement(object []byte) (*placement, error) {
	raw, err := decode[struct {
		Metadata deletable `json:"metadata"`
	}](object)
	return &placement{raw.Metadata.DeletedAt.stored() != nil}, err
}

// IsPlacement is true of an owner that stands for the applications whose PlacementOf it is.
func (o Owner) IsPlacement() bool { return o.Kind == placementOwner }

func PlacementOf(app *inventory.Application) Owner {
	return Owner{placementOwner, app.Namespace, cmp.Or(app.Workload, &inventory.Workload{}).Placement}
}

// placementState cannot call one missing that names no kind, since Ramen then looks for a PlacementRule first.
func (r Resolver) placementState(app *inventory.Application) string {
	kind := app.Workload.PlacementKind
	switch found := get[placement](r.Objects, placements, app.Namespace, app.Workload.Placement); {
	case kind != "" && kind != placements.Name || r.Unlisted[placements.ID()] != nil:
		return ""
	case found != nil && found.isDeleting:
		return inventory.PlacementDeleting
	case found != nil:
		return inventory.PlacementPresent
	case kind != "" && r.Objects.HasAll(placements):
		return inventory.PlacementMissing
	}
	return ""
}
