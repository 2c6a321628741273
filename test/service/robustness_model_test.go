//go:build integration

package service

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const providerCount, clientCount, applicationCount = 8, 4, 12

// pairs overlap and reach the clients, so that parts of the fleet join and split as objects come and go.
var pairs = [][2]string{{"c0", "c1"}, {"c1", "c2"}, {"c3", "c4"}, {"c5", "c6"}, {"x0", "x1"}}

// model is the plain account of what was done to the hub. Each edit of a provider gets a new number, as its patch
// version.
type model struct {
	world  *world
	random *rand.Rand

	edits     int
	clusters  map[string]site
	clientsAt map[int][]string
	// held is all that the hub holds, by kind and name.
	held map[string]*rendered
	// intervals are those of the last policy of each pair, and placements the pair of each application.
	intervals  map[[2]string]time.Duration
	placements map[string][2]string
	// states has each state of the hub so far.
	states []hubState
}

type site struct {
	edit int
	down bool
}

func (s site) version() string { return fmt.Sprint("4.21.", s.edit) }

// newModel starts with one healthy pair, so that a short run has protected applications too.
func newModel(w *world, random *rand.Rand) *model {
	m := &model{
		world: w, random: random, clusters: map[string]site{}, clientsAt: map[int][]string{},
		held: map[string]*rendered{}, intervals: map[[2]string]time.Duration{}, placements: map[string][2]string{},
	}
	m.put("MCO", story.MCO(story.Version))
	m.protect(pairs[0])
	for _, name := range []string{"app0", "app1"} {
		m.placements[name] = pairs[0]
		m.put("application "+name, story.Application(name, pairs[0][0], pairs[0][1]).SyncedAt(ago(0)))
	}
	return m
}

// protect gives a pair of providers what it lacks. Chance alone would leave nearly every application unprotected.
func (m *model) protect(pair [2]string) {
	for _, name := range pair {
		for m.held[name] == nil || m.clusters[name].down {
			m.changeProvider(name)
		}
		m.put("DRCluster "+name, story.DRCluster(name))
	}
	m.put(fmt.Sprint("peering ", pair), story.Peering(pair[0], pair[1]))
	if key := fmt.Sprint("policy ", pair); m.held[key] == nil || m.intervals[pair] == 0 {
		m.dropsOneIn(1, key)
		m.intervals[pair] = time.Hour
		m.put(key, story.Policy(pair[0], pair[1], "60m"))
	}
}

// fleet is what the rules make of the model at a moment. It rests on no earlier one, but for what the collector
// remembers of applications.
func (m *model) fleet(moment time.Time, remembered []inventory.Fact) *inventory.Fleet {
	var all story.Decoded
	for _, part := range m.held {
		all = append(all, part.decoded...)
	}
	return all.Then(inventory.NewFleet(remembered...), &moment)
}

// churn makes a few changes.
func (m *model) churn() {
	for range 1 + m.random.IntN(6) {
		m.change()
	}
}

