package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/access"
	"github.com/odf-topology/odf-topology/internal/web/routes"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

// applicationRight is what a route needs of the right to list DRPlacementControls.
type applicationRight int

const (
	isUnused applicationRight = iota
	// addsDetail is for names and upstream messages. They are left out if the right cannot be checked.
	addsDetail
	// shapesAnswer is for a list of applications within an answer, which is empty without the right. A caller
	// that names a namespace is held to isRequired.
	shapesAnswer
	// isRequired refuses a caller without the right, across the hub or in the namespace that it asks about.
	isRequired
)

func (e *exchange) reviewApplications(ctx context.Context, need applicationRight) error {
	if need == isUnused {
		return nil
	}
	mayList, err := e.caller.May(ctx, access.ListApplications)
	e.hidesApplications = !mayList
	switch {
	case need == addsDetail && errors.Is(err, access.ErrUnchecked):
		return nil
	case mayList || err != nil || need != isRequired && (need != shapesAnswer || !e.query.Has("namespace")):
		return err
	}
	const refusal = "this needs the right to list DRPlacementControls, across the hub or in a namespace that you name"
	namespace := cmp.Or(chi.URLParam(e.request, "namespace"), e.query.Get("namespace"))
	if len(validation.IsDNS1123Label(namespace)) > 0 {
		return problem(http.StatusForbidden, refusal)
	}
	e.applicationNamespace = namespace
	return e.require(ctx, access.ListApplicationsIn(namespace), refusal)
}

func (e *exchange) readSelector() (err error) {
	const name = "applicationSelector"
	if !e.query.Has(name) {
		return nil
	}
	if e.selector, err = labels.Parse(e.query.Get(name)); err != nil {
		return badParameter(name, err)
	} else if e.selector.Empty() {
		return badParameter(name, "it is empty, and would select every application")
	}
	return nil
}

// applicationRights is equal for callers who see the same applications on the same clusters.
func (e *exchange) applicationRights() string {
	switch {
	case !e.hidesApplications:
		return " *"
	case e.applicationNamespace != "":
		return " " + e.applicationNamespace
	}
	return ""
}

func (s *server) ListApplications(
	ctx context.Context, r routes.ListApplicationsRequestObject,
) (routes.ListApplicationsResponseObject, error) {
	if err := exchangeOf(ctx).snapshot.Fleet.CheckApplicationsKnown(); err != nil {
		return nil, err
	}
	if err := view(ctx).CheckNamed(r.Params.Cluster); err != nil {
		return nil, err
	}
	filter := aggregate.ApplicationFilter{
		Cluster: r.Params.Cluster, Policy: r.Params.Policy, Namespace: r.Params.Namespace,
		Protection: r.Params.Protection, RPO: r.Params.RPO,
		ByLag: ptr.Deref(r.Params.Sort, "") == api.ListApplicationsParamsSortLag,
	}
	// Searching and sorting look at every answer, and so does the ETag of a caller who does not see every cluster.
	e := exchangeOf(ctx)
	if applicationListing.rearranges(e.query) || !e.caller.SeesAll() {
		return pageOf(ctx, s, applicationListing, view(ctx).Applications(filter), r.Params.Limit).withAge(e.age), nil
	}
	items, total := view(ctx).ApplicationPage(filter, e.resume.offset, ptr.Deref(r.Params.Limit, defaultLimit))
	return continued(s, e, items, total).withAge(e.age), nil
}

func (*server) GetApplication(
	ctx context.Context, r routes.GetApplicationRequestObject,
) (routes.GetApplicationResponseObject, error) {
	if err := exchangeOf(ctx).snapshot.Fleet.CheckApplicationsKnown(); err != nil {
		return nil, err
	}
	application, found := view(ctx).Application(r.Namespace, r.Name)
	if !found {
		return nil, problem(http.StatusNotFound, "there is no application %.300q in namespace %.100q", r.Name,
			r.Namespace)
	}
	return routes.GetApplication200JSONResponse(application), nil
}

func (s *server) ListPolicies(
	ctx context.Context, r routes.ListPoliciesRequestObject,
) (routes.ListPoliciesResponseObject, error) {
	if err := exchangeOf(ctx).snapshot.Fleet.CheckPoliciesKnown(); err != nil {
		return nil, err
	}
	return pageOf(ctx, s, policyListing, view(ctx).Policies(r.Params.Cluster), r.Params.Limit), nil
}

func (s *server) ListCoverage(
	ctx context.Context, r routes.ListCoverageRequestObject,
) (routes.ListCoverageResponseObject, error) {
	if err := view(ctx).CheckNamed(r.Params.Cluster); err != nil {
		return nil, err
	}
	return pageOf(ctx, s, coverageListing, view(ctx).Coverage(r.Params.Cluster), r.Params.Limit), nil
}

func (s *server) GetSummary(
	ctx context.Context, _ routes.GetSummaryRequestObject,
) (routes.GetSummaryResponseObject, error) {
	summary := view(ctx).Summary()
	summary.Revision, summary.Hub = revisionOf(ctx), s.Status().Hub
	summary.CollectedAt, summary.Current = ageOf(ctx)
	return routes.GetSummary200JSONResponse(summary), nil
}
