package agent

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/odf-topology/odf-topology/internal/agent/spoke"
)

// The field managers that write odf-info and its claim.
const (
	agentManager    = "odf-topology-agent"
	operatorManager = "ocs-operator"
)

// firstWithInfo is the first release in which ocs-operator writes odf-info.
var firstWithInfo = version.MajorMinor(4, 17)

// isOurs reports whether the agent wrote an object and ocs-operator has not taken it since.
// The field manager counts as well as the label, so that an edit of either one can be repaired.
func isOurs(object spoke.Shared) bool {
	byAgent := object.Labelled || slices.Contains(object.Writers, agentManager)
	return byAgent && !slices.Contains(object.Writers, operatorManager)
}

// installedOperator returns ocs-operator, else odf-operator. Of the two CSVs of an upgrade it takes the newer.
func installedOperator(s *spoke.Snapshot) spoke.Operator {
	if len(s.Operators) == 0 {
		return spoke.Operator{}
	}
	return slices.MaxFunc(s.Operators, func(a, b spoke.Operator) int {
		if order := compareBools(a.Package == spoke.OCSOperator, b.Package == spoke.OCSOperator); order != 0 {
			return order
		}
		return compareBools(release(a).GreaterThan(release(b)), release(b).GreaterThan(release(a)))
	})
}

// release drops the suffix, because as a semantic version 4.17.0-rhodf would sort below 4.17.
func release(operator spoke.Operator) *version.Version {
	parsed, err := version.ParseGeneric(operator.Version)
	if err != nil {
		return version.MajorMinor(0, 0)
	}
	return parsed
}

func operatorWritesInfo(s *spoke.Snapshot) bool {
	return release(installedOperator(s)).AtLeast(firstWithInfo)
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	default:
		return -1
	}
}
