package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/routes"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

// defaultLinkPairs keeps /pairs from growing with the square of the pairs that share a link.
const defaultLinkPairs = 10

func revisionOf(ctx context.Context) string { return exchangeOf(ctx).snapshot.Revision.String() }

func ageOf(ctx context.Context) (collectedAt *time.Time, isCurrent bool) {
	age := exchangeOf(ctx).age
	return age.CollectedAt, age.Current
}

func (s *server) ListClusters(
	ctx context.Context, r routes.ListClustersRequestObject,
) (routes.ListClustersResponseObject, error) {
	selector, err := labels.Parse(ptr.Deref(r.Params.LabelSelector, ""))
	if err != nil {
		return nil, badParameter("labelSelector", err)
	}
	clusters := view(ctx).Clusters(aggregate.ClusterFilter{
		Role: r.Params.Role, State: r.Params.State, Stale: r.Params.Stale, Labels: selector,
		Lean: ptr.Deref(r.Params.View, "") == api.ListClustersParamsViewLean,
	})
	return pageOf(ctx, s, clusterListing, clusters, r.Params.Limit), nil
}

func (*server) GetCluster(
	ctx context.Context, r routes.GetClusterRequestObject,
) (routes.GetClusterResponseObject, error) {
	cluster, err := view(ctx).Cluster(r.Name)
	return routes.GetCluster200JSONResponse(cluster), err
}

func (*server) GetPairing(
	ctx context.Context, r routes.GetPairingRequestObject,
) (routes.GetPairingResponseObject, error) {
	pairing, err := view(ctx).Pairing(r.Name, r.Peer, ptr.Deref(r.Params.Interval, ""))
	return routes.GetPairing200JSONResponse(pairing), err
}

func (s *server) ListCandidates(
	ctx context.Context, r routes.ListCandidatesRequestObject,
) (routes.ListCandidatesResponseObject, error) {
	candidates, err := view(ctx).Candidates(r.Name, aggregate.CandidateFilter{
		Mode: r.Params.Mode, SiteLabel: ptr.Deref(r.Params.SiteLabel, ""),
		All: ptr.Deref(r.Params.Eligible, "") == api.ListCandidatesParamsEligibleAll,
	})
	return pageOf(ctx, s, candidateListing, candidates, r.Params.Limit), err
}

func (*server) GetImpact(ctx context.Context, r routes.GetImpactRequestObject) (routes.GetImpactResponseObject, error) {
	impact, err := view(ctx).Impact(r.Name)
	impact.CollectedAt, impact.Current = ageOf(ctx)
	return routes.GetImpact200JSONResponse(impact), err
}

func (s *server) ListProviders(
	ctx context.Context, r routes.ListProvidersRequestObject,
) (routes.ListProvidersResponseObject, error) {
	providers := view(ctx).Providers(aggregate.ProviderFilter{
		Cluster: r.Params.Cluster, FSID: r.Params.FSID, DeploymentType: (*string)(r.Params.DeploymentType),
	})
	return pageOf(ctx, s, providerListing, providers, r.Params.Limit), nil
}

func (s *server) ListClients(
	ctx context.Context, r routes.ListClientsRequestObject,
) (routes.ListClientsResponseObject, error) {
	clients := view(ctx).Clients(aggregate.ClientFilter{
		Cluster: r.Params.Cluster, Provider: r.Params.Provider, Resolution: r.Params.Resolution,
	})
	return pageOf(ctx, s, clientListing, clients, r.Params.Limit), nil
}

func (s *server) ListPairs(
	ctx context.Context, r routes.ListPairsRequestObject,
) (routes.ListPairsResponseObject, error) {
	if err := exchangeOf(ctx).snapshot.Fleet.CheckPairsKnown(); err != nil {
		return nil, err
	}
	pairs := view(ctx).Pairs(aggregate.PairFilter{
		Cluster: r.Params.Cluster, Mode: r.Params.Mode, LinkPairs: cmp.Or(r.Params.LinkPairs, new(defaultLinkPairs)),
	})
	return pageOf(ctx, s, pairListing, pairs, r.Params.Limit), nil
}

func (*server) GetTopology(
	ctx context.Context, r routes.GetTopologyRequestObject,
) (routes.GetTopologyResponseObject, error) {
	topology, err := view(ctx).Topology(r.Params.Cluster)
	topology.Revision = revisionOf(ctx)
	return routes.GetTopology200JSONResponse(topology), err
}

func (s *server) ListFindings(
	ctx context.Context, r routes.ListFindingsRequestObject,
) (routes.ListFindingsResponseObject, error) {
	if err := view(ctx).CheckNamed(r.Params.Cluster); err != nil {
		return nil, err
	}
	findings := view(ctx).Findings(aggregate.FindingFilter{
		Cluster: r.Params.Cluster, Code: r.Params.Code, Severity: r.Params.Severity,
	})
	return pageOf(ctx, s, findingListing, findings, r.Params.Limit).withAge(exchangeOf(ctx).age), nil
}

func (*server) GetClientInfo(
	ctx context.Context, _ routes.GetClientInfoRequestObject,
) (routes.GetClientInfoResponseObject, error) {
	info := view(ctx).ClientInfo()
	info.Revision = revisionOf(ctx)
	return routes.GetClientInfo200JSONResponse(info), nil
}

func (*server) GetClientInfoEntry(
	ctx context.Context, r routes.GetClientInfoEntryRequestObject,
) (routes.GetClientInfoEntryResponseObject, error) {
	info := view(ctx).ClientInfoEntry(r.Key)
	if len(info.Data) == 0 {
		return nil, problem(http.StatusNotFound, "there is no client-info key %.300q", r.Key)
	}
	info.Revision = revisionOf(ctx)
	return routes.GetClientInfoEntry200JSONResponse(info), nil
}

func (s *server) GetStatus(
	ctx context.Context, _ routes.GetStatusRequestObject,
) (routes.GetStatusResponseObject, error) {
	status := s.Status()
	if name := exchangeOf(ctx).caller.Name; name != "" {
		status.User = &name
	}
	if !exchangeOf(ctx).caller.SeesAll() {
		// A message can quote an error that names any cluster.
		status.Conditions = slices.Clone(status.Conditions)
		for i := range status.Conditions {
			status.Conditions[i].Message = ""
		}
	}
	return routes.GetStatus200JSONResponse(status), nil
}
