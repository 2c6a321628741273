package drtopo

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/internal/drtopo/output"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

// codeTables has the headings and tables of docs/codes.md. make generate copies them.
//
//go:embed codes.gen.txt
var codeTables string

var markdownLink = regexp.MustCompile(`\[([^]]*)]\([^)]*\)`)

func usesByCode() map[string][]output.Use {
	uses := map[string][]output.Use{}
	var section, severity string
	for line := range strings.Lines(markdownLink.ReplaceAllString(codeTables, "$1")) {
		cells := strings.Split(strings.Trim(line, "| \n"), " | ")
		switch {
		case strings.HasPrefix(line, "## "), strings.HasPrefix(line, "### Runbook"):
			section = strings.Trim(line, "# \n")
		case strings.HasPrefix(line, "| `"):
			use := output.Use{In: section, Severity: severity, When: strings.ReplaceAll(cells[len(cells)-1], "`", "")}
			if len(cells) > 2 {
				use.Severity = strings.ReplaceAll(cells[1], "`", "")
			}
			code := strings.Trim(cells[0], "`")
			uses[code] = append(uses[code], use)
		case strings.HasPrefix(line, "| "):
			severity = strings.ToLower(cells[0])
		}
	}
	return uses
}

func completeCode(_ *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(usesByCode())), func(code string) bool {
		return len(given) > 0 || !strings.HasPrefix(code, typed)
	}), cobra.ShellCompDirectiveNoFileComp
}

func (p *program) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use: "explain [CODE]", Args: cobra.MaximumNArgs(1), ValidArgsFunction: completeCode,
		Short:   "Say when a finding or a reason is given, and what to do; with no CODE, list them",
		Example: "  drtopo explain SyncBehind",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := p.chooseFormat(cmd); err != nil {
				return err
			}
			uses := usesByCode()
			codes := slices.Sorted(maps.Keys(uses))
			if len(args) == 0 {
				return show(p, codes, p.printer.Names)
			}
			at := slices.IndexFunc(codes, func(code string) bool { return strings.EqualFold(code, args[0]) })
			if at >= 0 {
				code := codes[at]
				return show(p, output.Explanation{Code: code, Uses: uses[code], Remedies: aggregate.Remedies(code)},
					p.printer.Explanation)
			}
			if code := nearest(args[0], codes); code != "" {
				return fmt.Errorf("there is no code %q; did you mean %q?", args[0], code)
			}
			return fmt.Errorf("there is no code %q; drtopo explain lists them", args[0])
		},
	}
}
