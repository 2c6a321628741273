package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/routes"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

func parseSite(clusters, selector *string, down *bool) (site aggregate.Site, err error) {
	site.Down = ptr.Deref(down, false)
	site.Names = strings.Fields(strings.ReplaceAll(ptr.Deref(clusters, ""), ",", " "))
	if selector != nil {
		site.Labels, err = labels.Parse(*selector)
	}
	switch {
	case err != nil:
		return site, badParameter("labelSelector", err)
	case selector != nil && site.Labels.Empty():
		return site, badParameter("labelSelector", "it is empty, and would select every cluster")
	case len(site.Names) == 0 && selector == nil && !site.Down:
		return site, problem(http.StatusBadRequest, "say what is lost, with clusters, labelSelector or down=true")
	}
	return site, nil
}

func (*server) GetSiteImpact(
	ctx context.Context, r routes.GetSiteImpactRequestObject,
) (routes.GetSiteImpactResponseObject, error) {
	site, err := parseSite(r.Params.Clusters, r.Params.LabelSelector, r.Params.Down)
	if err != nil {
		return nil, err
	}
	impact, err := view(ctx).SiteImpact(site, r.Params.Namespace)
	impact.CollectedAt, impact.Current = ageOf(ctx)
	return routes.GetSiteImpact200JSONResponse(impact), err
}

func (s *server) GetRunbook(
	ctx context.Context, r routes.GetRunbookRequestObject,
) (routes.GetRunbookResponseObject, error) {
	site, err := parseSite(r.Params.Clusters, r.Params.LabelSelector, r.Params.Down)
	if err != nil {
		return nil, err
	}
	request := aggregate.RunbookRequest{
		Site: site, Direction: ptr.Deref(r.Params.Direction, api.DirectionFailover), Namespace: r.Params.Namespace,
		Action: ptr.Deref(r.Params.Action, api.RunbookActionFailover),
	}
	if ptr.Deref(r.Params.Script, false) {
		if r.Params.At != nil {
			return nil, badParameter("script", "a script for the past would act on the present: leave out at")
		}
		request.Origin = describeOrigin(s.Status().Hub, exchangeOf(ctx).age)
	}
	runbook, err := view(ctx).Runbook(request)
	runbook.Revision = revisionOf(ctx)
	runbook.CollectedAt, runbook.Current = ageOf(ctx)
	return routes.GetRunbook200JSONResponse(runbook), err
}

func describeOrigin(hub *string, a age) string {
	when := "an unknown time"
	if a.CollectedAt != nil {
		when = a.CollectedAt.UTC().Format(time.RFC3339)
	}
	if !a.Current {
		when += ", which were not current"
	}
	return "Made for the hub " + ptr.Deref(hub, "that the files are from") + ", from the facts of " + when + "."
}
