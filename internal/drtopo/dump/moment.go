package dump

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/internal/facts"
)

const (
	// gatheredAt is the annotation in which kubectl-gather records the API server's time.
	gatheredAt = "kubectl-gather.nirs.github.com/cluster-time"
	// longestGather is how far apart two files of one gather may be.
	longestGather = time.Hour
)

// objectTimes are what an object shows of when it was saved.
type objectTimes struct {
	// gathered is kubectl-gather's time, and written the newest that was taken from the hub's own clock.
	gathered, written time.Time
}

// timesOf leaves out what spokes write or the hub copies from them, such as sync times, a VRG's conditions and all
// that is in a report or a view: one fast clock would age every application.
func timesOf(kind *facts.Kind, object []byte) (times objectTimes, err error) {
	var o struct {
		Metadata struct {
			CreationTimestamp, DeletionTimestamp string
			Annotations                          map[string]string
			ManagedFields                        []struct{ Time string }
		}
		Spec   struct{ Taints []struct{ TimeAdded string } }
		Status struct {
			LastUpdateTime, ActionStartTime string
			Conditions                      []struct{ Status, LastTransitionTime string }
		}
	}
	_ = json.Unmarshal(object, &o) // The kind's decoder complains of what does not fit.
	written := []string{o.Metadata.CreationTimestamp, o.Metadata.DeletionTimestamp}
	for _, entry := range o.Metadata.ManagedFields {
		written = append(written, entry.Time)
	}
	for _, taint := range o.Spec.Taints {
		written = append(written, taint.TimeAdded)
	}
	if hubWritesStatus[kind.Name] {
		written = append(written, o.Status.LastUpdateTime, o.Status.ActionStartTime)
	}
	for _, condition := range o.Status.Conditions {
		// A klusterlet writes its cluster's conditions, until the hub finds it silent.
		if hubWritesStatus[kind.Name] || kind == facts.ManagedClusters && condition.Status == "Unknown" {
			written = append(written, condition.LastTransitionTime)
		}
	}
	parse := func(text string) time.Time {
		at, failure := time.Parse(time.RFC3339, text)
		if text != "" {
			err = cmp.Or(err, failure)
		}
		return at
	}
	for _, text := range written {
		times.written = later(times.written, parse(text))
	}
	times.gathered = parse(o.Metadata.Annotations[gatheredAt])
	return times, err
}

var hubWritesStatus = map[string]bool{
	"DRPlacementControl": true, "DRPolicy": true, "DRCluster": true, "MirrorPeer": true, "ClusterServiceVersion": true,
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// readTimestampFile notes when a must-gather began. oc appends a line as each run begins and another as it ends, which
// may be long after the objects were read.
func (r *reader) readTimestampFile(at place, text []byte) {
	folder, name := path.Split(at.path())
	if name != "timestamp" {
		return
	}
	var times []time.Time
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		at, err := time.Parse("2006-01-02 15:04:05 -0700", strings.Join(fields[:min(len(fields), 3)], " "))
		if err == nil {
			times = append(times, at.Truncate(time.Second))
		}
	}
	if len(times) > 0 {
		r.mustGathers[path.Clean(folder)] = times[(len(times)-1)/2*2]
	}
}

func (p place) path() string { return path.Join(p.root, p.within) }

// mustGatherOf is when the innermost must-gather around a file began, or zero.
func (r *reader) mustGatherOf(at place) time.Time {
	for inner := at.path(); inner != path.Dir(inner); inner = path.Dir(inner) {
		if began, ok := r.mustGathers[path.Dir(inner)]; ok {
			return began
		}
	}
	return time.Time{}
}

// fileMoment is the time at which a file's objects held.
type fileMoment struct {
	time time.Time
	// isGathered is false if the file may have been saved at any later time.
	isGathered bool
}

// fileMoments gives the moment of each file that holds objects of the hub, by its name.
func (r *reader) fileMoments() map[string]fileMoment {
	times, places := map[string]objectTimes{}, map[string]place{}
	for _, copies := range r.copies {
		for _, object := range copies {
			if object.kind == facts.SpokeInfos {
				continue
			}
			name, gathered := object.at.name, later(object.times.gathered, object.gatherTime())
			places[name], times[name] = object.at, objectTimes{
				later(times[name].gathered, gathered), later(times[name].written, object.times.written),
			}
		}
	}
	moments := map[string]fileMoment{}
	for name, file := range times {
		moments[name] = fileMoment{file.gathered, true}
		if file.gathered.IsZero() {
			began := r.mustGatherOf(places[name])
			moments[name] = fileMoment{later(began, file.written), !began.IsZero()}
		}
	}
	return moments
}

// setMoment takes the newest of the files' moments.
func (r *reader) setMoment(set *facts.Set, kept map[identity]keptObject, moments map[string]fileMoment) {
	used := map[string]bool{}
	for _, object := range kept {
		used[object.at.name] = true
	}
	var newest fileMoment
	for _, moment := range moments {
		if moment.time.After(newest.time) || moment.time.Equal(newest.time) && moment.isGathered {
			newest = moment
		}
	}
	old := slices.DeleteFunc(slices.Sorted(maps.Keys(used)), func(name string) bool {
		return !moments[name].isGathered || newest.time.Sub(moments[name].time) <= longestGather
	})
	if len(old) > 0 {
		r.Warn("some objects were gathered over an hour before the rest, and may have changed since: " + someOf(old))
	}

	moment := newest.time
	origin := "the hub's newest time in the files. If they were saved later, the lag is greater: give that time " +
		"with --at"
	if r.Moment != nil {
		moment, origin = *r.Moment, "from --at"
	} else if newest.isGathered {
		origin = "when the files were gathered"
	}
	set.SavedAt = facts.Timestamp(newest.time)
	set.Moment, r.result.Moment = moment, facts.Timestamp(moment)
	if r.result.Moment != nil && set.Has(facts.PlacementControls) {
		r.note("Lag is measured at " + r.result.Moment.Format(time.RFC3339) + ", " + origin + ".")
	}
}
