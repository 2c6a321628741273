package failover

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// checkAction gives the reasons for an action that is asked for or under way.
func checkAction(c *checker) {
	app := c.app
	switch app.Activity() {
	case api.WorkloadStateRefused:
		words := app.Available
		if app.Refusal != "" {
			words = &inventory.Condition{Message: app.Refusal}
		}
		c.block(codes.ActionRefused, "", phrase.Quote(phrase.Say("Ramen refuses to begin the %s, and it is still on %s",
			actionName(app), phrase.Subject(app.RunsOn())), words))
	case api.WorkloadStateRequested:
		if app.IsOverdue() {
			c.block(codes.ActionNotStarted, "", phrase.Say("Ramen has not begun the %s after %s minutes.",
				actionName(app), phrase.Number("minutes", inventory.RequestedMinutes)))
		} else {
			c.warn(codes.ActionInProgress, "",
				phrase.Say("A %s is asked for, and Ramen has not begun it.", actionName(app)).Because("Requested"))
		}
	case api.WorkloadStateFailingOver:
		c.block(codes.ActionInProgress, "", phrase.Quote(
			phrase.Say("Its %s is under way, and it does not serve yet", actionName(app)), app.HoldUp(),
		).Because("FailingOver"))
	case api.WorkloadStateRelocating:
		c.warn(codes.ActionInProgress, "", phrase.Say("Its %s is under way.", actionName(app)).Because("Relocating"))
	case api.WorkloadStateTesting:
		c.warn(codes.TestInProgress, "", phrase.Say("A test failover has stopped its replication. A real one would "+
			"promote the test's copy: it keeps what the test wrote, and loses what the real copy has written since "+
			"the test began."))
	}
	if c.isLossGiven && c.loss.Interrupts(app) && c.Home == app.RunsOn() {
		c.block(codes.ActionInProgress, app.Destination(),
			phrase.Say("It was on its way to %s, and may have been stopped on %s already.",
				phrase.Cluster("target", app.Destination()), c.HomeName()).Because("DestinationLost"))
		c.Reasons[len(c.Reasons)-1].Remedy = "If it does not run there, fail it over to the cluster that it came from."
	}
}

func actionName(app *inventory.Application) phrase.Phrase {
	name := phrase.Value("action", generic.If(app.Action == inventory.ActionRelocate, "relocation", "failover"))
	if app.DryRun {
		name = phrase.Value("action", "test failover")
	}
	if to := app.Destination(); to != "" {
		return phrase.Say("%s to %s", name, phrase.Cluster("target", to))
	}
	return name
}
