package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
)

var fleetFindingRules = []findingRule{{
	code: api.FindingCodeKindNotListed, severity: api.FindingSeverityError, whole: findNotListed,
	remedy: "Give the service the right to list and watch that kind, or fix its CRD or conversion webhook.",
}}

func findNotListed(a *audit) {
	for _, condition := range a.fleet.NotListed() {
		a.report(a.describeNotListed(condition))
	}
}

func (v View) describeNotListed(condition *CollectorCondition) phrase {
	kind := value("kind", condition.Subject)
	message := say("%s objects cannot be listed, so nothing is known of them", kind)
	if condition.Since != nil {
		message = say("%s objects cannot be listed, so the facts that rest on them are stale since %s", kind,
			timeValue("since", *condition.Since))
	}
	if v.seesEveryCluster() && condition.Message != "" {
		message = say("%s: %s", message, value("detail", condition.Message))
	}
	return say("%s.", message)
}
