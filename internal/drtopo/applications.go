package drtopo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
)

func (p *program) applicationsCommand() *cobra.Command {
	params := api.ListApplicationsParams{Limit: fullPage}
	cmd := &cobra.Command{
		Use: "applications [NAMESPACE/NAME]", Aliases: []string{"application", "apps", "app"},
		Args:  cobra.MaximumNArgs(1),
		Short: "Say whether each protected application would come back, or for one why",
		Example: "  drtopo applications --protection Unprotected\n  drtopo applications --sort lag\n" +
			"  drtopo applications openshift-dr-ops/shop",
	}
	p.addClusterFilter(cmd, &params.Cluster, "cluster", "only applications that run on this cluster")
	addFilter(cmd, &params.Policy, "policy", "only applications under this DRPolicy")
	addApplicationListFlags(cmd, &params.Namespace, &params.ApplicationSelector)
	addFilter(cmd, &params.Protection, "protection", "only applications with this protection",
		api.ProtectionProtected, api.ProtectionAtRisk, api.ProtectionUnknown, api.ProtectionUnprotected)
	addFilter(cmd, &params.RPO, "rpo", "only applications with this RPO state",
		api.RPOMet, api.RPOWarning, api.RPOCritical, api.RPONotApplicable, api.RPOUnknown)
	addFilter(cmd, &params.Sort, "sort", "the order", api.ListApplicationsParamsSortName,
		api.ListApplicationsParamsSortLag)
	return p.listing(cmd, 0, func(ctx context.Context, args []string) error {
		if len(args) == 1 {
			return p.showApplication(ctx, params.Namespace, args[0])
		}
		params.At = p.at.time
		list, err := service.List[api.ApplicationList](ctx, p.service, "/applications", params)
		if err != nil {
			return err
		}
		if list.Total == 0 {
			if err := p.learnUnknownKinds(ctx); err != nil {
				return err
			}
		}
		err = showList(ctx, p, list, list.Total, "applications", p.printer.Applications, params.Cluster)
		if err == nil && list.Total == 0 && params.Policy != nil {
			return p.requirePolicy(ctx, *params.Policy)
		}
		return err
	})
}

// learnUnknownKinds tells an empty list from one that is not known.
func (p *program) learnUnknownKinds(ctx context.Context) error {
	summary, err := service.Get[api.Summary](ctx, p.service, "/summary", api.GetSummaryParams{At: p.at.time})
	p.absentKinds = summary.UnknownKinds
	return err
}

func (p *program) showApplication(ctx context.Context, inNamespace *string, typed string) error {
	namespace, name, hasBoth := strings.Cut(typed, "/")
	if !hasBoth && inNamespace != nil {
		namespace, name = *inNamespace, typed
	}
	if namespace == "" || name == "" {
		return errors.New("name an application as NAMESPACE/NAME, or give --namespace")
	}
	application, err := service.Get[api.Application](ctx, p.service,
		service.Route("applications", namespace, name), api.GetApplicationParams{At: p.at.time})
	if err != nil {
		return err
	}
	if p.output == formatCSV || p.output == formatName {
		return show(p, api.ApplicationList{Items: []api.Application{application}}, p.printer.Applications)
	}
	return show(p, application, p.printer.Application)
}

// requirePolicy keeps a mistyped name from passing for "no such applications".
func (p *program) requirePolicy(ctx context.Context, name string) error {
	list, err := service.List[api.PolicyList](ctx, p.service, "/policies", api.ListPoliciesParams{At: p.at.time,
		Limit: fullPage})
	if err == nil && !slices.ContainsFunc(list.Items, func(policy api.Policy) bool { return policy.Name == name }) {
		return fmt.Errorf("there is no policy %q", name)
	}
	return err
}

func (p *program) policiesCommand() *cobra.Command {
	params := api.ListPoliciesParams{Limit: fullPage}
	cmd := &cobra.Command{
		Use: "policies", Aliases: []string{"policy"}, Short: "List the DRPolicies, and how their applications stand",
		Example: "  drtopo policies --cluster east",
	}
	p.addClusterFilter(cmd, &params.Cluster, "cluster", "only policies of this cluster")
	selector := cmd.Flags().StringP("selector", "l", "", "only policies with these labels")
	return p.listing(cmd, 0, func(ctx context.Context, _ []string) error {
		params.At = p.at.time
		wanted, err := labels.Parse(*selector)
		if err != nil {
			return fmt.Errorf("--selector: %w", err)
		}
		list, err := service.List[api.PolicyList](ctx, p.service, "/policies", params)
		if err != nil {
			return err
		}
		list.Items = slices.DeleteFunc(list.Items, func(policy api.Policy) bool {
			return !wanted.Matches(labels.Set(policy.Labels))
		})
		list.Total = len(list.Items)
		return showList(ctx, p, list, list.Total, "policies", p.printer.Policies, params.Cluster)
	})
}

func (p *program) coverageCommand() *cobra.Command {
	params := api.ListCoverageParams{Limit: fullPage}
	cmd := &cobra.Command{
		Use: "coverage", Short: "List the namespaces with PVCs, and how many of those nothing protects",
		Example: "  drtopo coverage --cluster east",
	}
	p.addClusterFilter(cmd, &params.Cluster, "cluster", "only this cluster")
	var selector *string
	addClusterSelector(cmd, &selector)
	return p.listing(cmd, 0, func(ctx context.Context, _ []string) error {
		params.At = p.at.time
		list, err := service.List[api.CoverageList](ctx, p.service, "/coverage", params)
		if err == nil {
			err = narrow(ctx, p, selector, &list.Items, &list.Total, func(x api.Coverage) []string {
				return []string{x.Cluster}
			})
		}
		if err != nil {
			return err
		}
		return showList(ctx, p, list, list.Total, "namespaces with PVCs", p.printer.Coverage, params.Cluster)
	})
}
