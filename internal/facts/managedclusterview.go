package facts

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/odf"
)

// viewPrefix and the cluster's name make the name of MCO's view of its odf-info.
const viewPrefix = "odf-multicluster-mcv-"

var views = &Kind{
	Name: "ManagedClusterView", Group: "view.open-cluster-management.io", Versions: []string{"v1beta1"},
	Resource: "managedclusterviews", Namespaced: true, NamePrefix: viewPrefix, Essential: true,
	Gives: api.FactKindCluster, Decode: erase(decodeView),
}

// view is what the rules use of MCO's ManagedClusterView of odf-info.
type view struct {
	processing health
	// content is nil while the view has no result.
	content *content
	// isOriginal is true for the ConfigMap itself, from a dump of the cluster.
	isOriginal bool
}

type fieldManager struct {
	Manager string `json:"manager"`
}

type infoConfigMap struct {
	Metadata struct {
		Labels        map[string]string `json:"labels"`
		ManagedFields []fieldManager    `json:"managedFields"`
	} `json:"metadata"`
	Data map[string]string `json:"data"`
}

// content does not trust the agent's label alone: ocs-operator may have taken over after the agent was removed.
func (m *infoConfigMap) content(cluster string) *content {
	byAgent := m.Metadata.Labels[odf.ManagedByLabel] == odf.ManagedByAgent &&
		!slices.Contains(m.Metadata.ManagedFields, fieldManager{"ocs-operator"})
	return parseInfo(cluster, m.Data, byAgent)
}

func decodeView(object []byte) (*view, error) {
	raw, err := decode[struct {
		Metadata metadata `json:"metadata"`
		Status   struct {
			Conditions conditions     `json:"conditions"`
			Result     *infoConfigMap `json:"result"`
		} `json:"status"`
	}](object)
	if raw.Metadata.Name != viewPrefix+raw.Metadata.Namespace {
		return nil, ErrIrrelevant
	} else if err != nil {
		return nil, err
	}
	processing := raw.Status.Conditions.find("Processing")
	view := &view{processing: processing.health()}
	switch {
	case processing.Status == "False" && strings.HasSuffix(processing.Message, `"`+odf.ConfigMapName+`" not found`):
		// The view keeps its old result, but this failure is an answer.
		view.processing, view.content = health{ok: true}, &content{missing: true}
	case raw.Status.Result != nil:
		view.content = raw.Status.Result.content(string(raw.Metadata.Namespace))
	}
	return view, nil
}
