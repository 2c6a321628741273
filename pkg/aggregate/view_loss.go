package aggregate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/runbook"
)

// describeLoss says in plain sentences whether a loss has happened.
func (v View) describeLoss(s siteLoss) string {
	names := cmp.Or(strings.Join(s.lost, ", "), "a hidden cluster")
	var text string
	switch state := v.stateOf(s); {
	case state == nil && (len(s.mayBeDown) > 0 || v.notCurrent):
		text = "No cluster is known to be down."
	case state == nil && s.isNarrowed:
		text = "None of those clusters is down."
	case state == nil && !v.seesEveryCluster():
		text = "No cluster that you may see is down."
	case state == nil:
		text = "No cluster is down."
	case *state == api.LossStateHappened:
		text = "This loss has happened. Not available: " + names + "."
	case *state == api.LossStatePartial:
		text = "This loss has happened in part. Only some of these are known to be down: " + names + "."
	case *state == api.LossStateSupposed:
		text = "This loss is supposed. Still available: " + names + "."
	default:
		text = "Whether this loss has happened is not known: " + names + "."
	}
	if len(s.mayBeDown) > 0 {
		text += " Of unknown availability, and left out: " + strings.Join(s.mayBeDown, ", ") + "."
	}
	return text
}

// describeNoApplication names the filter, since a workload's namespace is easily given for its DRPlacementControl's.
func (v View) describeNoApplication(namespace *string, does string) string {
	switch {
	case !v.fleet.HasApplicationKind():
		return " Which applications there are is not known."
	case v.selector != nil:
		return " No application with those labels " + does + "."
	case namespace != nil:
		return " Only DRPlacementControls in namespace " + *namespace + " were looked at. None of their applications " +
			does + "."
	}
	return " No protected application " + does + "."
}

func (v View) describePlan(s siteLoss, p *runbook.Plan) string {
	text, does := v.describeLoss(s), "runs on the clusters that are hit"
	switch names := strings.Join(s.lost, ", "); {
	case names == "":
	case p.Direction == api.DirectionBack:
		text, does = "The way back to "+names+".", "has left from there, or is in a test"
	case p.Action == api.RunbookActionRelocate:
		text, does = "A planned move away from "+names+".", "runs there"
	case p.Action == api.RunbookActionTest:
		text, does = "A test failover from "+names+".", "runs there"
	}
	if len(p.Staying) > 0 && len(p.Going) > 0 && slices.MinFunc(p.Staying, byWave).App.Wave() < slices.MaxFunc(p.Going,
		byWave).App.Wave() {
		text += " An application of a lower wave is skipped, and the later waves do not wait for it."
	}
	if len(p.Going)+len(p.Staying) == 0 && v.stateOf(s) != nil {
		text += v.describeNoApplication(p.Namespace, does)
	}
	return text
}

func byWave(a, b runbook.Move) int { return cmp.Compare(a.App.Wave(), b.App.Wave()) }
