package drtopo

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/internal/kube/cli"
)

// The values of --output.
const (
	formatTable   = "table"
	formatWide    = "wide"
	formatName    = "name"
	formatJSON    = "json"
	formatYAML    = "yaml"
	formatMermaid = "mermaid"
	formatCSV     = "csv"
	formatShell   = "sh"
)

// formatAnnotation holds the formats that a command has beside those of all.
const formatAnnotation = "format"

// anyNumber is for a question that takes any number of clusters.
const anyNumber = -1

func offerFormat(cmd *cobra.Command, formats ...string) {
	cmd.Annotations = map[string]string{formatAnnotation: strings.Join(formats, " ")}
}

func (p *program) chooseFormat(cmd *cobra.Command) error {
	own := strings.Fields(cmd.Annotations[formatAnnotation])
	formats := append([]string{formatTable, formatWide, formatJSON, formatYAML}, own...)
	p.output = strings.ToLower(p.output)
	if !slices.Contains(formats, p.output) {
		return fmt.Errorf("for %s, --output is one of %s, not %q", cmd.Name(), strings.Join(formats, ", "), p.output)
	}
	if p.output == formatCSV {
		p.printer.UseCSV()
	}
	p.printer.Wide, p.printer.NamesOnly = p.output == formatWide, p.output == formatName
	return nil
}

// listing is asking for a question whose answer is a list.
func (p *program) listing(
	cmd *cobra.Command, clusters int, ask func(ctx context.Context, args []string) error,
) *cobra.Command {
	offerFormat(cmd, formatName, formatCSV)
	cmd.Flags().BoolP("all-namespaces", "A", false, "list in all namespaces, which is the default")
	return p.asking(cmd, clusters, ask)
}

// asking makes a command of a question. Its arguments are clusters, unless it says otherwise.
func (p *program) asking(
	cmd *cobra.Command, clusters int, ask func(ctx context.Context, args []string) error,
) *cobra.Command {
	if cmd.Args == nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if clusters != anyNumber && len(args) != clusters || slices.Contains(args, "") {
				return fmt.Errorf("usage: %s", cmd.UseLine())
			}
			return nil
		}
	}
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if clusters != anyNumber && len(args) >= clusters {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return p.completeCluster(cmd, args, typed)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := p.chooseFormat(cmd); err != nil {
			return err
		}
		p.announceEnvironment(cmd)
		p.announceTimes(cmd)
		if err := p.connect(cmd.Context()); err != nil {
			return err
		}
		named := splitNames(args)
		if clusters != anyNumber {
			named = slices.Clone(args[:clusters])
		}
		for _, name := range []string{"cluster", "provider"} {
			if cmd.Flags().Changed(name) {
				named = append(named, cmd.Flag(name).Value.String())
			}
		}
		return p.explain(cmd.Context(), ask(cmd.Context(), args), named)
	}
	return cmd
}

// connect lets a --from or --direct on the command line win over a server that is only in the environment.
func (p *program) connect(ctx context.Context) (err error) {
	server := p.remote.server
	isServerGiven := server != "" && server != os.Getenv(cli.EnvName("server"))
	switch {
	case len(p.from) > 0 && isServerGiven:
		return errors.New("give --server or --from, not both")
	case p.direct && isServerGiven:
		return errors.New("give --server or --direct, not both")
	case len(p.from) > 0 || p.direct:
		p.service, err = p.connectToFiles(ctx)
	case p.mco.Version != "" && p.mco.Version != os.Getenv(cli.EnvName("mco-version")):
		return errors.New("--mco-version goes with --from; the service has its own")
	default:
		p.service, err = p.connectToService(ctx)
	}
	return err
}

func (p *program) connectToService(ctx context.Context) (*service.Client, error) {
	if p.remote.server == "" {
		server, err := p.remote.findServer(ctx)
		if err != nil {
			return nil, err
		}
		p.remote.server = server
		p.tell("Using the service's Route, " + server)
	}
	return p.remote.connect(p.tell)
}

// show prints an answer in the chosen format.
func show[T any](p *program, answer T, table func(T)) error {
	switch p.output {
	case formatJSON:
		return p.printer.JSON(answer)
	case formatYAML:
		return p.printer.YAML(answer)
	}
	table(answer)
	return nil
}

// kindListedBy has the lists whose items are objects of one kind, which files may lack.
var kindListedBy = map[string]string{"applications": "DRPlacementControl", "policies": "DRPolicy"}

// showList says so when a list is empty, as kubectl does. A filter by a mistyped cluster must not pass for
// "nothing is wrong", so it is an error, after whatever does mention that name.
func showList[T any](
	ctx context.Context, p *program, list T, items int, what string, table func(T), clusterFilters ...*string,
) error {
	unknown := p.requireClusters(ctx, clusterFilters...)
	if rows := table; items == 0 {
		table = func(T) {
			if p.output == formatCSV {
				rows(list)
			}
			switch {
			case unknown != nil || p.damage != nil:
			case slices.Contains(p.absentKinds, kindListedBy[what]):
				p.tell("Whether there are " + what + " is not known.")
			default:
				p.tell("No " + what + " found.")
			}
		}
	}
	if err := show(p, list, table); err != nil {
		return err
	}
	return unknown
}

func (p *program) requireClusters(ctx context.Context, filters ...*string) error {
	for _, cluster := range filters {
		if cluster == nil {
			continue
		}
		if *cluster == "" {
			return errors.New("a cluster filter is empty: name a cluster, or leave the flag out")
		}
		if _, err := service.Get[api.Cluster](ctx, p.service,
			service.Route("clusters", *cluster), api.GetClusterParams{At: p.at.time}); err != nil {
			return err
		}
	}
	return nil
}

// explain adds to a refusal what the caller can do about it.
func (p *program) explain(ctx context.Context, err error, clusters []string) error {
	switch problem, refused := errors.AsType[*api.Problem](err); {
	case !refused:
		return explainCertificate(err)
	case problem.Status == http.StatusUnauthorized:
		return fmt.Errorf("%w; %s", err, p.remote.tokenAdvice)
	}
	return p.suggestCluster(ctx, err, clusters)
}

// suggestCluster adds to a 404 the name that one of these may be a slip for.
func (p *program) suggestCluster(ctx context.Context, err error, clusters []string) error {
	problem, refused := errors.AsType[*api.Problem](err)
	if !refused || problem.Status != http.StatusNotFound || len(clusters) == 0 {
		return err
	}
	known := p.clusterNames(ctx)
	for _, typed := range clusters {
		if name := nearest(typed, known); name != "" && name != typed {
			return fmt.Errorf("%w; did you mean %q?", err, name)
		}
	}
	return err
}

// clusterNames is for hints, so a failure gives none.
func (p *program) clusterNames(ctx context.Context) []string {
	list, _ := service.List[api.ClusterList](ctx, p.service, "/clusters", api.ListClustersParams{At: p.at.time,
		Limit: fullPage})
	names := make([]string, len(list.Items))
	for i, cluster := range list.Items {
		names[i] = cluster.Name
	}
	return names
}

// nearest is the name that a slip of the fingers could have turned into typed, or empty.
func nearest(typed string, names []string) (best string) {
	bound := max(2, len(typed)/3) + 1
	for _, name := range names {
		distance := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(name))
		if distance < bound {
			best, bound = name, distance
		}
	}
	return best
}
