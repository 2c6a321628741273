package output

import (
	"fmt"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

var boxes = map[api.StepState]string{
	api.StepStateTodo: "[ ]", api.StepStateRunning: "[~]", api.StepStateDone: "[x]", api.StepStateFailed: "[!]",
}

func stepTitle(i int, step api.Step) string {
	if step.Manual {
		return fmt.Sprintf("%d. By hand: %s", i+1, step.Title)
	}
	return fmt.Sprintf("%d. %s", i+1, step.Title)
}

// Checklist prints the steps for a person, and then what cannot go.
func (p *Printer) Checklist(runbook api.Runbook) {
	p.printf("%s\n", Escape(runbook.Description))
	p.asOf(runbook.CollectedAt, runbook.Current)
	if runbook.HiddenApplications > 0 {
		p.printf("Applications that your rights hide, and that this leaves out: %d.\n", runbook.HiddenApplications)
	}
	for i, step := range runbook.Steps {
		p.printf("\n%s %s\n", boxes[step.State], p.paint(cell{stepTitle(i, step), bold}))
		for _, note := range step.Notes {
			p.printf("    # %s\n", Escape(note))
		}
		for _, command := range step.Commands {
			p.printf("    %s\n", Escape(command))
		}
	}
	for _, skipped := range runbook.Skipped {
		p.printf("\n%s %s\n", p.paint(cell{"Skipped:", red}), Escape(skipped.Namespace+"/"+skipped.Name))
		for _, reason := range skipped.Reasons {
			p.printf("    %s %s: %s\n      Remedy: %s\n", p.paint(severity(string(reason.Severity))),
				Escape(string(reason.Code)), Escape(reason.Message), Escape(reason.Remedy))
		}
		for _, command := range skipped.Commands {
			p.printf("    %s\n", Escape(command))
		}
	}
}

// Script prints a runbook's script.
func (p *Printer) Script(script string) {
	for line := range strings.Lines(script) {
		p.printf("%s\n", Escape(strings.TrimSuffix(line, "\n")))
	}
}
