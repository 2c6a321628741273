package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

func allFailoverRules() []failoverRule {
	return slices.Concat(policyBlockers, targetBlockers, failoverWarnings, applicationBlockers, actionBlockers,
		actionWarnings, homeRules, []failoverRule{
			notProtectedRule, syncBehindRule, applicationErrorRule, destinationLostRule,
			targetHiddenRule, readinessUnknownRule, sourceDownRule, notReadyToReturnRule, behindRule,
		})
}

func allFindingRules() []findingRule {
	return slices.Concat(clusterFindingRules, pairFindingRules, applicationFindingRules, actionFindingRules,
		syncFindingRules, fleetFindingRules)
}

// Remedies gives the usual advice of each rule that has this code, as a finding or as a reason.
func Remedies(code string) []string {
	remedies := []string{}
	add := func(ofCode, remedy string) {
		if ofCode == code && remedy != "" && !slices.Contains(remedies, remedy) {
			remedies = append(remedies, remedy)
		}
	}
	for _, rule := range allFindingRules() {
		add(string(rule.code), rule.remedy)
	}
	for _, rule := range allFailoverRules() {
		add(string(rule.code), rule.remedy)
	}
	for _, rule := range pairingRules {
		add(string(rule.code), rule.remedy)
	}
	add(code, manifestRemedies[api.ReasonCode(code)])
	return remedies
}
