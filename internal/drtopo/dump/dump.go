// Package dump reads a fleet from files: must-gathers, archives and the output of kubectl get. It finds the objects and
// leaves their meaning to internal/facts. It must not import a Kubernetes client, SQL or HTTP.
package dump

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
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
	// Progress, if set, is called before each file and after each object.
	Progress func(files, objects int)
}

// Result is the fleet in the files, and how much of them was read.
type Result struct {
	Fleet *inventory.Fleet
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
	walker
	result      Result
	copies      map[identity][]keptObject
	firstDamage error
	// mustGathers has the time at which each began, by its folder.
	mustGathers map[string]time.Time
	// passedOver names the files that may hold objects and gave none, and policies the ACM Policies that hold ours.
	passedOver, policies []string
}

func (r *reader) note(text string) { r.result.Notes = append(r.result.Notes, text) }

func (r *reader) showProgress() {
	if r.Progress != nil {
		r.Progress(r.files, len(r.copies))
	}
}

func someOf(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Read reads each source: a file, a folder, an archive or "-", with or without NAME= before it.
// It goes on past damage, and fails if it finds nothing to answer from.
func Read(ctx context.Context, sources []string, options Options) (Result, error) {
	r := newReader(options)
	for _, source := range sources {
		cluster, location, err := splitSource(source)
		if err == nil {
			err = r.walk(ctx, cluster, location)
		}
		if err != nil {
			return Result{}, err
		}
	}
	r.result.Files = r.files
	return r.resolve()
}

// ReadHub takes the objects that list gives, by the same rules as those of a file.
func ReadHub(
	list func(take func(kinds facts.List, version string, object []byte) error) (facts.Gather, error), options Options,
) (Result, error) {
	options.Progress = nil // The list shows its own.
	r, at := newReader(options), place{name: "the hub"}
	record, err := list(func(kinds facts.List, _ string, raw []byte) error {
		object := facts.Object{JSON: raw}
		_ = json.Unmarshal(raw, &object) // The kind's decoder complains of what does not fit.
		if err := r.keep(at, kinds, object); err != nil {
			r.fail(at, err)
		}
		return nil
	})
	if err != nil {
		return Result{}, err
	}
	r.copies[identity{kind: facts.Gathers.Name}] = []keptObject{{kind: facts.Gathers, decoded: &record, at: at}}
	result, err := r.resolve()
	result.Notes = nil // They speak of files.
	return result, err
}

func newReader(options Options) *reader {
	r := &reader{
		Options: options, result: Result{Objects: map[string]int{}}, copies: map[identity][]keptObject{},
		mustGathers: map[string]time.Time{},
	}
	r.walker = walker{
		stdin: options.Stdin, read: r.readText, wants: func(string) bool { return true }, warn: options.Warn,
		damage: func(err error) {
			r.result.Damaged++
			r.firstDamage = cmp.Or(r.firstDamage, err)
			r.Warn(err.Error())
		},
	}
	return r
}

func (r *reader) resolve() (Result, error) {
	moments := r.fileMoments()
	r.sortCopies(moments)
	r.refuseSecondHub()
	kept := r.newestCopies()
	if len(r.policies) > 0 {
		r.Warn("objects inside an ACM Policy were passed over, since they are what someone wants and not what " +
			"exists; drtopo validate judges them: " + someOf(r.policies))
	}
	if len(r.passedOver) > 0 {
		r.note("Passed over, since they do not parse or only mention a kind that is read: " +
			someOf(r.passedOver) + ".")
	}

	var set facts.Set
	var spokes, groups []keptObject
	for _, id := range slices.SortedFunc(maps.Keys(kept), identity.compare) {
		switch object := kept[id]; object.kind {
		case facts.SpokeInfos:
			spokes = append(spokes, object)
		case facts.SpokeGroups:
			groups = append(groups, object)
		case facts.Gathers:
			r.addGather(&set, object.decoded.(*facts.Gather))
		default:
			set.Add(object.kind, id.namespace, id.name, object.decoded)
			r.result.Objects[id.kind]++
		}
	}
	r.addSpokes(&set, spokes)
	r.addGroups(&set, groups)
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
	r.noteAbsentKinds()
	r.setMoment(&set, kept, moments)
	if n := set.ReportsWithoutAddon(); n > 0 {
		r.Warn("the files hold no ManagedClusterAddOn for " + count(n,
			"StorageReport") + ", whose facts are therefore stale")
	}
	set.PresumeClusters()
	r.result.Fleet = set.Resolve(inventory.NewFleet(), r.MCO, nil)
	return r.result, nil
}

func (r *reader) addGather(set *facts.Set, gather *facts.Gather) {
	set.AddGather(gather)
	r.result.Hub = gather.Hub
	for _, kind := range slices.Sorted(maps.Keys(gather.Failed)) {
		r.Warn(kind + " objects could not be listed: " + gather.Failed[kind])
	}
}

// checksOfKind says what cannot be checked without each kind. Either a StorageReport or a view tells of storage.
var checksOfKind = map[string]string{
	"ManagedCluster":         "whether clusters are available",
	"StorageReport":          "Ceph's health and mirroring",
	"ManagedClusterView":     "providers, clients and ODF versions",
	"MirrorPeer":             "whether pairs are peered",
	"DRPolicy":               "policies and sync intervals",
	"DRCluster":              "fencing and the validation of targets",
	"DRPlacementControl":     "applications and their lag",
	"VolumeReplicationGroup": "their groups and volumes, which Ramen's ManagedClusterViews hold",
}

func (r *reader) noteAbsentKinds() {
	absent := r.result.AbsentKinds
	if len(absent) == 0 {
		return
	}
	checks := make([]string, len(absent))
	for i, kind := range absent {
		checks[i] = checksOfKind[kind]
	}
	r.note("Not in the files, and so unknown: " + strings.Join(absent, ", ") + ".")
	r.note("Not checked: " + strings.Join(checks, "; ") + ".")
}
