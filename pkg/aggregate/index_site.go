package aggregate

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/odf-topology/odf-topology/api"
)

// Site chooses the clusters that are lost together: all that any of its fields selects.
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
	loss
	lost, mayBeDown []string
	// shown leaves out what follows only from hidden clusters that are down.
	shown loss
}

func (v View) lossOfSite(site Site) (siteLoss, error) {
	chosen, err := v.choose(site)
	if err != nil {
		return siteLoss{}, err
	}
	s := siteLoss{loss: v.fleet.lossOf(chosen...), lost: append([]string{}, chosen...), mayBeDown: []string{}}
	s.shown = s.loss
	if !site.Down {
		return s, nil
	}
	// The hub has itself marked these clusters as down, so it is at work even if it is one of them.
	hubLost := s.hubLost
	for cluster := range v.fleet.clusters.all() {
		if cluster.isDown() {
			chosen = append(chosen, cluster.Name)
		} else if cluster.AvailabilityUnknown && v.sees(cluster.Name) {
			s.mayBeDown = append(s.mayBeDown, cluster.Name)
		}
	}
	chosen = distinct(chosen...)
	s.lost = v.visible(chosen)
	s.loss, s.shown = v.fleet.lossOf(chosen...), v.fleet.lossOf(s.lost...)
	s.hubLost = hubLost
	return s, nil
}

// choose gives the clusters that a site names, or selects by label.
func (v View) choose(site Site) ([]string, error) {
	for _, name := range site.Names {
		if _, err := v.find(name); err != nil {
			return nil, err
		}
	}
	if site.Labels == nil {
		return distinct(site.Names...), nil
	}
	var selected []string
	for cluster := range v.fleet.clusters.all() {
		if site.Labels.Matches(labels.Set(cluster.Labels)) && v.sees(cluster.Name) {
			selected = append(selected, cluster.Name)
		}
	}
	if len(selected) == 0 {
		return nil, ErrNoMatch
	}
	return distinct(append(selected, site.Names...)...), nil
}

// stateOf says whether a loss has happened. It is nil if nothing that the caller may see is hit.
func (v View) stateOf(s siteLoss) *api.LossState {
	down, unknown := 0, 0
	for _, name := range s.lost {
		if cluster := v.fleet.cluster(name); cluster.isDown() {
			down++
		} else if cluster.AvailabilityUnknown {
			unknown++
		}
	}
	switch {
	case !slices.ContainsFunc(s.clusters, v.sees):
		return nil
	case down == len(s.lost):
		return new(api.LossStateHappened)
	case down > 0:
		return new(api.LossStatePartial)
	case unknown > 0:
		return new(api.LossStateUnknown)
	}
	return new(api.LossStateSupposed)
}

// applicationsHitBy gives those that the caller may count, by namespace and name.
func (v View) applicationsHitBy(l loss, namespace *string) (apps []*Application) {
	for _, cluster := range l.clusters {
		apps = append(apps, v.fleet.applicationsByCluster.members(cluster)...)
		for _, policy := range v.fleet.policiesByCluster.members(cluster) {
			apps = append(apps, v.fleet.applicationsByPolicy.members(policy.Name)...)
		}
	}
	apps = slices.DeleteFunc(apps, func(app *Application) bool {
		return !passes(namespace, app.Namespace) || !v.counts(app) || !v.fleet.isHit(app, l)
	})
	slices.SortFunc(apps, compareApplications)
	return slices.Compact(apps)
}
