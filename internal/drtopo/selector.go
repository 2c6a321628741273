package drtopo

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
)

// addClusterSelector adds -l to a list of things that have no labels of their own.
func addClusterSelector(cmd *cobra.Command, selector **string) {
	cmd.Flags().VarP(filter[string]{value: selector}, "selector", "l",
		"only those of clusters with these labels, such as region=east")
}

// narrow keeps the items of the clusters that a selector, which may be nil, matches.
func narrow[T any](
	ctx context.Context, p *program, selector *string, items *[]T, total *int, clustersOf func(T) []string,
) error {
	if selector == nil {
		return nil
	}
	list, err := service.List[api.ClusterList](ctx, p.service, "/clusters",
		api.ListClustersParams{At: p.at.time, LabelSelector: selector, Limit: fullPage})
	if err == nil && list.Total == 0 {
		return errors.New("no cluster matches the label selector") // An empty list would pass for "nothing is wrong".
	}
	isChosen := map[string]bool{}
	for _, cluster := range list.Items {
		isChosen[cluster.Name] = true
	}
	*items = slices.DeleteFunc(*items, func(item T) bool {
		clusters := clustersOf(item)
		return len(clusters) > 0 && !slices.ContainsFunc(clusters, func(name string) bool { return isChosen[name] })
	})
	*total = len(*items)
	return err
}
