package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
)

var fleetFindingRules = []findingRule{
	{
		code: api.FindingCodeKindNotListed, severity: api.FindingSeverityError, whole: findNotListed,
		remedy: "Give the service the right to list and watch that kind, or fix its CRD or conversion webhook.",
	},
	{
		code: api.FindingCodeKindNotListed, severity: api.FindingSeverityWarning, whole: findNotServed,
		remedy: "Install Ramen's hub operator again, and restore the DRPlacementControls from a backup.",
	},
	{code: api.FindingCodeStaleCluster, severity: api.FindingSeverityWarning, whole: findLostSites, remedy: remedyLoss},
}

// findNotServed is silent on a hub that shows no sign of using DR.
func findNotServed(a *audit) {
	f := a.fleet
	usesDR := f.policies.tree.Len()+f.drClusters.tree.Len()+f.mirrorPeers.tree.Len() > 0
	if usesDR && f.conditions.get(ConditionNotServed, kindApplication) != nil {
		a.report(say("The hub does not serve %s objects: their CRD is missing, so Ramen protects nothing.",
			value("kind", kindApplication)).because("NotServed"))
	}
}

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
