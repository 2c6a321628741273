package facts

import (
	"cmp"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

const defaultMCONamespace = "openshift-operators"

// runningMCO finds the operator and its ConfigMap, which may be nil. Only the one in MCO's namespace counts, since
// anyone may make one of that name in their own.
func (r Resolver) runningMCO() (*operator, *clientInfo) {
	running := &operator{namespace: defaultMCONamespace}
	for _, operator := range list[operator](r.Objects, operators) {
		// During an upgrade there are two.
		if running.version == "" || operator.succeeded && !running.succeeded {
			running = operator
		}
	}
	return running, get[clientInfo](r.Objects, clientInfos, running.namespace, clientInfos.ObjectName)
}

func (r Resolver) resolveMCO() []aggregate.Fact {
	running, info := r.runningMCO()
	mco := &aggregate.MCO{Version: cmp.Or(r.MCOVersion, running.version)}
	facts := []aggregate.Fact{mco}
	if info == nil {
		return facts
	}
	mco.HasClientInfo, mco.ClientInfoFull = true, info.full
	for _, entry := range info.entries {
		facts = append(facts, entry)
	}
	return facts
}

// AwaitsClientInfo reports whether these are the facts of a cluster for which MCO's entries would stand in.
func AwaitsClientInfo(stored []aggregate.Fact) bool {
	if len(stored) != 1 {
		return false
	}
	cluster, ok := stored[0].(*aggregate.Cluster)
	return ok && cluster.Source == api.SourceNone && !cluster.Available
}
