package inventory

import (
	"maps"
	"slices"

	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// Rivalry is the first namespace that an application may not share with another, and that other.
type Rivalry struct {
	Namespace string
	// Rival is good for its name and its cluster. Its status may have changed since.
	Rival *Application
}

type rivalriesKey struct{}

func (f *Fleet) RivalryOf(app *Application) Rivalry {
	p := f.PartOfApplication(app)
	return Keep(p.Surroundings, rivalriesKey{}, func() map[string]Rivalry {
		protectors := map[string][]*Application{}
		for _, member := range f.MembersOf(p).Applications {
			for _, namespace := range generic.Distinct(member.WorkloadNamespaces()...) {
				protectors[namespace] = append(protectors[namespace], member)
			}
		}
		maps.DeleteFunc(protectors, func(_ string, apps []*Application) bool { return len(apps) < 2 })
		rivalries := map[string]Rivalry{}
		for namespace, apps := range protectors {
			for member, rival := range f.rivalsAmong(apps) {
				listed := member.WorkloadNamespaces()
				if other, ok := rivalries[member.Key()]; !ok ||
					slices.Index(listed, namespace) < slices.Index(listed, other.Namespace) {
					rivalries[member.Key()] = Rivalry{namespace, rival}
				}
			}
		}
		return rivalries
	})[app.Key()]
}

// rivalsAmong maps each application that protects one namespace to another that Ramen would not let share it. Two
// conflict if they share a cluster and at least one is discovered, unless both protect virtual machines, and different
// ones.
func (f *Fleet) rivalsAmong(apps []*Application) map[*Application]*Application {
	// A namespace may hold thousands of virtual machines, so each is looked up by its traits and not compared
	// with all. Two holders of a trait are enough to find one that is not the application itself.
	holders := map[[2]string][]*Application{}
	for _, app := range apps {
		for _, key := range f.onEachCluster(app, app.Workload.traits()) {
			if held := holders[key]; len(held) == 0 || len(held) == 1 && held[0] != app {
				holders[key] = append(held, app)
			}
		}
	}
	rivals := map[*Application]*Application{}
	for _, app := range apps {
		for _, key := range f.onEachCluster(app, app.Workload.rivalTraits()) {
			for _, holder := range holders[key] {
				if holder != app && rivals[app] == nil {
					rivals[app] = holder
				}
			}
		}
	}
	return rivals
}

func (f *Fleet) onEachCluster(app *Application, traits []string) (keys [][2]string) {
	policy := f.Policy(app.Policy)
	if policy == nil {
		return nil
	}
	for _, cluster := range policy.Clusters {
		for _, trait := range traits {
			keys = append(keys, [2]string{cluster, trait})
		}
	}
	return keys
}

const (
	traitAny             = "any"
	traitDiscovered      = "discovered"
	traitWhole           = "whole namespace"
	traitWholeDiscovered = "whole namespace, discovered"
)

func (w *Workload) traits() []string {
	traits := append([]string{traitAny}, w.VMSelectors...)
	if w.Discovered {
		traits = append(traits, traitDiscovered)
	}
	if !w.VMRecipe {
		traits = append(traits, traitWhole)
	}
	if !w.VMRecipe && w.Discovered {
		traits = append(traits, traitWholeDiscovered)
	}
	return traits
}

// rivalTraits lists the traits of which any one makes another workload conflict with this one.
func (w *Workload) rivalTraits() []string {
	switch {
	case w.VMRecipe && w.Discovered:
		return append([]string{traitWhole}, w.VMSelectors...)
	case w.VMRecipe:
		return append([]string{traitWholeDiscovered}, w.VMSelectors...)
	case w.Discovered:
		return []string{traitAny}
	}
	return []string{traitDiscovered}
}
