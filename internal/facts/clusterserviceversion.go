package facts

import (
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

const (
	// copiedCSVLabel marks the copies that OLM makes of a CSV in every namespace.
	copiedCSVLabel = "olm.copiedFrom"
	mcoCSVPrefix   = "odf-multicluster-orchestrator"
)

var operators = &Kind{
	Name: "ClusterServiceVersion", Group: "operators.coreos.com", Versions: []string{"v1alpha1"},
	Resource: "clusterserviceversions", Namespaced: true, LabelSelector: "!" + copiedCSVLabel,
	Gives: api.FactKindMCO, Decode: erase(decodeOperator),
}

// operator is MCO's ClusterServiceVersion.
type operator struct {
	namespace, version string
	succeeded          bool
}

// decodeOperator reduces a ClusterServiceVersion, if it is MCO's own.
func decodeOperator(object []byte) (*operator, error) {
	raw, err := decode[struct {
		Metadata struct {
			metadata
			Labels map[string]string `json:"labels"`
		} `json:"metadata"`
		Spec struct {
			Version text `json:"version"`
		} `json:"spec"`
		Status struct {
			Phase string `json:"phase"`
		} `json:"status"`
	}](object)
	if _, copied := raw.Metadata.Labels[copiedCSVLabel]; copied ||
		!strings.HasPrefix(string(raw.Metadata.Name), mcoCSVPrefix) {
		return nil, ErrIrrelevant
	} else if err != nil {
		return nil, err
	}
	return &operator{string(raw.Metadata.Namespace), string(raw.Spec.Version), raw.Status.Phase == "Succeeded"}, nil
}
