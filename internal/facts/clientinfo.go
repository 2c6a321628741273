package facts

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// nearlyFull leaves less room under the 1 MiB cap than a provider with a few dozen clients needs.
const nearlyFull = 1<<20 - 32<<10

var clientInfos = &Kind{
	Name: "ConfigMap", Versions: []string{"v1"}, Resource: "configmaps", Namespaced: true, AlwaysServed: true,
	ObjectName: "odf-client-info",
	Gives:      api.FactKindMCO, Decode: erase(decodeClientInfo),
}

// clientInfo is a ConfigMap called odf-client-info.
type clientInfo struct {
	namespace string
	entries   []*inventory.MCOEntry
	// byProvider is what the entries say of each provider's cluster.
	byProvider map[string]*content
	full       bool
}

// clientInfoValue is one of its values.
type clientInfoValue struct {
	ClusterID text `json:"clusterId"`
	Name      text `json:"name"`
	ClientID  text `json:"clientId"`
	Provider  struct {
		Version        text     `json:"version"`
		DeploymentType text     `json:"deploymentType"`
		Cluster        text     `json:"providerManagedClusterName"`
		NamespacedName metadata `json:"namespacedName"`
		Endpoint       text     `json:"storageProviderEndpoint"`
		FSID           text     `json:"cephClusterFSID"`
		PublicEndpoint *text    `json:"storageProviderPublicEndpoint"`
		Pools          []struct {
			Name          text `json:"name"`
			MirrorEnabled bool `json:"mirrorEnabled"`
		} `json:"infoCephBlockPools"`
	} `json:"providerInfo"`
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
	var values []*clientInfoValue
	for _, key := range slices.Sorted(maps.Keys(raw.Data)) {
		size += len(raw.Data[key])
		entry := &inventory.MCOEntry{Name: Clean(key)}
		// A value that cannot be read still has its key, which is all that MCO looks up.
		if value, err := decode[clientInfoValue]([]byte(raw.Data[key])); err == nil {
			provider := value.Provider
			entry.Version, entry.FSID = string(provider.Version), string(provider.FSID)
			entry.Endpoint, entry.PublicEndpoint = string(provider.Endpoint), (*string)(provider.PublicEndpoint)
			values = append(values, value)
		}
		info.entries = append(info.entries, entry)
	}
	info.full, info.byProvider = size >= nearlyFull, providersOf(values)
	return info, nil
}

// providersOf turns the entries back into the odf-info that MCO made them from.
func providersOf(values []*clientInfoValue) map[string]*content {
	type place struct {
		cluster string
		name    odf.NamespacedName
	}
	var places []place
	infos := map[place]*odf.Info{}
	for _, value := range values {
		name := value.Provider.NamespacedName
		at := place{
			string(value.Provider.Cluster),
			odf.NamespacedName{Namespace: string(name.Namespace), Name: string(name.Name)},
		}
		if at.cluster == "" || name.Name == "" || strings.Contains(string(name.Namespace+name.Name), "/") {
			continue
		}
		if infos[at] == nil {
			places, infos[at] = append(places, at), value.info(at.name)
		}
		if value.ClusterID != "" {
			infos[at].Clients = append(infos[at].Clients,
				odf.Client{
					Name: string(value.Name), ClusterID: string(value.ClusterID), ClientID: string(value.ClientID),
				})
		}
	}
	byCluster := map[string]*content{}
	for _, at := range places {
		if byCluster[at.cluster] == nil {
			byCluster[at.cluster] = &content{}
		}
		byCluster[at.cluster].keys++
		byCluster[at.cluster].addProvider(at.cluster, odf.Key(at.name.Namespace, at.name.Name), *infos[at])
	}
	return byCluster
}

func (v *clientInfoValue) info(name odf.NamespacedName) *odf.Info {
	provider := v.Provider
	storage := odf.StorageCluster{
		NamespacedName: name, Endpoint: string(provider.Endpoint), FSID: string(provider.FSID),
		Annotations: map[string]string{odf.ExportedAddressAnnotation: string(ptr.Deref(provider.PublicEndpoint, ""))},
	}
	for _, pool := range firstItems(provider.Pools) {
		storage.Pools = append(storage.Pools, odf.Pool{Name: string(pool.Name), MirrorEnabled: pool.MirrorEnabled})
	}
	return &odf.Info{
		Version: string(provider.Version), DeploymentType: string(provider.DeploymentType), StorageCluster: storage,
	}
}
