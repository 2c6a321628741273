package output

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// Diff prints what got worse, then what got better, and then the applications that only came, went or moved.
func (p *Printer) Diff(diff api.Diff) {
	if len(diff.Appeared)+len(diff.Cleared)+len(diff.Applications) == 0 {
		p.printf("No finding appeared or cleared, and no application that you may list differs.\n")
		return
	}
	// An application that has lost its protection altogether, or came without any, is no neutral change.
	sections := map[api.Trend][]api.ApplicationDiff{}
	for _, app := range diff.Applications {
		trend := app.Trend
		if trend == api.TrendRemoved || trend == api.TrendAdded && app.After.Protection != api.ProtectionProtected {
			trend = api.TrendWorse
		}
		sections[trend] = append(sections[trend], app)
	}
	p.diffSection(cell{"Worse", red}, sections[api.TrendWorse], diff.Appeared)
	p.printf("\n")
	p.diffSection(cell{"Better", green}, sections[api.TrendBetter], diff.Cleared)
	if others := slices.Concat(sections[api.TrendMoved], sections[api.TrendAdded]); len(others) > 0 {
		p.printf("\n")
		p.diffSection(cell{"Moved or new", bold}, others, nil)
	}
}

func (p *Printer) diffSection(title cell, apps []api.ApplicationDiff, findings []api.Finding) {
	if len(apps)+len(findings) == 0 {
		p.printf("%s: nothing.\n", p.paint(title))
		return
	}
	p.printf("%s:\n", p.paint(title))
	for _, app := range apps {
		p.printf("  %s: %s → %s\n", Escape(app.Namespace+"/"+app.Name), p.standing(app.Before), p.standing(app.After))
	}
	for _, finding := range findings {
		p.printf("  %s %s: %s\n", p.paint(severity(string(finding.Severity))), Escape(string(finding.Code)),
			Escape(finding.Message))
	}
}

func (p *Printer) standing(app *api.ApplicationState) string {
	if app == nil {
		return "not enrolled"
	}
	return p.paint(state(app.Protection)) + " on " + p.paint(describe(app.Cluster))
}
