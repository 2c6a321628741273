package client

import (
	"context"
	"fmt"
	"net/url"

	"github.com/odf-topology/odf-topology/client/api"
)

// Clusters lists the ManagedClusters.
func (c *Client) Clusters(ctx context.Context, params api.ListClustersParams) (Answer[List[api.Cluster]], error) {
	return list[api.Cluster](ctx, c, "/clusters", params)
}

// Providers lists the StorageClusters.
func (c *Client) Providers(ctx context.Context, params api.ListProvidersParams) (Answer[List[api.Provider]], error) {
	return list[api.Provider](ctx, c, "/providers", params)
}

// Clients lists the clients that providers list.
func (c *Client) Clients(ctx context.Context, params api.ListClientsParams) (Answer[List[api.Client]], error) {
	return list[api.Client](ctx, c, "/clients", params)
}

// Pairs lists the DR pairs that exist.
func (c *Client) Pairs(ctx context.Context, params api.ListPairsParams) (Answer[List[api.Pair]], error) {
	return list[api.Pair](ctx, c, "/pairs", params)
}

// Policies lists the DRPolicies.
func (c *Client) Policies(ctx context.Context, params api.ListPoliciesParams) (Answer[List[api.Policy]], error) {
	return list[api.Policy](ctx, c, "/policies", params)
}

// Applications lists the DRPlacementControls, and whether each would come back.
func (c *Client) Applications(
	ctx context.Context, params api.ListApplicationsParams,
) (Answer[List[api.Application]], error) {
	return list[api.Application](ctx, c, "/applications", params)
}

// Findings lists what is wrong.
func (c *Client) Findings(ctx context.Context, params api.ListFindingsParams) (Answer[List[api.Finding]], error) {
	return list[api.Finding](ctx, c, "/findings", params)
}

// Changes lists the changes to stored facts. api.Facts has the type of each kind's before and after.
func (c *Client) Changes(ctx context.Context, params api.ListChangesParams) (Answer[List[api.Change]], error) {
	return list[api.Change](ctx, c, "/changes", params)
}

// Candidates lists the clusters that one could pair with, best first.
func (c *Client) Candidates(
	ctx context.Context, name string, params api.ListCandidatesParams,
) (Answer[List[api.Candidate]], error) {
	route, err := routeOf("/clusters/%s/candidates", name)
	if err != nil {
		return Answer[List[api.Candidate]]{}, err
	}
	return list[api.Candidate](ctx, c, route, params)
}

// Cluster describes one ManagedCluster.
func (c *Client) Cluster(ctx context.Context, name string) (Answer[api.Cluster], error) {
	return getNamed[api.Cluster](ctx, c, nil, "/clusters/%s", name)
}

// Pairing says whether two clusters can pair, and why not.
func (c *Client) Pairing(
	ctx context.Context, name, peer string, params api.GetPairingParams,
) (Answer[api.Pairing], error) {
	return getNamed[api.Pairing](ctx, c, params, "/clusters/%s/pairing/%s", name, peer)
}

// Impact says what is hit if a cluster is lost.
func (c *Client) Impact(ctx context.Context, name string) (Answer[api.Impact], error) {
	return getNamed[api.Impact](ctx, c, nil, "/clusters/%s/impact", name)
}

// ClientInfo gives MCO's odf-client-info.
func (c *Client) ClientInfo(ctx context.Context) (Answer[api.ClientInfo], error) {
	return Get[api.ClientInfo](ctx, c, "/mco/client-info", nil)
}

// Status describes the service.
func (c *Client) Status(ctx context.Context) (Answer[api.Status], error) {
	return Get[api.Status](ctx, c, "/status", nil)
}

func getNamed[T any](ctx context.Context, c *Client, params any, format string, names ...string) (Answer[T], error) {
	route, err := routeOf(format, names...)
	if err != nil {
		return Answer[T]{}, err
	}
	return Get[T](ctx, c, route, params)
}

// routeOf keeps each name within its own segment of the path.
func routeOf(format string, names ...string) (string, error) {
	segments := make([]any, len(names))
	for i, name := range names {
		if name == "" || name == "." || name == ".." {
			return "", fmt.Errorf("%w: %q is not a name", ErrInvalid, name)
		}
		segments[i] = url.PathEscape(name)
	}
	return fmt.Sprintf(format, segments...), nil
}
