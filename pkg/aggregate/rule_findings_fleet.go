package aggregate

import (
	"fmt"
	"time"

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

func (v View) describeNotListed(condition *CollectorCondition) string {
	message := condition.Subject + " objects cannot be listed, so nothing is known of them"
	if condition.Since != nil {
		message = fmt.Sprintf("%s objects cannot be listed, so the facts that rest on them are stale since %s",
			condition.Subject, condition.Since.Format(time.RFC3339))
	}
	if v.seesEveryCluster() && condition.Message != "" {
		message += ": " + condition.Message
	}
	return message + "."
}
