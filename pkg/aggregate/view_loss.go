package aggregate

import (
	"cmp"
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
	case namespace != nil:
		return " Only DRPlacementControls in namespace " + *namespace + " were looked at. None of their applications " +
			does + "."
	}
	return " No protected application " + does + "."
}

func (v View) describePlan(s siteLoss, p *runbook.Plan) string {
	text, does := v.describeLoss(s), "runs on the clusters that are hit"
	if p.Direction == api.DirectionBack && len(s.lost) > 0 {
		text, does = "The way back to "+strings.Join(s.lost, ", ")+".", "has failed over from there"
	}
	if len(p.Going)+len(p.Staying) == 0 && v.stateOf(s) != nil {
		text += v.describeNoApplication(p.Namespace, does)
	}
	return text
}
