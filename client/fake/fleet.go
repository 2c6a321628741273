package fake

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/odf-topology/odf-topology/client/api"
)

// The names that ODF gives by default.
const (
	Namespace      = "openshift-storage"
	StorageCluster = "ocs-storagecluster"
)

// Fleet is what a Service answers with. Its methods add healthy clusters. For anything else, set its fields.
type Fleet struct {
	Clusters   map[string]*api.Cluster
	Providers  []api.Provider
	Clients    []api.Client
	Pairs      []api.Pair
	ClientInfo api.ClientInfo
	// HidesClusters plays a caller who may not see every cluster. The fields above are then what it does see.
	HidesClusters bool
	// Answers has the bodies of other routes by path, such as "/clusters/east/pairing/west". The fake has none of the
	// service's rules, so it gives no verdict that is not here.
	Answers map[string]any
}

func pointer[T any](value T) *T { return &value }

// AddCluster adds a cluster with no storage of its own, unless it is there already.
func (f *Fleet) AddCluster(name string) *api.Cluster {
	if f.Clusters[name] == nil {
		f.Clusters[name] = &api.Cluster{
			Name: name, ID: pointer("id-" + name), Available: true, State: api.StateNoStorage, Source: api.SourceAgent,
			Paired: pointer(false),
		}
	}
	return f.Clusters[name]
}

// AddProvider adds a cluster with a StorageCluster that it is a client of itself.
func (f *Fleet) AddProvider(name, version, fsid string) {
	cluster := f.AddCluster(name)
	cluster.State, cluster.Roles = api.StateReported, []api.Role{api.RoleProvider}
	f.Providers = append(f.Providers, api.Provider{
		Cluster: name, Namespace: pointer(Namespace), Name: StorageCluster, Version: &version, FSID: &fsid,
		DeploymentType: pointer("internal"), Health: pointer("HEALTH_OK"), Phase: pointer("Ready"),
	})
	f.AddClient(name, name, StorageCluster)
}

// AddClient makes a cluster a client of a provider, and gives it the client-info key CLUSTER_CLIENTNAME. It panics if
// the provider has not been added.
func (f *Fleet) AddClient(name, providerCluster, clientName string) {
	i := slices.IndexFunc(f.Providers, func(p api.Provider) bool { return p.Cluster == providerCluster })
	if i < 0 {
		panic("fake: there is no provider on " + providerCluster)
	}
	provider, cluster := f.Providers[i], f.AddCluster(name)
	ref := api.ProviderRef{Cluster: &provider.Cluster, Namespace: provider.Namespace, Name: &provider.Name}
	cluster.Roles = append(cluster.Roles, api.RoleClient)
	if cluster.State == api.StateNoStorage {
		cluster.State = api.StateClientOnly
	}
	cluster.Provider, cluster.ClientName = &ref, &clientName
	cluster.Version, cluster.Health = provider.Version, provider.Health
	client := api.Client{
		Cluster: &name, ClusterID: cluster.ID, Name: &clientName, ClientID: pointer("uid-" + name), Provider: ref,
		Local: name == providerCluster, Resolution: api.ResolutionManaged,
	}
	f.Clients = append(f.Clients, client)
	value, _ := json.Marshal(map[string]any{ // Strings cannot fail.
		"clusterId": client.ClusterID, "name": clientName, "clientManagedClusterName": name,
		"clientId": client.ClientID,
		"providerInfo": map[string]any{
			"version": provider.Version, "deploymentType": provider.DeploymentType, "cephClusterFSID": provider.FSID,
			"providerManagedClusterName": provider.Cluster, "storageProviderEndpoint": "",
			"storageProviderPublicEndpoint": "", "infoCephBlockPools": nil,
			"namespacedName": map[string]any{"Namespace": provider.Namespace, "Name": provider.Name},
		},
	})
	f.ClientInfo.Data[name+"_"+clientName] = string(value)
}

// AddPair pairs two clusters.
func (f *Fleet) AddPair(a, b string, mode api.Mode) {
	pair := api.Pair{Clusters: []string{min(a, b), max(a, b)}, Mode: mode, Ready: pointer(true)}
	for i, name := range pair.Clusters {
		cluster := f.AddCluster(name)
		cluster.Paired, cluster.Partners = pointer(true), append(cluster.Partners, pair.Clusters[1-i])
		pair.Sides = append(pair.Sides, api.PairSide{
			Cluster: &name, Provider: cluster.Provider, Available: pointer(true), Stale: pointer(false),
		})
	}
	f.Pairs = append(f.Pairs, pair)
}

// answer gives the body of a route, or nil.
func (f *Fleet) answer(path string) any {
	var clusters []*api.Cluster
	for _, name := range slices.Sorted(maps.Keys(f.Clusters)) {
		if path == "/clusters/"+name {
			return f.Clusters[name]
		}
		clusters = append(clusters, f.Clusters[name])
	}
	lists := map[string]any{"/clusters": clusters, "/providers": f.Providers, "/clients": f.Clients, "/pairs": f.Pairs}
	if items, ok := lists[path]; ok {
		return map[string]any{"revision": "fake", "items": items}
	}
	if path == "/mco/client-info" {
		slices.Sort(f.ClientInfo.StaleKeys)
		return f.ClientInfo
	}
	return f.Answers[path]
}
