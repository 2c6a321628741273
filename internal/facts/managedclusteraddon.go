package facts

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
)

var (
	agentAddons = addonNamed(v1alpha1.ReportName, erase(decodeAddon))
	// workManagers serve ManagedClusterViews.
	workManagers = addonNamed("work-manager", erase(decodeAddon))
)

func addonNamed(name string, decode Decoder) *Kind {
	return &Kind{
		Name: "ManagedClusterAddOn", Group: "addon.open-cluster-management.io",
		Versions: []string{"v1beta1", "v1alpha1"},
		Resource: "managedclusteraddons", Namespaced: true, ObjectName: name,
		Gives: api.FactKindCluster, Decode: decode,
	}
}

// addon is the health of a ManagedClusterAddOn.
type addon struct{ available health }

func decodeAddon(object []byte) (*addon, error) {
	raw, err := decode[struct {
		Status struct {
			Conditions conditions `json:"conditions"`
		} `json:"status"`
	}](object)
	return &addon{raw.Status.Conditions.find("Available").health()}, err
}
