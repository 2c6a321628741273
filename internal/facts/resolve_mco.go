package facts

import (
	"cmp"

	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

const defaultMCONamespace = "openshift-operators"

// resolveMCO gives the facts about MCO. A version that is given overrides the CSV's. Only the ConfigMap in MCO's
// namespace counts, since anyone may make one of that name in their own.
func resolveMCO(version string, operators []*operator, configMaps []*clientInfo) []aggregate.Fact {
	running := &operator{namespace: defaultMCONamespace}
	for _, operator := range operators {
		// During an upgrade there are two.
		if running.version == "" || operator.succeeded && !running.succeeded {
			running = operator
		}
	}
	mco := &aggregate.MCO{Version: cmp.Or(version, running.version)}
	facts := []aggregate.Fact{mco}
	for _, info := range configMaps {
		if info.namespace != running.namespace {
			continue
		}
		mco.HasClientInfo, mco.ClientInfoFull = true, info.full
		for _, key := range info.keys {
			facts = append(facts, &aggregate.MCOEntry{Name: key})
		}
	}
	return facts
}
