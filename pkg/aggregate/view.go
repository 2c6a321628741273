package aggregate

import (
	"fmt"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
)

// Access is what a caller may see. The zero value sees everything.
type Access struct {
	// Sees reports whether the caller may see a cluster. Nil means all.
	Sees func(cluster string) bool
	// HideApplications leaves only the counts of applications.
	HideApplications bool
	// ApplicationNamespace is a namespace whose applications are shown despite HideApplications.
	ApplicationNamespace string
}

// View answers questions about a fleet for one caller. Verdicts rest on the whole fleet;
// only what is shown depends on the caller. Answers share memory with the fleet: treat them as read-only.
type View struct {
	fleet  *Fleet
	access Access
	// moment is nil if it is not known. Messages then give no lag.
	moment     *time.Time
	syncTimes  SyncTimes
	notCurrent bool
}

// View returns the fleet as a caller with this access sees it.
func (f *Fleet) View(access Access) View { return View{fleet: f, access: access} }

// At returns the view with the moment that lags are measured at, and the sync times that the facts do not hold.
func (v View) At(moment *time.Time, syncTimes SyncTimes) View {
	v.moment, v.syncTimes = moment, syncTimes
	return v
}

// NotFoundError is the answer about a cluster that does not exist, or is hidden.
type NotFoundError struct{ Cluster string }

func (e *NotFoundError) Error() string { return fmt.Sprintf("there is no cluster %q", e.Cluster) }

func (v View) sees(cluster string) bool { return v.access.Sees == nil || v.access.Sees(cluster) }

func (v View) seesEveryCluster() bool { return v.access.Sees == nil }

// seesEverything is the right to an upstream message, which may name any cluster or application.
func (v View) seesEverything() bool { return v.seesEveryCluster() && !v.access.HideApplications }

// counts reports whether the caller may know that an application exists.
func (v View) counts(app *Application) bool {
	return v.seesEveryCluster() || app.runsOn() != "" && v.sees(app.runsOn())
}

func (v View) seesApplication(app *Application) bool {
	return (!v.access.HideApplications || app.Namespace == v.access.ApplicationNamespace) && v.counts(app)
}

func (v View) seesAll(clusters ...string) bool {
	return !slices.ContainsFunc(clusters, func(cluster string) bool { return !v.sees(cluster) })
}

func (v View) seesEither(p pair) bool { return v.sees(p.names[0]) || v.sees(p.names[1]) }

func (v View) visible(clusters []string) []string {
	return slices.DeleteFunc(append([]string{}, clusters...), func(cluster string) bool { return !v.sees(cluster) })
}

func (v View) find(name string) (*Cluster, error) {
	// Rights come first, so that a hidden cluster and a missing one cost the same.
	if v.sees(name) {
		if cluster := v.fleet.cluster(name); cluster != nil {
			return cluster, nil
		}
	}
	return nil, &NotFoundError{name}
}

func (v View) providerRef(cluster, namespace, name string) api.ProviderRef {
	if !v.sees(cluster) {
		return api.ProviderRef{Hidden: true}
	}
	return api.ProviderRef{Cluster: &cluster, Namespace: known(namespace), Name: &name}
}

// known turns the empty string into null.
func known(text string) *string {
	if text == "" {
		return nil
	}
	return new(text)
}

// passes reports whether a value passes an optional filter.
func passes[T comparable](filter *T, value T) bool { return filter == nil || *filter == value }

// matches is passes for a value that may be null, which no filter matches.
func matches[T comparable](filter, value *T) bool {
	return filter == nil || value != nil && *filter == *value
}

func isTrue(value *bool) bool  { return value != nil && *value }
func isFalse(value *bool) bool { return value != nil && !*value }
