package dump

import (
	"fmt"

	"github.com/odf-topology/odf-topology/internal/facts"
)

// hubSigns compares what the files show of the hub that they were saved from.
type hubSigns struct {
	// first has the first value of each sign, and its file.
	first map[string][2]string
	// conflict describes the first sign that differed.
	conflict string
}

// see takes an object, and the copy of it that was kept before, if any.
func (h *hubSigns) see(id identity, before, object keptObject) {
	if gather, ok := object.decoded.(*facts.Gather); ok {
		h.compare("the hub's address", gather.Hub, object.at)
	}
	clusterID, isHub := facts.IdentifyCluster(object.decoded)
	if isHub {
		h.compare("the ID of the hub's own cluster", clusterID, object.at)
		h.compare("the name of the hub's own cluster", id.name, object.at)
	}
	if clusterID != "" {
		h.compare(fmt.Sprintf("the ID of ManagedCluster %.100q", id.name), clusterID, object.at)
	}
	uidsDiffer := before.uid != "" && object.uid != "" && before.uid != object.uid
	if h.conflict == "" && isOnHubOnly(object.kind) && uidsDiffer {
		h.conflict = fmt.Sprintf("%s %.100q has one uid in %s and another in %s, as it also would if it was "+
			"deleted and made again", id.kind, id.name, before.at.name, object.at.name)
	}
}

func (h *hubSigns) compare(sign, value string, at place) {
	first, seen := h.first[sign]
	switch {
	case value == "":
	case !seen:
		h.first[sign] = [2]string{value, at.name}
	case first[0] != value && h.conflict == "":
		h.conflict = fmt.Sprintf("%s is %.100q in %s and %.100q in %s", sign, first[0], first[1], value, at.name)
	}
}
