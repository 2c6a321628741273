// Package aggregate gives a snapshot's answers for one caller. The packages below it judge the fleet, and know of no
// caller. None of them imports a Kubernetes client, SQL or HTTP.
package aggregate

import (
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// View answers questions about a fleet for one caller. Verdicts rest on the whole fleet;
// only what is shown depends on the caller. Answers share memory with the fleet: treat them as read-only.
type View struct {
	fleet  *inventory.Fleet
	access Access
	// moment is nil if it is not known. Messages then give no lag.
	moment     *time.Time
	syncTimes  inventory.SyncTimes
	notCurrent bool
	// selector may be nil.
	selector labels.Selector
}

// NewView returns the fleet as a caller with this access sees it.
func NewView(fleet *inventory.Fleet, access Access) View { return View{fleet: fleet, access: access} }

// At returns the view with the moment that lags are measured at, and the sync times that the facts do not hold.
func (v View) At(moment *time.Time, syncTimes inventory.SyncTimes) View {
	v.moment, v.syncTimes = moment, syncTimes
	return v
}

// Selecting returns the view whose lists, impacts, runbooks and audits have only the applications with some labels.
func (v View) Selecting(selector labels.Selector) View {
	v.selector = selector
	return v
}

// ErrNoApplication is the answer to a selector that matches nothing, which must not pass for nothing to do.
var ErrNoApplication = errors.New("no application matches the selector")

func (v View) checkSelector() error {
	for app := range v.fleet.AllApplications() {
		if v.selector == nil || v.seesApplication(app) && v.selects(app) {
			return nil
		}
	}
	return generic.If(v.selector == nil, nil, ErrNoApplication)
}

// NotFoundError is the answer about a cluster that does not exist, or is hidden.
type NotFoundError struct{ Cluster string }

func (e *NotFoundError) Error() string { return fmt.Sprintf("there is no cluster %q", e.Cluster) }

// passes reports whether a value passes an optional filter.
func passes[T comparable](filter *T, value T) bool { return filter == nil || *filter == value }

// matches is passes for a value that may be null, which no filter matches.
func matches[T comparable](filter, value *T) bool {
	return filter == nil || value != nil && *filter == *value
}
