package drtopo

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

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

func codeNames() (names []string) {
	for _, code := range codes.All() {
		names = append(names, code.Name)
	}
	return names
}

func completeCode(_ *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(codeNames(), func(code string) bool {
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
			names := codeNames()
			if len(args) == 0 {
				return show(p, names, p.printer.Names)
			}
			at := slices.IndexFunc(names, func(code string) bool { return strings.EqualFold(code, args[0]) })
			if at >= 0 {
				return show(p, explain(codes.All()[at]), p.printer.Explanation)
			}
			if code := nearest(args[0], names); code != "" {
				return fmt.Errorf("there is no code %q; did you mean %q?", args[0], code)
			}
			return fmt.Errorf("there is no code %q; drtopo explain lists them", args[0])
		},
	}
}
