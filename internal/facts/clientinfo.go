package facts

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// nearlyFull leaves less room under the 1 MiB cap than a provider with a few dozen clients needs.
const nearlyFull = 1<<20 - 32<<10

var clientInfos = &Kind{
	Name: "ConfigMap", Versions: []string{"v1"}, Resource: "configmaps", Namespaced: true, AlwaysServed: true,
	ObjectName: "odf-client-info",
	Gives:      api.FactKindMCO, Decode: erase(decodeClientInfo),
}

// clientInfo is the key names of a ConfigMap called odf-client-info.
type clientInfo struct {
	namespace string
	keys      []string
	full      bool
}

func decodeClientInfo(object []byte) (*clientInfo, error) {
	raw, err := decode[struct {
		Metadata metadata          `json:"metadata"`
		Data     map[string]string `json:"data"`
	}](object)
	if err != nil {
		return nil, err
	}
	info, size := &clientInfo{namespace: string(raw.Metadata.Namespace)}, 0
	for key, value := range raw.Data {
		info.keys, size = append(info.keys, Clean(key)), size+len(value)
	}
	slices.Sort(info.keys)
	info.full = size >= nearlyFull
	return info, nil
}