func (m *model) change() {
	pair := pick(m.random, pairs...)
	switch choice := m.random.IntN(21); {
	case choice < 7:
		m.changeProvider(fmt.Sprint("c", m.random.IntN(providerCount)))
	case choice < 14:
		m.changeApplication(fmt.Sprint("app", m.random.IntN(applicationCount)), pair)
	case choice < 16:
		m.changeDRCluster(pick(m.random, pair[:]...))
	case choice < 18:
		m.changePolicy(pair)
	case choice < 19:
		m.changePeering(pair)
	case choice < 20:
		m.protect(pick(m.random, pairs[0], pairs[2], pairs[3]))
	default:
		m.changeClientOrMCO(pick(m.random, "x0", "x1", "x2", "MCO"))
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (m *model) oneIn(n int) bool { return m.random.IntN(n) == 0 }

// put writes only the objects of a part that differ, since the API server is the slowest piece of the soak.
func (m *model) put(key string, part story.Part) {
	t, last, next := m.world.t, cmp.Or(m.held[key], &rendered{}), &rendered{}
	started := time.Now()
	for _, object := range part.Objects() {
		text := odftest.JSON(object)
		if next.written = append(next.written, text); !slices.Contains(last.written, text) {
			require.NoError(t, m.world.hub.Apply(t.Context(), text))
		}
	}
	// The rules read some fields that the API server sets.
	if thing, isThing := part.(story.Thing); isThing {
		objects, err := apiserver.Parse(story.Manifests(thing.Alone()))
		require.NoError(t, err)
		made, err := m.world.hub.ClientFor(objects[0]).Get(t.Context(), objects[0].GetName(), metav1.GetOptions{})
		require.NoError(t, err)
		thing.Set("metadata.creationTimestamp", made.GetCreationTimestamp()).
			Set("metadata.generation", made.GetGeneration()).Set("metadata.uid", made.GetUID())
	}
	next.Part, next.decoded = part, story.Decode(part)
	m.noteEachWrite(key, started, part.Objects())
	m.held[key] = next
	m.noteState(time.Now())
}

// rendered is a part with its objects, as they were written and as they are decoded.
type rendered struct {
	story.Part
	written []string
	decoded story.Decoded
}

// dropsOneIn removes an object that exists one time in n, and reports whether it did.
func (m *model) dropsOneIn(n int, key string) bool {
	if !m.oneIn(n) || m.held[key] == nil {
		return false
	}
	started := time.Now()
	m.world.remove(m.held[key])
	m.noteEachDeletion(key, started)
	delete(m.held, key)
	m.noteState(time.Now())
	return true
}

func (m *model) changeProvider(name string) {
	if m.dropsOneIn(10, name) {
		delete(m.clusters, name)
		return
	}
	present, exists := m.clusters[name]
	if exists && (present.down && m.oneIn(2) || m.oneIn(5)) {
		present.down = !present.down
	} else {
		m.edits++
		present.edit = m.edits
		for client := range clientCount {
			// A client of several providers joins them, so too many clients would leave the fleet as one part.
			if m.oneIn(4) {
				m.clientsAt[present.edit] = append(m.clientsAt[present.edit], fmt.Sprint("x", client))
			}
		}
	}
	m.putProvider(name, present)
}

// loseProvider takes one down that is up.
func (m *model) loseProvider(name string) {
	for m.held[name] == nil || m.clusters[name].down {
		m.changeProvider(name)
	}
	m.putProvider(name, site{m.clusters[name].edit, true})
}

func (m *model) putProvider(name string, present site) {
	cluster := story.Provider(name, m.clientsAt[present.edit]...).With(story.At(present.version()))
	if present.down {
		story.Down(cluster)
	}
	m.put(name, cluster)
	m.clusters[name] = present
}

func (m *model) changeClientOrMCO(name string) {
	switch {
	case m.dropsOneIn(3, name):
	case name == "MCO":
		version := pick(m.random, story.Version, story.Version, "4.21.9", "4.20.1")
		m.put(name, story.MCO(story.Version).Set("spec.version", version))
	case m.oneIn(4):
		m.put(name, story.Plain(name).With(story.Down))
	default:
		m.put(name, story.Plain(name))
	}
}

func (m *model) changePeering(pair [2]string) {
	if key := fmt.Sprint("peering ", pair); !m.dropsOneIn(5, key) {
		m.put(key, story.Peering(pair[0], pair[1]).Set("status.phase", pick(m.random, "Ready", "Ready", "Failed")))
	}
}

func (m *model) changePolicy(pair [2]string) {
	key := fmt.Sprint("policy ", pair)
	if m.dropsOneIn(5, key) {
		return
	}
	// Ramen's CRD lets no interval be edited, so a new one takes a new policy.
	if m.dropsOneIn(4, key) || m.held[key] == nil {
		m.intervals[pair] = pick(m.random, 0, time.Minute, 5*time.Minute, time.Hour, time.Hour)
	}
	policy := story.Policy(pair[0], pair[1], fmt.Sprint(m.intervals[pair].Minutes(), "m"))
	if m.oneIn(6) {
		policy.Says("Validated", "False")
	}
	m.put(key, policy)
}

func (m *model) changeDRCluster(name string) {
	if key := "DRCluster " + name; !m.dropsOneIn(6, key) {
		healthy := story.DRCluster(name)
		m.put(key, pick(m.random, healthy, healthy, healthy, healthy, story.Fenced(name),
			story.DRCluster(name).Says("Validated", "False")))
	}
}

// changeApplication puts a new application on the pair, or mostly on another if that has no policy.
func (m *model) changeApplication(name string, pair [2]string) {
	key := "application " + name
	if m.dropsOneIn(10, key) {
		return
	}
	if m.dropsOneIn(10, key) || m.held[key] == nil {
		for m.held[fmt.Sprint("policy ", pair)] == nil && !m.oneIn(8) {
			pair = pick(m.random, pairs...)
		}
		m.placements[name] = pair
	}
	pair = m.placements[name]
	// Two of these ages are just short of a limit, so that the clock passes it with no event, often during a fault.
	interval, soon := m.intervals[pair], time.Duration(1+m.random.IntN(5))*time.Second
	age := pick(m.random, 0, 0, 0, interval, 2*interval-soon, 3*interval-soon, 9*time.Hour)
	app := story.Application(name, pair[0], pair[1]).SyncedAt(ago(age))
	m.act(app, pair, soon)
	m.harmGroups(app, pair)
	m.put(key, app)
}

// act mostly leaves an application at rest, and otherwise at some step of an action.
func (m *model) act(app story.Thing, pair [2]string, soon time.Duration) {
	switch m.random.IntN(20) {
	case 0:
		app.FailedOverTo(pair[1])
	case 1:
		app.Asked("Failover", pair[1]).Set("status.phase", "FailingOver").
			Set("status.actionStartTime", ago(15*time.Minute-soon))
	case 2:
		app.Asked("Failover", pair[1])
	case 3:
		app.FailedOverTo(pair[1]).At("FailedOver", pick(m.random, "WaitForReadiness", "Cleaning Up")).
			Set("status.actionStartTime", ago(30*time.Minute-soon))
	case 4:
		app.Set("spec.action", "Relocate").Set("spec.preferredCluster", pair[1]).At("Relocating", "RunningFinalSync").
			Set("status.actionStartTime", ago(0))
	case 5:
		app.Reports("Protected", "False", "Error", "the volume is gone", story.Morning)
	}
}

func (m *model) harmGroups(app story.Thing, pair [2]string) {
	switch m.random.IntN(16) {
	case 0:
		cause := pick(m.random, "not found", "timeout")
		app.ViewOn(pair[1], func(view story.Thing) {
			view.Reports("Processing", "False", "GetResourceFailed", cause, story.Morning)
		})
	case 1:
		app.ViewOn(pair[1], func(view story.Thing) { view.Set("status.result.status.state", "Unknown") })
	case 2:
		app.ViewOn(pair[1], func(view story.Thing) {
			view.Set("status.result.spec.replicationState", "primary").Set("status.result.status.state", "Primary")
		})
	case 3:
		app.ViewOn(pair[0], func(view story.Thing) {
			view.Set("status.result.status.protectedPVCs", []story.Thing{story.Volume("data").
				Set("conditions", []story.Object{story.Condition("DataReady", "False", story.Morning)})})
		})
	}
}

// String gives each provider's name and version, its clients in brackets, and a ! if it is down.
func (m *model) String() string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(m.clusters)) {
		present := m.clusters[name]
		words = append(words, providerWord(name, present.version(), m.clientsAt[present.edit], present.down))
	}
	return strings.Join(words, " ")
}

func providerWord(name, version string, clients []string, down bool) string {
	word := name + "@" + version + fmt.Sprint(slices.Sorted(slices.Values(clients)))
	if down {
		word += "!"
	}
	return word
}
