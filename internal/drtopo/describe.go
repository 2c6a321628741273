package drtopo

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/output"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
)

var (
	clusterWords     = []string{"cluster", "clusters", "managedcluster"}
	applicationWords = []string{"application", "applications", "app", "apps", "drpc"}
)

func (p *program) describeCommand() *cobra.Command {
	var namespace *string
	cmd := &cobra.Command{
		Use: "describe (cluster NAME | application NAMESPACE/NAME)", Args: cobra.RangeArgs(1, 2),
		Short:   "Show all that is known of one cluster or one application",
		Example: "  drtopo describe cluster east\n  drtopo describe application billing/billing",
	}
	cmd.Flags().VarP(filter[string]{value: &namespace}, "namespace", "n", "the namespace of the DRPlacementControl")
	return p.asking(cmd, 0, func(ctx context.Context, args []string) error {
		kind, name := describedObject(args, namespace != nil)
		switch {
		case slices.Contains(applicationWords, kind):
			return p.showApplication(ctx, namespace, name)
		case slices.Contains(clusterWords, kind) && name != "":
			return p.suggestCluster(ctx, p.describeCluster(ctx, name), []string{name})
		}
		return errors.New("usage: " + cmd.UseLine())
	})
}

// describedObject also takes KIND/NAME as kubectl does, and a name alone as -o name prints it.
func describedObject(args []string, hasNamespace bool) (kind, name string) {
	if len(args) == 2 {
		return strings.ToLower(args[0]), args[1]
	}
	first, rest, hasSlash := strings.Cut(args[0], "/")
	isKind := slices.Contains(clusterWords, first) ||
		slices.Contains(applicationWords, first) && (hasNamespace || strings.Contains(rest, "/"))
	switch {
	case isKind:
		return first, rest
	case hasSlash || hasNamespace:
		return "application", args[0]
	}
	return "cluster", args[0]
}

func (p *program) describeCluster(ctx context.Context, name string) error {
	at := p.at.time
	cluster, err := service.Get[api.Cluster](ctx, p.service,
		service.Route("clusters", name), api.GetClusterParams{At: at})
	if err != nil {
		return err
	}
	providers, err := service.List[api.ProviderList](ctx, p.service, "/providers",
		api.ListProvidersParams{Cluster: &name, At: at, Limit: fullPage})
	if err != nil {
		return err
	}
	ofClients := api.ListClientsParams{Cluster: &name, At: at, Limit: fullPage}
	if providers.Total > 0 {
		ofClients.Cluster, ofClients.Provider = nil, &name
	}
	clients, err := service.List[api.ClientList](ctx, p.service, "/clients", ofClients)
	if err != nil {
		return err
	}
	pairs, err := service.List[api.PairList](ctx, p.service, "/pairs", api.ListPairsParams{Cluster: &name, At: at,
		Limit: fullPage, LinkPairs: new(0)})
	if err != nil {
		return err
	}
	findings, err := service.List[api.FindingList](ctx, p.service, "/findings", api.ListFindingsParams{Cluster: &name,
		At: at, Limit: fullPage})
	if err != nil {
		return err
	}
	summary, err := service.Get[api.Summary](ctx, p.service, "/summary", api.GetSummaryParams{At: at})
	if err != nil {
		return err
	}
	applications, err := p.applicationsOn(ctx, name)
	if err != nil {
		return err
	}
	return show(p, output.ClusterDescription{
		Cluster: cluster, Providers: providers.Items, Clients: clients.Items, Pairs: pairs.Items,
		Applications: applications, Findings: findings.Items, UnknownKinds: summary.UnknownKinds,
	}, p.printer.Cluster)
}

// applicationsOn is nil if the caller may not list them.
func (p *program) applicationsOn(ctx context.Context, cluster string) ([]api.Application, error) {
	list, err := service.List[api.ApplicationList](ctx, p.service, "/applications",
		api.ListApplicationsParams{Cluster: &cluster, At: p.at.time, Limit: fullPage})
	if problem, refused := errors.AsType[*api.Problem](err); refused && problem.Status == http.StatusForbidden {
		return nil, nil
	}
	return append([]api.Application{}, list.Items...), err
}
