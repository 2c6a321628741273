package observe

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/internal/odfinfo"
)

// How MCO names and labels its view of a cluster's odf-info.
const (
	ViewPrefix   = "odf-multicluster-mcv-"
	ViewSelector = "multicluster.odf.openshift.io/created-by=odf-multicluster-managedcluster-controller"
)

// View is what the rules use of MCO's ManagedClusterView of odf-info.
type View struct {
	Cluster    string
	processing health
	// content is nil while the view has not spoken.
	content *content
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
	byAgent := m.Metadata.Labels[odfinfo.ManagedByLabel] == odfinfo.ManagedByAgent &&
		!slices.Contains(m.Metadata.ManagedFields, fieldManager{"ocs-operator"})
	return parseInfo(cluster, m.Data, byAgent)
}

// DecodeView reduces a ManagedClusterView.
func DecodeView(object []byte) (*View, error) {
	raw, err := decode[struct {
		Metadata metadata `json:"metadata"`
		Status   struct {
			Conditions conditions     `json:"conditions"`
			Result     *infoConfigMap `json:"result"`
		} `json:"status"`
	}](object)
	if raw.Metadata.Name != ViewPrefix+raw.Metadata.Namespace {
		return nil, ErrIrrelevant
	} else if err != nil {
		return nil, err
	}
	processing := raw.Status.Conditions.find("Processing")
	view := &View{Cluster: string(raw.Metadata.Namespace), processing: processing.health()}
	switch {
	case processing.Status == "False" && strings.HasSuffix(processing.Message, `"`+odfinfo.ConfigMapName+`" not found`):
		// The view keeps its old result, but this failure is an answer.
		view.processing, view.content = health{ok: true}, &content{missing: true}
	case raw.Status.Result != nil:
		view.content = raw.Status.Result.content(view.Cluster)
	}
	return view, nil
}
