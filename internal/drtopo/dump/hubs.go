package dump

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/odf-topology/odf-topology/internal/facts"
)

// sign is something that a file shows of the hub that it was saved from.
type sign struct {
	subject, value string
	at             place
	// isOfHub is false for a sign of one object, which also differs once that was deleted and made again.
	isOfHub bool
}

const (
	hubAddress   = "the hub's address"
	hubClusterID = "the ID of the hub's own cluster"
)

func signsOf(id identity, object keptObject) (signs []sign) {
	add := func(subject, value string, isOfHub bool) {
		if value != "" {
			signs = append(signs, sign{subject, value, object.at, isOfHub})
		}
	}
	if gather, ok := object.decoded.(*facts.Gather); ok {
		add(hubAddress, gather.Hub, true)
	}
	clusterID, isHub := facts.IdentifyCluster(object.decoded)
	if isHub {
		add(hubClusterID, clusterID, true)
		add("the name of the hub's own cluster", id.name, true)
	}
	add(fmt.Sprintf("the ID of ManagedCluster %.100q", id.name), clusterID, false)
	if isOnHubOnly(object.kind) {
		add(fmt.Sprintf("the uid of %s %.100q", id.kind, path.Join(id.namespace, id.name)), object.uid, false)
	}
	return signs
}

// refuseSecondHub counts a file as damaged if it shows another hub than the others. It takes sorted copies.
func (r *reader) refuseSecondHub() {
	var signs []sign
	for _, id := range slices.SortedFunc(maps.Keys(r.copies), identity.compare) {
		for _, object := range r.copies[id] {
			signs = append(signs, signsOf(id, object)...)
		}
	}
	type ofFile struct{ file, subject string }
	values := map[ofFile]string{}
	for _, s := range signs {
		if s.isOfHub {
			values[ofFile{s.at.name, s.subject}] = s.value
		}
	}
	areOfOneHub := func(a, b place) bool {
		return slices.ContainsFunc([]string{hubAddress, hubClusterID}, func(subject string) bool {
			value := values[ofFile{a.name, subject}]
			return a.name != b.name && value != "" && value == values[ofFile{b.name, subject}]
		})
	}
	first := map[string]sign{}
	for _, s := range signs {
		before, seen := first[s.subject]
		if !seen {
			first[s.subject] = s
		} else if before.value != s.value && (s.isOfHub || !areOfOneHub(before.at, s.at)) {
			r.fail(s.at, fmt.Errorf("the files seem to come from two different hubs: %s is %.100q in %s and %.100q "+
				"in %s; give one hub's files at a time", s.subject, before.value, before.at.name, s.value, s.at.name))
			return
		}
	}
}
