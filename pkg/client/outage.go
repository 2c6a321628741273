package client

import (
	"context"
	"io"

	"github.com/odf-topology/odf-topology/api"
)

// SiteImpact says what is hit if several clusters are lost at once.
func (c *Service) SiteImpact(ctx context.Context, params api.GetSiteImpactParams) (api.Impact, error) {
	routes, err := c.later()
	if err != nil {
		return api.Impact{}, err
	}
	return read[api.Impact](routes.GetSiteImpact(ctx, &params))
}

// Runbook gives the commands that fail a site's applications over, or bring them back.
func (c *Service) Runbook(ctx context.Context, params api.GetRunbookParams) (api.Runbook, error) {
	routes, err := c.later()
	if err != nil {
		return api.Runbook{}, err
	}
	return read[api.Runbook](routes.GetRunbook(ctx, &params))
}

// Validate says whether manifests, in YAML or JSON, would work if they were applied together.
func (c *Service) Validate(
	ctx context.Context, manifests io.Reader, params api.ValidateManifestsParams,
) (api.Validation, error) {
	routes, err := c.later()
	if err != nil {
		return api.Validation{}, err
	}
	return read[api.Validation](routes.ValidateManifestsWithBody(ctx, &params, "application/yaml", manifests))
}

// Diff says what got worse and what got better between two moments.
func (c *Service) Diff(ctx context.Context, params api.GetDiffParams) (api.Diff, error) {
	routes, err := c.later()
	if err != nil {
		return api.Diff{}, err
	}
	return read[api.Diff](routes.GetDiff(ctx, &params))
}
