package client

import (
	"context"
	"net/http"

	"github.com/odf-topology/odf-topology/api"
)

// Applications lists the protected applications, with all pages joined.
func (c *Service) Applications(ctx context.Context, params api.ListApplicationsParams) (api.ApplicationList, error) {
	routes, err := c.later()
	if err != nil {
		return api.ApplicationList{}, err
	}
	return readPages(&params.Continue, func() (*http.Response, error) {
		return routes.ListApplications(ctx, &params)
	}, func(l *api.ApplicationList) (*[]api.Application, **string) { return &l.Items, &l.Continue })
}

// Application says whether one application would come back.
func (c *Service) Application(
	ctx context.Context, namespace, name string, params api.GetApplicationParams,
) (api.Application, error) {
	routes, err := c.later()
	if err != nil {
		return api.Application{}, err
	}
	return read[api.Application](routes.GetApplication(ctx, namespace, name, &params))
}

// Policies lists the DRPolicies, with all pages joined.
func (c *Service) Policies(ctx context.Context, params api.ListPoliciesParams) (api.PolicyList, error) {
	routes, err := c.later()
	if err != nil {
		return api.PolicyList{}, err
	}
	all, err := readAll[api.Policy](&params.Continue, func() (*http.Response, error) {
		return routes.ListPolicies(ctx, &params)
	})
	return api.PolicyList(all), err
}

// Summary gives the fleet in one screen.
func (c *Service) Summary(ctx context.Context, params api.GetSummaryParams) (api.Summary, error) {
	routes, err := c.later()
	if err != nil {
		return api.Summary{}, err
	}
	return read[api.Summary](routes.GetSummary(ctx, &params))
}
