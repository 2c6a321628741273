package aggregate

import (
	"strconv"

	"github.com/odf-topology/odf-topology/api"
)

// The rules about an action that is asked for or under way.

const (
	remedyActionRefused = "Remove the cause that the DRPlacementControl's condition Available gives, or withdraw the " +
		"request. Ramen tries again by itself. Delete nothing meanwhile: the application has not moved."
	remedyActionNotStarted = "Check that Ramen's operator runs on the hub, and read its log."
	remedyActionInProgress = "Let it finish. If it lasts, read the DRPlacementControl's conditions."
)

var (
	actionBlockers = []failoverRule{
		{code: api.ReasonCodeActionRefused, application: actionRefused, remedy: remedyActionRefused},
		{code: api.ReasonCodeActionNotStarted, application: actionNotStarted, remedy: remedyActionNotStarted},
		{code: api.ReasonCodeActionInProgress, application: failoverUnderWay, remedy: remedyActionInProgress},
	}
	actionWarnings = []failoverRule{
		{code: api.ReasonCodeActionInProgress, application: actionPending, remedy: remedyActionInProgress},
		{
			code: api.ReasonCodeTestInProgress, application: testInProgress,
			remedy: "End the test soon. In an outage the runbook promotes it.",
		},
	}
)

func (f *failover) actionName() phrase {
	name := value("action", either(f.app.Action == actionRelocate, "relocation", "failover"))
	if f.app.DryRun {
		name = value("action", "test failover")
	}
	if to := f.app.destination(); to != "" {
		return say("%s to %s", name, f.name("target", to))
	}
	return name
}

func actionRefused(f *failover) (cluster string, message phrase) {
	if !f.app.is(api.WorkloadStateRefused) {
		return "", phrase{}
	}
	words := f.app.Available
	if f.app.Refusal != "" {
		words = &Condition{Message: f.app.Refusal}
	}
	return "", f.quote(say("Ramen refuses to begin the %s, and it is still on %s", f.actionName(),
		f.name("cluster", f.app.runsOn())), words)
}

func (a *Application) isOverdue() bool {
	return a.ActionMinutes >= requestedMinutes && a.is(api.WorkloadStateRequested)
}

func actionNotStarted(f *failover) (cluster string, message phrase) {
	if f.app.isOverdue() {
		message = say("Ramen has not begun the %s after %s minutes.", f.actionName(),
			value("minutes", strconv.Itoa(requestedMinutes)))
	}
	return "", message
}

// holdUp is the condition that says why an unfinished action does not serve yet.
func (a *Application) holdUp() *Condition {
	switch {
	case a.Available.fails():
		return a.Available
	case a.DataReady.fails():
		return a.DataReady
	case a.ObjectsReady.fails():
		return a.ObjectsReady
	case a.Protected.fails():
		return a.Protected
	}
	return nil
}

func failoverUnderWay(f *failover) (cluster string, message phrase) {
	if f.app.is(api.WorkloadStateFailingOver) {
		message = f.quote(say("Its %s is under way, and it does not serve yet", f.actionName()), f.app.holdUp()).
			because("FailingOver")
	}
	return "", message
}

func actionPending(f *failover) (cluster string, message phrase) {
	switch {
	case f.app.is(api.WorkloadStateRelocating):
		message = say("Its %s is under way.", f.actionName()).because("Relocating")
	case f.app.is(api.WorkloadStateRequested) && !f.app.isOverdue():
		message = say("A %s is asked for, and Ramen has not begun it.", f.actionName()).because("Requested")
	}
	return "", message
}

func testInProgress(f *failover) (cluster string, message phrase) {
	if f.app.is(api.WorkloadStateTesting) {
		message = say("A test failover has stopped its replication. A real one would promote the test's copy: it " +
			"keeps what the test wrote, and loses what the real copy has written since the test began.")
	}
	return "", message
}

// explainsItsConditions is true while an action accounts for PeerReady, Protected and the sync time all being bad.
func (a *Application) explainsItsConditions() bool {
	return a.is(api.WorkloadStateFailingOver, api.WorkloadStateTesting) || a.Progression == progressionTest
}
