package facts

import (
	"cmp"
	"errors"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

const defaultMCONamespace = "openshift-operators"

// MCOSettings is what a person says of MCO.
type MCOSettings struct {
	// Version overrides the version in its CSV.
	Version string
	// Source is where it takes its client-info from.
	Source ClientInfoSource
}

// ClientInfoSource is the value of a flag. The zero value is MCO's own ConfigMap.
type ClientInfoSource struct{ isService bool }

// ClientInfoSourceUsage describes that flag.
const ClientInfoSourceUsage = "where MCO takes its client-info from: mco, or service once its own " +
	"ConfigMap is a leftover"

func (*ClientInfoSource) Type() string { return "string" }

func (s *ClientInfoSource) String() string {
	if s.isService {
		return "service"
	}
	return "mco"
}

func (s *ClientInfoSource) Set(text string) error {
	s.isService = strings.EqualFold(text, "service")
	if !s.isService && !strings.EqualFold(text, "mco") {
		return errors.New("it is mco or service")
	}
	return nil
}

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
	if r.MCO.Source.isService {
		return running, nil
	}
	return running, get[clientInfo](r.Objects, clientInfos, running.namespace, clientInfos.ObjectName)
}

func (r Resolver) resolveMCO() []inventory.Fact {
	running, info := r.runningMCO()
	mco := &inventory.MCO{Version: cmp.Or(r.MCO.Version, running.version), ReadsService: r.MCO.Source.isService}
	facts := []inventory.Fact{mco}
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
func AwaitsClientInfo(stored []inventory.Fact) bool {
	if len(stored) != 1 {
		return false
	}
	cluster, ok := stored[0].(*inventory.Cluster)
	return ok && cluster.Source == api.SourceNone && !cluster.Available
}
