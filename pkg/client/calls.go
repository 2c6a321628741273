package client

import (
	"context"
	"net/http"

	"github.com/odf-topology/odf-topology/api"
)

// Clusters lists the ManagedClusters, with all pages joined.
func (c *Service) Clusters(ctx context.Context, params api.ListClustersParams) (api.ClusterList, error) {
	all, err := readAll[api.Cluster](&params.Continue, func() (*http.Response, error) {
		return c.ListClusters(ctx, &params)
	})
	return api.ClusterList(all), err
}

// Providers lists the providers, with all pages joined.
func (c *Service) Providers(ctx context.Context, params api.ListProvidersParams) (api.ProviderList, error) {
	all, err := readAll[api.Provider](&params.Continue, func() (*http.Response, error) {
		return c.ListProviders(ctx, &params)
	})
	return api.ProviderList(all), err
}

// Clients lists the clients, with all pages joined.
func (c *Service) Clients(ctx context.Context, params api.ListClientsParams) (api.ClientList, error) {
	all, err := readAll[api.Client](&params.Continue, func() (*http.Response, error) {
		return c.ListClients(ctx, &params)
	})
	return api.ClientList(all), err
}

// Pairs lists the DR pairs that exist, with all pages joined.
func (c *Service) Pairs(ctx context.Context, params api.ListPairsParams) (api.PairList, error) {
	all, err := readAll[api.Pair](&params.Continue, func() (*http.Response, error) { return c.ListPairs(ctx, &params) })
	return api.PairList(all), err
}

// Findings lists what is wrong, with all pages joined.
func (c *Service) Findings(ctx context.Context, params api.ListFindingsParams) (api.FindingList, error) {
	return readPages(&params.Continue, func() (*http.Response, error) {
		return c.ListFindings(ctx, &params)
	}, func(l *api.FindingList) (*[]api.Finding, **string) { return &l.Items, &l.Continue })
}

// Changes lists the changes to stored facts, with all pages joined.
func (c *Service) Changes(ctx context.Context, params api.ListChangesParams) (api.ChangeList, error) {
	return readPages(&params.Continue, func() (*http.Response, error) {
		return c.ListChanges(ctx, &params)
	}, func(l *api.ChangeList) (*[]api.Change, **string) { return &l.Items, &l.Continue })
}

// Candidates lists the clusters that one could pair with, with all pages joined.
func (c *Service) Candidates(
	ctx context.Context, name string, params api.ListCandidatesParams,
) (api.CandidateList, error) {
	all, err := readAll[api.Candidate](&params.Continue, func() (*http.Response, error) {
		return c.ListCandidates(ctx, name, &params)
	})
	return api.CandidateList(all), err
}

// Cluster describes one ManagedCluster.
func (c *Service) Cluster(ctx context.Context, name string, params api.GetClusterParams) (api.Cluster, error) {
	return read[api.Cluster](c.GetCluster(ctx, name, &params))
}

// Pairing says whether two clusters can pair.
func (c *Service) Pairing(ctx context.Context, name, peer string, params api.GetPairingParams) (api.Pairing, error) {
	return read[api.Pairing](c.GetPairing(ctx, name, peer, &params))
}

// Impact says what is hit if a cluster is lost.
func (c *Service) Impact(ctx context.Context, name string, params api.GetImpactParams) (api.Impact, error) {
	return read[api.Impact](c.GetImpact(ctx, name, &params))
}

// Topology gives the graph.
func (c *Service) Topology(ctx context.Context, params api.GetTopologyParams) (api.Topology, error) {
	return read[api.Topology](c.GetTopology(ctx, &params))
}

// ClientInfo gives MCO's odf-client-info.
func (c *Service) ClientInfo(ctx context.Context, params api.GetClientInfoParams) (api.ClientInfo, error) {
	return read[api.ClientInfo](c.GetClientInfo(ctx, &params))
}

// ClientInfoEntry gives one key of it.
func (c *Service) ClientInfoEntry(
	ctx context.Context, key string, params api.GetClientInfoEntryParams,
) (api.ClientInfo, error) {
	return read[api.ClientInfo](c.GetClientInfoEntry(ctx, key, &params))
}

// Status describes the service.
func (c *Service) Status(ctx context.Context) (api.Status, error) {
	return read[api.Status](c.GetStatus(ctx))
}
