package observe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

const (
	// ClientInfoName is MCO's own ConfigMap.
	ClientInfoName = "odf-client-info"
	// CopiedCSVLabel marks the copies that OLM makes of a CSV in every namespace.
	CopiedCSVLabel = "olm.copiedFrom"

	mcoCSVPrefix        = "odf-multicluster-orchestrator"
	defaultMCONamespace = "openshift-operators"
	// nearlyFull leaves less room under the 1 MiB cap than a provider with a few dozen clients needs.
	nearlyFull = 1<<20 - 32<<10
)

// Operator is MCO's ClusterServiceVersion.
type Operator struct {
	namespace, version string
	succeeded          bool
}

// DecodeOperator reduces a ClusterServiceVersion, if it is MCO's own.
func DecodeOperator(object []byte) (*Operator, error) {
	raw, err := decode[struct {
		Metadata struct {
			metadata
			Labels map[string]string `json:"labels"`
		} `json:"metadata"`
		Spec struct {
			Version text `json:"version"`
		} `json:"spec"`
		Status struct {
			Phase string `json:"phase"`
		} `json:"status"`
	}](object)
	if _, copied := raw.Metadata.Labels[CopiedCSVLabel]; copied || !strings.HasPrefix(string(raw.Metadata.Name), mcoCSVPrefix) {
		return nil, ErrIrrelevant
	} else if err != nil {
		return nil, err
	}
	return &Operator{string(raw.Metadata.Namespace), string(raw.Spec.Version), raw.Status.Phase == "Succeeded"}, nil
}

// ClientInfo is the key names of a ConfigMap called odf-client-info.
type ClientInfo struct {
	namespace string
	keys      []string
	full      bool
}

// DecodeClientInfo reduces a ConfigMap, if it has that name.
func DecodeClientInfo(object []byte) (*ClientInfo, error) {
	raw, err := decode[struct {
		Metadata metadata          `json:"metadata"`
		Data     map[string]string `json:"data"`
	}](object)
	if raw.Metadata.Name != ClientInfoName {
		return nil, ErrIrrelevant
	} else if err != nil {
		return nil, err
	}
	info, size := &ClientInfo{namespace: string(raw.Metadata.Namespace)}, 0
	for key, value := range raw.Data {
		info.keys, size = append(info.keys, Clean(key)), size+len(value)
	}
	slices.Sort(info.keys)
	info.full = size >= nearlyFull
	return info, nil
}

// ResolveMCO gives the facts about MCO. A version that is given overrides the CSV's. Only the ConfigMap in MCO's
// namespace counts, since anyone may make one of that name in their own.
func ResolveMCO(version string, operators []*Operator, configMaps []*ClientInfo) []aggregate.Fact {
	running := &Operator{namespace: defaultMCONamespace}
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
