package facts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// maxKeys is far above the two that ODF writes.
const maxKeys = 100

// Who wrote an odf-info.
const (
	writerAgent    = "Agent"
	writerOperator = "Operator"
)

// content is what one source says about a cluster's storage.
type content struct {
	keys      int
	badKeys   []inventory.BadKey
	providers []*inventory.Provider
	clients   []*inventory.Client
	// missing is true when the source looked for odf-info and did not find it.
	missing bool
	writer  string
}

// parseInfo reads an odf-info ConfigMap. A bad key is recorded and hides no other.
func parseInfo(cluster string, data map[string]string, byAgent bool) *content {
	c := &content{keys: len(data), writer: writerOperator}
	if byAgent {
		c.writer = writerAgent
	}
	// Keys in ODF's own form come first, so that neither a copy nor a heap of strays displaces one.
	stray := func(key string) int {
		if strings.HasSuffix(key, ".config.yaml") {
			return 0
		}
		return 1
	}
	keys := slices.SortedFunc(maps.Keys(data), func(a, b string) int {
		return cmp.Or(stray(a)-stray(b), cmp.Compare(a, b))
	})
	keyOf := map[odf.NamespacedName]string{}
	for i, key := range keys {
		if i == maxKeys {
			c.addBadKey(key, fmt.Errorf("it and the %d after it are past the limit of %d keys", len(keys)-i-1, maxKeys))
			break
		}
		info, err := odf.Parse(data[key])
		name := info.StorageCluster.NamespacedName
		own := odf.Key(name.Namespace, name.Name)
		switch {
		case err != nil:
			c.addBadKey(key, err)
		case keyOf[name] != "" || key != own && describes(data[own], name):
			c.addBadKey(key, fmt.Errorf("it describes the same StorageCluster as key %q", cmp.Or(keyOf[name], own)))
		case len(c.clients)+len(info.Clients) > odf.MaxClients:
			c.addBadKey(key, fmt.Errorf("with it the cluster lists more than the limit of %d clients", odf.MaxClients))
		default:
			keyOf[name] = key
			c.addProvider(cluster, key, info)
		}
	}
	return c
}

func describes(value string, name odf.NamespacedName) bool {
	info, err := odf.Parse(value)
	return err == nil && info.StorageCluster.NamespacedName == name
}

func (c *content) addBadKey(key string, err error) {
	c.badKeys = append(c.badKeys,
		inventory.BadKey{Key: Clean(key), Error: Clean(strings.Join(strings.Fields(err.Error()), " "))})
}

func (c *content) addProvider(cluster, key string, info odf.Info) {
	storage := info.StorageCluster
	provider := &inventory.Provider{
		Cluster: cluster, Namespace: storage.NamespacedName.Namespace, Name: storage.NamespacedName.Name,
		InfoKey: Clean(key),
		Version: info.Version, DeploymentType: info.DeploymentType, FSID: storage.FSID,
		Endpoint: storage.Endpoint, PublicEndpoint: storage.Annotations[odf.ExportedAddressAnnotation],
	}
	// Our agent does not look at the OSDs.
	if c.writer == writerOperator && strings.HasPrefix(strings.TrimPrefix(info.Version, "v")+".", "4.17.") {
		provider.DROptimized = new(strings.EqualFold(storage.DROptimized, "true"))
	}
	for _, pool := range storage.Pools {
		provider.Pools = append(provider.Pools, inventory.Pool{Name: pool.Name, MirrorEnabled: pool.MirrorEnabled})
	}
	c.providers = append(c.providers, provider)

	// ODF lists clients in no order, and a new order must not be a change.
	slices.SortFunc(info.Clients, func(a, b odf.Client) int {
		return cmp.Or(cmp.Compare(a.ClusterID, b.ClusterID), cmp.Compare(a.Name, b.Name),
			cmp.Compare(a.ClientID, b.ClientID))
	})
	ordinal := 0
	for i, client := range info.Clients {
		ordinal++
		if i == 0 || client.ClusterID != info.Clients[i-1].ClusterID || client.Name != info.Clients[i-1].Name {
			ordinal = 0
		}
		c.clients = append(c.clients, &inventory.Client{
			ProviderCluster: cluster, ProviderNamespace: provider.Namespace, ProviderName: provider.Name,
			ClusterID: client.ClusterID, Name: client.Name, Ordinal: ordinal, ClientID: client.ClientID,
		})
	}
}

func (c *content) facts() []inventory.Fact {
	facts := make([]inventory.Fact, 0, len(c.providers)+len(c.clients))
	for _, provider := range c.providers {
		facts = append(facts, provider)
	}
	for _, client := range c.clients {
		facts = append(facts, client)
	}
	return facts
}
