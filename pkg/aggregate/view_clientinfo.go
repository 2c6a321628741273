package aggregate

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// mcoValue is a value of odf-client-info. Its names, order and omissions make the bytes equal to MCO's.
type mcoValue struct {
	ClusterID     string      `json:"clusterId"`
	Name          string      `json:"name"`
	Provider      mcoProvider `json:"providerInfo"`
	ClientCluster string      `json:"clientManagedClusterName,omitempty"`
	ClientID      string      `json:"clientId"`
}

type mcoProvider struct {
	Version        string                           `json:"version"`
	DeploymentType string                           `json:"deploymentType"`
	Cluster        string                           `json:"providerManagedClusterName"`
	NamespacedName struct{ Namespace, Name string } `json:"namespacedName"`
	Endpoint       string                           `json:"storageProviderEndpoint"`
	FSID           string                           `json:"cephClusterFSID"`
	PublicEndpoint string                           `json:"storageProviderPublicEndpoint"`
	Pools          []mcoPool                        `json:"infoCephBlockPools"`
}

type mcoPool struct {
	Name          string `json:"name"`
	MirrorEnabled bool   `json:"mirrorEnabled"`
}

// ClientInfo gives MCO's odf-client-info for the fleet. The caller fills in the revision.
func (v View) ClientInfo() api.ClientInfo {
	info := api.ClientInfo{Data: map[string]string{}, StaleKeys: []string{}}
	for cluster := range v.fleet.AllClusters() {
		v.addClientInfo(&info, cluster, func(string) bool { return true })
	}
	slices.Sort(info.StaleKeys)
	return info
}

// ClientInfoEntry is ClientInfo with one key, or with none if there is no such key.
func (v View) ClientInfoEntry(key string) api.ClientInfo {
	info := api.ClientInfo{Data: map[string]string{}, StaleKeys: []string{}}
	if cluster := v.fleet.Cluster(inventory.ClusterOfMCOKey(key)); cluster != nil {
		v.addClientInfo(&info, cluster, func(other string) bool { return other == key })
	}
	return info
}

func (v View) addClientInfo(info *api.ClientInfo, cluster *inventory.Cluster, wanted func(key string) bool) {
	if !v.sees(cluster.Name) {
		return
	}
	places := v.fleet.Side(cluster).Storage
	// A client that moved to another provider under one name is still listed by the dead one: the live one wins.
	slices.SortStableFunc(places, func(a, b inventory.Storage) int {
		return generic.CompareBools(a.Host.Stale, b.Host.Stale)
	})
	taken := map[string]bool{}
	add := func(st inventory.Storage, name string, value mcoValue) {
		key := cluster.Name + "_" + name
		if !taken[key] && wanted(key) && v.sees(st.Host.Name) {
			value.Provider = describeForMCO(st.Provider)
			text, _ := json.Marshal(value) // Strings and booleans cannot fail.
			info.Data[key] = string(text)
			if st.Host.Stale {
				info.StaleKeys = append(info.StaleKeys, key)
			}
		}
		taken[key] = true
	}
	for _, st := range places {
		if !strings.Contains(st.Provider.InfoKey, ".yaml") {
			continue // MCO reads no other keys, and no legacy claims.
		}
		if st.Client == nil && !v.fleet.HasClients(st.Provider) {
			add(st, st.Provider.Name, mcoValue{})
		}
		for _, client := range v.fleet.ClientsWithID(cluster.ID) {
			if st.Provider.Lists(client) {
				add(st, client.Name, mcoValue{
					ClusterID: client.ClusterID, Name: client.Name, ClientCluster: cluster.Name,
					ClientID: client.ClientID,
				})
			}
		}
	}
}

func describeForMCO(p *inventory.Provider) mcoProvider {
	described := mcoProvider{
		Version: p.Version, DeploymentType: p.DeploymentType, Cluster: p.Cluster,
		Endpoint: p.Endpoint, FSID: p.FSID, PublicEndpoint: p.PublicEndpoint,
	}
	described.NamespacedName.Namespace, described.NamespacedName.Name = p.Namespace, p.Name
	for _, pool := range p.Pools {
		described.Pools = append(described.Pools, mcoPool{pool.Name, pool.MirrorEnabled})
	}
	return described
}
