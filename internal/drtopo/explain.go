package drtopo

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/charts"
	"github.com/odf-topology/odf-topology/internal/drtopo/output"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
)

var markdownLink = regexp.MustCompile(`\[([^]]*)]\([^)]*\)`)

func explain(code *codes.Code) output.Explanation {
	e := output.Explanation{Code: code.Name, Remedies: code.Remedies()}
	for _, use := range code.Uses {
		in := string(use.In)
		if use.IsFinding() {
			in = "Findings"
		}
		e.Uses = append(e.Uses, output.Use{
			In: in, Severity: strings.ReplaceAll(cmp.Or(use.Varies, use.Severity), "`", ""),
			When: strings.ReplaceAll(markdownLink.ReplaceAllString(use.When, "$1"), "`", ""),
		})
	}
	return e
}

// explanations has the codes, verdicts, links and alerts by their names.
var explanations = sync.OnceValue(func() map[string]output.Explanation {
	all := map[string]output.Explanation{}
	add := func(name string, use output.Use, remedies ...string) {
		all[name] = output.Explanation{
			Code: name, Uses: append(all[name].Uses, use), Remedies: append(append([]string{}, all[name].Remedies...),
				remedies...),
		}
	}
	for _, code := range codes.All() {
		all[code.Name] = explain(code)
	}
	for _, term := range codes.Verdicts {
		add(term.Name, output.Use{In: term.Field, Severity: "verdict", When: term.Means})
	}
	for link, passes := range codes.Links {
		add(string(link), output.Use{In: "Checks", Severity: "link", When: "It passes when " + passes +
			". Its reasons: " + reasonsOn(link)})
	}
	for _, alert := range alerts() {
		when := alert.Annotations.Summary + " It fires after " + alert.For + " of: " +
			strings.Join(strings.Fields(alert.Expr), " ")
		// What precedes the last label or value only counts.
		sentences := strings.Split(alert.Annotations.Description, "}}. ")
		add(alert.Alert, output.Use{In: "Alerts", Severity: alert.Labels.Severity, When: when},
			strings.ReplaceAll(sentences[len(sentences)-1], "`", ""), alert.Annotations.RunbookURL)
	}
	return all
})

func reasonsOn(link api.Link) string {
	names := []string{codes.EvidenceMissing.Name}
	for _, code := range codes.All() {
		if slices.ContainsFunc(code.Uses, func(use codes.Use) bool { return slices.Contains(use.Links, link) }) {
			names = append(names, code.Name)
		}
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

type alert struct {
	Alert, Expr, For string
	Labels           struct{ Severity string }
	Annotations      struct {
		Summary, Description string
		RunbookURL           string `json:"runbook_url"`
	}
}

func alerts() []alert {
	var file struct{ Groups []struct{ Rules []alert } }
	_ = yaml.Unmarshal(charts.Alerts, &file) // It is built in, and a test reads it.
	return file.Groups[0].Rules
}

func codeNames() []string { return slices.Sorted(maps.Keys(explanations())) }

func completeCode(_ *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(codeNames(), func(code string) bool {
		return len(given) > 0 || !strings.HasPrefix(code, typed)
	}), cobra.ShellCompDirectiveNoFileComp
}

func (p *program) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use: "explain [CODE]", Args: cobra.MaximumNArgs(1), ValidArgsFunction: completeCode,
		Short:   "Say what a finding, a reason, a verdict, a link or an alert means; with no CODE, list them",
		Example: "  drtopo explain SyncBehind\n  drtopo explain AtRisk\n  drtopo explain ODFTopologySiteDown",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := p.chooseFormat(cmd); err != nil {
				return err
			}
			names := codeNames()
			if len(args) == 0 {
				return show(p, names, p.printer.Names)
			}
			at := slices.IndexFunc(names, func(code string) bool { return strings.EqualFold(code, args[0]) })
			if at >= 0 {
				return show(p, explanations()[names[at]], p.printer.Explanation)
			}
			if code := nearest(args[0], names); code != "" {
				return fmt.Errorf("there is no code %q; did you mean %q?", args[0], code)
			}
			return fmt.Errorf("there is no code %q; drtopo explain lists them", args[0])
		},
	}
}
