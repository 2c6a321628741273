// Package dump reads a fleet from files: must-gathers, archives and the output of kubectl get. It finds the objects and
// leaves their meaning to internal/facts. It must not import a Kubernetes client, SQL or HTTP.
package dump

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

// Options says how to read. Warn is needed.
type Options struct {
	// Stdin is what the source "-" reads.
	Stdin io.Reader
	MCO   facts.MCOSettings
	// Moment overrides the moment that the files give.
	Moment *time.Time
	// Warn is told of each thing that makes the answers less complete. Its text holds names from the files, unescaped.
	Warn func(message string)
	// Progress, if set, is called before each file.
	Progress func(files, objects int)
}

// Result is the fleet in the files, and how much of them was read.
type Result struct {
	Fleet *aggregate.Fleet
	// Objects counts, by kind, the objects that were kept.
	Objects map[string]int
	// Files counts every file that was looked at, which is none for a hub,
	// and Damaged those that could not be read whole.
	Files, Damaged int
	// Moment is what lags are measured against, or nil.
	Moment *time.Time
	// Hub is the API server that drtopo gather read, or empty.
	Hub string
	// Notes tell a person what the answers assume.
	Notes []string
	// AbsentKinds are those that findings rest on, and that the files hold no object of.
	AbsentKinds []string
}

// String is the count for a person to read.
func (r Result) String() string {
	var kinds []string
	total := 0
	for _, kind := range slices.Sorted(maps.Keys(r.Objects)) {
		kinds, total = append(kinds, fmt.Sprintf("%d %s", r.Objects[kind], kind)), total+r.Objects[kind]
	}
	origin := count(r.Files, "file")
	if r.Files == 0 {
		origin = r.Hub
	}
	text := fmt.Sprintf("Read %s from %s (%s)", count(total, "object"), origin, strings.Join(kinds, ", "))
	if r.Damaged > 0 {
		text += "; " + count(r.Damaged, "damaged file")
	}
	return text
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// reader is one run of Read.
type reader struct {
	Options
	result      Result
	kept        map[identity]keptObject
	firstDamage error
	times       newestTimes
}

// Read reads each source: a file, a folder, an archive or "-", with or without NAME= before it.
// It goes on past damage, and fails if it finds nothing to answer from.
func Read(ctx context.Context, sources []string, options Options) (Result, error) {
	r := &reader{Options: options, result: Result{Objects: map[string]int{}}, kept: map[identity]keptObject{}}
	for _, source := range sources {
		if err := r.readSource(ctx, source); err != nil {
			return Result{}, err
		}
	}

	var set facts.Set
	var spokes []keptObject
	for _, id := range slices.SortedFunc(maps.Keys(r.kept), identity.compare) {
		switch object := r.kept[id]; object.kind {
		case facts.SpokeInfos:
			spokes = append(spokes, object)
		case facts.Gathers:
			r.addGather(&set, object.decoded.(*facts.Gather))
		default:
			set.Add(object.kind, id.namespace, id.name, object.decoded)
			r.result.Objects[id.kind]++
		}
	}
	r.addSpokes(&set, spokes)
	switch {
	case len(r.result.Objects) == 0 && len(spokes) > 0:
		return Result{}, errors.New("found only odf-info, and nothing names its cluster: give it as --from NAME=PATH")
	case len(r.result.Objects) == 0 && r.firstDamage != nil:
		return Result{}, fmt.Errorf("found no object to answer from: %w", r.firstDamage)
	case len(r.result.Objects) == 0 && r.result.Hub != "":
		return Result{}, errors.New("the hub has no ManagedCluster")
	case len(r.result.Objects) == 0:
		return Result{}, fmt.Errorf("found no object to answer from in %s; the kinds that are read are %s",
			count(r.result.Files, "file"), kindNames())
	case !set.Has(facts.ManagedClusters):
		r.Warn("the files hold no ManagedCluster, so it is not known which clusters are available")
	}
	r.result.AbsentKinds = set.NoteAbsentKinds()
	if absent := r.result.AbsentKinds; len(absent) > 0 {
		r.result.Notes = append(r.result.Notes, "Not in the files, and so unknown: "+strings.Join(absent, ", ")+".")
	}
	r.setMoment(&set)
	if n := set.ReportsWithoutAddon(); n > 0 {
		r.Warn("the files hold no ManagedClusterAddOn for " + count(n,
			"StorageReport") + ", whose facts are therefore stale")
	}
	set.PresumeClusters()
	r.result.Fleet = set.Resolve(aggregate.NewFleet(), options.MCO, nil)
	return r.result, nil
}

func (r *reader) addGather(set *facts.Set, gather *facts.Gather) {
	set.AddGather(gather)
	r.result.Hub, r.times.gathered = gather.Hub, gather.Time
	for _, kind := range slices.Sorted(maps.Keys(gather.Failed)) {
		r.Warn(kind + " objects could not be listed: " + gather.Failed[kind])
	}
}
