package inventory

import (
	"slices"
	"strconv"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

// Client is an entry in a provider's list of clients. Which cluster it is, the rules work out.
type Client struct {
	ProviderCluster   string `json:"providerCluster"`
	ProviderNamespace string `json:"providerNamespace"`
	ProviderName      string `json:"providerName"`
	ClusterID         string `json:"clusterId"`
	Name              string `json:"name"`
	// Ordinal tells apart entries with one cluster ID and name, such as blank ones.
	Ordinal  int    `json:"ordinal"`
	ClientID string `json:"clientId"`
	// State is the StorageConsumer's.
	State string `json:"state"`
	// MirroringHealth is the worst of its RADOS namespaces.
	MirroringHealth string `json:"mirroringHealth"`
}

func (*Client) Kind() api.FactKind { return api.FactKindClient }

func (c *Client) Key() string {
	return c.ProviderCluster + "/" + c.ProviderNamespace + "/" + c.ProviderName + "/" +
		escapeSlashes.Replace(c.ClusterID) + "/" + escapeSlashes.Replace(c.Name) + "/" + strconv.Itoa(c.Ordinal)
}

func (c *Client) Mentions() []string { return []string{c.ProviderCluster} }

// escapeSlashes keeps two clients' keys apart whatever their names hold.
var escapeSlashes = strings.NewReplacer("/", "~1", "~", "~0")

func (c *Client) links() []link {
	return withLink(clusterLinks(c.ProviderCluster), linkID, c.ClusterID)
}

func (c *Client) index(f *Fleet, present bool) {
	key := c.Key()
	f.clients.set(c.ProviderCluster, key, c, present)
	f.clientsByID.set(c.ClusterID, key, c, present)
}

// IsFailing reports whether its consumer is out of service, or its mirroring is unhealthy.
func (c *Client) IsFailing() bool {
	return c.IsOutOfService() || c.MirroringHealth == MirroringWarning || c.MirroringHealth == MirroringError
}

// IsOutOfService is true in the states in which a provider does not serve its consumer.
func (c *Client) IsOutOfService() bool {
	return c != nil && slices.Contains([]string{"Deleting", "NotEnabled", "Disabled", "Failed"}, c.State)
}
