package output

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/odf-topology/odf-topology/api"
)

// introduce says what a runbook is for, and if it has nothing to do.
func (p *Printer) introduce(runbook api.Runbook) string {
	text := describeLoss(runbook.LostState, runbook.Lost, runbook.MayBeDown)
	nothing := " " + p.noApplication() + " runs on the clusters that are hit."
	if runbook.Direction == api.DirectionBack && len(runbook.Lost) > 0 {
		text = "The way back to " + strings.Join(runbook.Lost, ", ") + "."
		nothing = " " + p.noApplication() + " has failed over from there."
	}
	if len(runbook.Steps)+len(runbook.Skipped) == 0 && runbook.LostState != nil {
		text += nothing
	}
	return Escape(text)
}

func stepTitle(i int, step api.Step) string {
	if step.Manual {
		return fmt.Sprintf("%d. By hand: %s", i+1, step.Title)
	}
	return fmt.Sprintf("%d. %s", i+1, step.Title)
}

// Checklist prints the steps for a person, and then what cannot go.
func (p *Printer) Checklist(runbook api.Runbook) {
	p.printf("%s\n", p.introduce(runbook))
	for i, step := range runbook.Steps {
		p.printf("\n[ ] %s\n", p.paint(cell{stepTitle(i, step), bold}))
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

// scriptHead reads the answer to a question from the terminal, since standard input may be the script itself.
const scriptHead = `# Run it with a kubeconfig for the hub. It stops at the first failure, and can be run again.
set -eu
command -v kubectl >/dev/null || kubectl() { oc "$@"; }
say() { printf '%s\n' "$1" >&2; }
pause() {
  [ "${MANUAL_STEPS_DONE:-}" != yes ] || return 0
  (: </dev/tty) 2>/dev/null || { say 'Do the steps by hand, and run this again with MANUAL_STEPS_DONE=yes.'; exit 1; }
  say 'Press Enter when that is done.'; read -r _ </dev/tty
}
`

// Script prints a POSIX shell script.
func (p *Printer) Script(runbook api.Runbook) {
	say := func(text string) { p.printf("say %s\n", shellescape.Quote(Escape(text))) }
	p.printf("#!/bin/sh\n# %s\n%s", p.introduce(runbook), scriptHead)
	// These come first, so that they are told even if a step fails.
	for _, skipped := range runbook.Skipped {
		p.printf("\n")
		say("Skipped: " + skipped.Namespace + "/" + skipped.Name + " (" +
			strings.Join(reasonCodes(skipped.Reasons), ", ") + ")")
		for _, reason := range skipped.Reasons {
			p.printf("# %s\n", Escape(string(reason.Code)+": "+reason.Message))
		}
		for _, command := range skipped.Commands {
			p.printf("%s\n", Escape(command))
		}
	}
	for i, step := range runbook.Steps {
		p.printf("\n")
		say(stepTitle(i, step))
		for _, note := range step.Notes {
			say("   " + note)
		}
		for _, command := range step.Commands {
			p.printf("%s\n", Escape(command))
		}
		if step.Manual && slices.ContainsFunc(runbook.Steps[i:], func(later api.Step) bool { return !later.Manual }) {
			p.printf("pause\n")
		}
	}
	p.printf("\n")
	say(fmt.Sprintf("The commands are through. Applications that were skipped: %d.", len(runbook.Skipped)))
}
