package web

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/internal/web/access"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

const maxURLBytes = 8 << 10

// IsLoopback reports whether a host, with or without a port, can only be this machine.
func IsLoopback(address string) bool {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
	}
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// screen refuses what no route takes.
func (s *server) screen(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		method := cmp.Or(s.routes[r.URL.Path].method, http.MethodGet)
		switch {
		case s.Reviewer == nil && r.Host != "" && !IsLoopback(r.Host):
			// A web page can point its own name at 127.0.0.1, and would then be allowed to read the answers.
			fail(w, r, problem(http.StatusForbidden,
				"without authentication only a loopback Host is served, not %.200q", r.Host))
		case r.Method != method:
			w.Header().Set("Allow", method)
			fail(w, r, problem(http.StatusMethodNotAllowed, "every route is read with GET, but /validate with POST"))
		case len(r.RequestURI) > maxURLBytes:
			fail(w, r, problem(http.StatusRequestURITooLong, "the URL is longer than the limit of %d bytes",
				maxURLBytes))
		case method == http.MethodGet && r.ContentLength != 0:
			w.Header().Set("Connection", "close")
			fail(w, r, problem(http.StatusRequestEntityTooLarge, "no route takes a body, but /validate"))
		case r.ContentLength > facts.MaxManifestBytes:
			w.Header().Set("Connection", "close")
			fail(w, r, errBodyTooLarge)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// exchange is what the layers learn about one request.
type exchange struct {
	request *http.Request
	traits  routeTraits
	caller  *access.Caller
	query   url.Values
	// snapshot is the current one, until a parameter chooses another.
	snapshot *replica.Snapshot
	resume   continuation
	// moment is what lags are measured against. The past has no syncTimes.
	moment    *time.Time
	syncTimes inventory.SyncTimes
	// heartbeat is the collector's last, and age that of the snapshot that is chosen.
	heartbeat *time.Time
	age       age
	// hidesApplications and applicationNamespace are the caller's right to them, on the routes that depend on it.
	hidesApplications    bool
	applicationNamespace string
	// selector narrows the applications, and may be nil.
	selector labels.Selector
	// earlier is the exchange as of the start of a diff.
	earlier *exchange
	// warnings are the values of the answer's Warning headers.
	warnings []string
	// unchecked is set if a review failed halfway. The answer is then thrown away.
	unchecked error
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

// admit identifies the caller and holds it to its rate.
func (s *server) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		e := &exchange{
			request: r, traits: s.routes[routeOf(r)].traits, caller: access.Unrestricted, hidesApplications: true,
		}
		if s.Reviewer != nil {
			var err error
			e.caller, err = s.Reviewer.Identify(r.Context(), r.Header, s.quotas.takeRequest)
			if err != nil {
				fail(w, r, err)
				return
			}
		}
		w.Header().Set("Sees-All-Clusters", strconv.FormatBool(e.caller.SeesAll()))
		e.snapshot, e.heartbeat = s.Current()
		collectedAt := e.heartbeat
		s.setPresentAge(e)
		e.moment = cmp.Or(s.Moment, e.snapshot.Moment(collectedAt))
		if s.History != nil {
			e.syncTimes = s.History.SyncTimes()
		}
		if e.snapshot != nil && !e.traits.storageOnly {
			collectedAt = e.snapshot.Fleet.DRCollectedAt(collectedAt)
		}
		if collectedAt != nil {
			w.Header().Set("Collected-At", collectedAt.Format(time.RFC3339Nano))
		}
		if routeOf(r) != statusRoute {
			s.warnIfBehind(e, collectedAt)
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), exchangeKey{}, e)))
	})
}

// callerName is who the limits count against. With no authentication, each connection is a caller.
func (e *exchange) callerName() string {
	if e.caller == access.Unrestricted {
		return e.request.RemoteAddr
	}
	return e.caller.Name
}

func (e *exchange) require(ctx context.Context, right access.Right, refusal string) error {
	allowed, err := e.caller.May(ctx, right)
	if err == nil && !allowed {
		return problem(http.StatusForbidden, "%s", refusal)
	}
	return err
}

// requirePast guards the history: rights follow today's names, and a name may once have been another cluster's.
func (s *server) requirePast(ctx context.Context, e *exchange) error {
	if s.History == nil {
		return errNoHistory
	}
	return e.require(ctx, access.ListClusters, "the past needs the right to list all ManagedClusters")
}

// view is the only way from a handler to the fleet, so no route can skip the caller's rights.
func view(ctx context.Context) aggregate.View {
	e := exchangeOf(ctx)
	return e.viewWith(e.rights(ctx))
}

func (e *exchange) viewWith(rights aggregate.Access) aggregate.View {
	v := aggregate.NewView(e.snapshot.Fleet, rights).At(e.moment, e.syncTimes).Selecting(e.selector)
	if !e.age.Current {
		return v.NotCurrent()
	}
	return v
}

func (e *exchange) rights(ctx context.Context) aggregate.Access {
	rights := aggregate.Access{HideApplications: e.hidesApplications, ApplicationNamespace: e.applicationNamespace}
	if !e.caller.SeesAll() {
		rights.Sees = func(cluster string) (sees bool) {
			if e.unchecked == nil {
				sees, e.unchecked = e.caller.Sees(ctx, cluster)
			}
			return sees
		}
	}
	return rights
}
