package aggregate

import (
	"cmp"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Site chooses the clusters that are lost together: those that pass each of its fields that is set.
type Site struct {
	Names []string
	// Labels may be nil.
	Labels labels.Selector
	// Down selects the clusters that are not available.
	Down bool
}

// ErrNoMatch is the answer to a selector that matches nothing, which must not pass for a loss that hits nothing.
var ErrNoMatch = errors.New("no cluster matches the label selector")

// siteLoss is the loss of a site, with what the caller may know of it.
type siteLoss struct {
	inventory.Loss
	lost, mayBeDown []string
	// shown leaves out what follows only from hidden clusters that are down.
	shown inventory.Loss
	// hasHappened is true if only clusters that are down were asked about, and isNarrowed if only some clusters.
	hasHappened, isNarrowed bool
}

func (v View) lossOfSite(site Site) (siteLoss, error) {
	chosen, err := v.choose(site)
	if err := cmp.Or(err, v.checkSelector()); err != nil {
		return siteLoss{}, err
	}
	s := siteLoss{mayBeDown: []string{}, hasHappened: site.Down, isNarrowed: len(chosen) > 0}
	if site.Down {
		chosen, s.mayBeDown = v.narrowToDown(chosen)
	}
	s.lost = v.visible(chosen)
	s.Loss, s.shown = v.fleet.LossOf(chosen...), v.fleet.LossOf(s.lost...)
	// The hub has itself marked these clusters as down, so it is at work even if it is one of them.
	s.HubLost = s.HubLost && !site.Down
	return s, nil
}

// choose gives the clusters that a site's names and labels leave, or nil if it has neither.
func (v View) choose(site Site) ([]string, error) {
	for _, name := range site.Names {
		if _, err := v.find(name); err != nil {
			return nil, err
		}
	}
	names := generic.Distinct(site.Names...)
	if site.Labels == nil {
		return names, nil
	}
	if len(names) == 0 {
		names = v.fleet.ClusterNames()
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return !site.Labels.Matches(labels.Set(v.fleet.Cluster(name).Labels)) || !v.sees(name)
	})
	if len(names) == 0 {
		return nil, ErrNoMatch
	}
	return names, nil
}

// narrowToDown takes none for every cluster. A client that was chosen is down with its provider, which may not be.
func (v View) narrowToDown(chosen []string) (down, mayBeDown []string) {
	isNarrowed, mayBeDown := len(chosen) > 0, []string{}
	if !isNarrowed {
		chosen = v.fleet.ClusterNames()
	}
	for _, name := range chosen {
		if cluster := v.fleet.Cluster(name); cluster.IsDown() || isNarrowed && v.fleet.IsCutOff(name) {
			down = append(down, name)
		} else if cluster.AvailabilityUnknown && v.sees(name) {
			mayBeDown = append(mayBeDown, name)
		}
	}
	return down, mayBeDown
}

// stateOf says whether a loss has happened. It is nil if nothing that the caller may see is hit.
func (v View) stateOf(s siteLoss) *api.LossState {
	down, unknown := 0, 0
	for _, name := range s.lost {
		if cluster := v.fleet.Cluster(name); cluster.IsDown() {
			down++
		} else if cluster.AvailabilityUnknown {
			unknown++
		}
	}
	switch {
	case !slices.ContainsFunc(s.Clusters, v.sees):
		return nil
	case down == len(s.lost) || s.hasHappened:
		return new(api.LossStateHappened)
	case down > 0:
		return new(api.LossStatePartial)
	case unknown > 0:
		return new(api.LossStateUnknown)
	}
	return new(api.LossStateSupposed)
}

// applicationsHitBy also gives those that have left. It gives what the caller may count, by namespace and name.
func (v View) applicationsHitBy(l inventory.Loss, namespace *string) (apps []*inventory.Application) {
	for _, cluster := range l.Clusters {
		apps = append(apps, v.fleet.ApplicationsOn(cluster)...)
		for _, policy := range v.fleet.PoliciesOf(cluster) {
			apps = append(apps, v.fleet.ApplicationsUnder(policy.Name)...)
		}
	}
	apps = slices.DeleteFunc(apps, func(app *inventory.Application) bool {
		return !passes(namespace, app.Namespace) || !v.counts(app) || !v.selects(app) ||
			!v.fleet.IsHit(app, l) && !l.Hits(v.fleet.FailedOverFrom(app))
	})
	slices.SortFunc(apps, inventory.CompareApplications)
	return slices.Compact(apps)
}
