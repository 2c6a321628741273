package story

import (
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/internal/observe"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

// Parts is several parts as one.
type Parts []Part

// Objects implements Part.
func (parts Parts) Objects() []Object {
	var objects []Object
	for _, part := range parts {
		objects = append(objects, part.Objects()...)
	}
	return objects
}

func encode(object Object) []byte {
	encoded, err := json.Marshal(object)
	if err != nil {
		panic(err)
	}
	return encoded
}

// Manifests renders the parts for an API server.
func Manifests(parts ...Part) string {
	var documents []string
	for _, object := range Parts(parts).Objects() {
		documents = append(documents, "# A comment first, so that the documents are read as YAML.\n"+string(encode(object)))
	}
	return strings.Join(documents, "\n---\n")
}

// Fleet is what a collector with an empty database would make of the parts.
func Fleet(parts ...Part) *aggregate.Fleet { return Then(aggregate.NewFleet(), nil, parts...) }

// Then is what a collector that has stored one fleet would make, at a time, of a hub that now holds the parts.
func Then(stored *aggregate.Fleet, now *time.Time, parts ...Part) *aggregate.Fleet {
	h := hub{clusters: map[string]*observe.Objects{}}
	for _, object := range Parts(parts).Objects() {
		if err := h.add(object); err != nil && !errors.Is(err, observe.ErrIrrelevant) {
			panic(err)
		}
	}
	before := map[string][]aggregate.Fact{}
	for _, fact := range stored.Facts() {
		switch fact.(type) {
		case *aggregate.Cluster, *aggregate.Provider, *aggregate.Client:
			before[fact.Mentions()[0]] = append(before[fact.Mentions()[0]], fact)
		}
	}
	for name, objects := range h.clusters {
		h.facts = append(h.facts, objects.Resolve(before[name], now)...)
	}
	return aggregate.NewFleet(append(h.facts, observe.ResolveMCO("", h.operators, h.clientInfos)...)...)
}

type hub struct {
	clusters    map[string]*observe.Objects
	operators   []*observe.Operator
	clientInfos []*observe.ClientInfo
	facts       []aggregate.Fact
}

func (h *hub) of(cluster any) *observe.Objects {
	name := cluster.(string)
	if h.clusters[name] == nil {
		h.clusters[name] = &observe.Objects{}
	}
	return h.clusters[name]
}

func collect[T any](list *[]T, decode func([]byte) (T, error), object []byte) error {
	value, err := decode(object)
	if err == nil {
		*list = append(*list, value)
	}
	return err
}

func (h *hub) add(object Object) (err error) {
	raw, metadata := encode(object), object["metadata"].(Object)
	switch kind := object["kind"]; {
	case kind == "ManagedCluster":
		h.of(metadata["name"]).Cluster, err = observe.DecodeManagedCluster(raw)
	case kind == "StorageReport":
		h.of(metadata["namespace"]).Report, err = observe.DecodeReport(raw)
	case kind == "ManagedClusterView":
		h.of(metadata["namespace"]).View, err = observe.DecodeView(raw)
	case kind == "ManagedClusterAddOn" && metadata["name"] == observe.WorkManager:
		h.of(metadata["namespace"]).WorkManager, err = observe.DecodeAddon(raw)
	case kind == "ManagedClusterAddOn":
		h.of(metadata["namespace"]).Addon, err = observe.DecodeAddon(raw)
	case kind == "ClusterServiceVersion":
		return collect(&h.operators, observe.DecodeOperator, raw)
	case kind == "ConfigMap":
		return collect(&h.clientInfos, observe.DecodeClientInfo, raw)
	default:
		return collect(&h.facts, map[any]func([]byte) (aggregate.Fact, error){
			"MirrorPeer": observe.DecodeMirrorPeer, "DRPolicy": observe.DecodeDRPolicy,
			"DRCluster": observe.DecodeDRCluster, "DRPlacementControl": observe.DecodeApplication,
		}[kind], raw)
	}
	return err
}
