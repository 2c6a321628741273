package facts

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

var (
	agentAddons = addonNamed(v1alpha1.ReportName, erase(decodeAddon))
	// workManagers serve ManagedClusterViews.
	workManagers = addonNamed("work-manager", erase(decodeAddon))
	submariners  = addonNamed("submariner", erase(decodeSubmariner))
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
type addon struct {
	available health
	// isDown is false while it has no status.
	isDown bool
}

type addonStatus struct {
	Status struct {
		Conditions conditions `json:"conditions"`
	} `json:"status"`
}

func decodeAddon(object []byte) (*addon, error) {
	raw, err := decode[addonStatus](object)
	available := raw.Status.Conditions.find("Available")
	return &addon{available.health(), available.stored().Fails()}, err
}

// submariner is what its addon says of the network between the sites. The condition is nil while it says nothing.
type submariner struct{ network *inventory.Condition }

// submarinerConditions has each condition with the status that means well, causes before their effects.
var submarinerConditions = [][2]string{
	{"SubmarinerGatewayNodesLabeled", "True"},
	{"SubmarinerAgentDegraded", "False"},
	{"SubmarinerConnectionDegraded", "False"},
	{"RouteAgentConnectionDegraded", "False"},
}

func decodeSubmariner(object []byte) (*submariner, error) {
	raw, err := decode[addonStatus](object)
	for _, wanted := range submarinerConditions {
		if condition := raw.Status.Conditions.find(wanted[0]); condition.Type != "" && condition.Status != wanted[1] {
			condition.Status = "False"
			return &submariner{condition.stored()}, err
		}
	}
	// Only this one is evidence of a connection, and only while the addon is there to keep it current.
	if raw.Status.Conditions.find("SubmarinerConnectionDegraded").Type == "" ||
		raw.Status.Conditions.find("Available").stored().Fails() {
		return &submariner{}, err
	}
	return &submariner{&inventory.Condition{Status: "True"}}, err
}
