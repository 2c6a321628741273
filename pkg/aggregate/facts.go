// Package aggregate holds the facts about a fleet, an immutable snapshot of them, and the DR rules, which are pure
// functions of a snapshot. It must not import a Kubernetes client, SQL or HTTP.
package aggregate

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/api"
)

// Fact is one stored statement about the fleet. It is never modified once made, and its empty lists and maps are nil,
// so that equal facts are deeply equal. Its JSON is what the change feed shows.
type Fact interface {
	Kind() api.FactKind
	// Key names the fact among those of its kind.
	Key() string
	// Mentions lists the clusters that the fact names.
	Mentions() []string
	// index enters the fact into a fleet under construction, or takes it out.
	index(f *Fleet, present bool)
}

// Cluster is a ManagedCluster, with what its source says of it apart from providers and clients.
type Cluster struct {
	Name      string            `json:"name"`
	ID        string            `json:"id"`
	Labels    map[string]string `json:"labels"`
	Claims    map[string]string `json:"claims"`
	Joined    bool              `json:"joined"`
	Available bool              `json:"available"`

	Source     api.Source `json:"source"`
	Stale      bool       `json:"stale"`
	StaleSince *time.Time `json:"staleSince"`
	ObservedAt *time.Time `json:"observedAt"`
	// SeenCurrent is true if the source has been current at some time since it came into use.
	SeenCurrent bool `json:"seenCurrent"`

	// Keys counts the keys of odf-info, good and bad, or the StorageClusters that legacy claims tell of.
	Keys    int      `json:"keys"`
	BadKeys []BadKey `json:"badKeys"`
	// InfoMissing is true when the source looked for odf-info and did not find it.
	InfoMissing bool `json:"infoMissing"`
	// InfoWriter is who wrote the last odf-info that was seen, which decides whether legacy claims may stand in for it.
	InfoWriter string `json:"infoWriter"`
	// ForeignReportID is the cluster ID of a report that is not used because it is another cluster's.
	ForeignReportID string `json:"foreignReportId"`
	// Agent is nil unless the agent's report is in use.
	Agent *AgentFacts `json:"agent"`
}

// BadKey is a key of odf-info that does not parse.
type BadKey struct {
	Key   string `json:"key"`
	Error string `json:"error"`
}

// AgentFacts is what only the agent can tell about its cluster.
type AgentFacts struct {
	// HasClaim is true when the odfinfo claim exists on the spoke.
	HasClaim bool `json:"hasClaim"`
	// StorageClusters are those that should have a key in odf-info, as namespace/name.
	StorageClusters []string `json:"storageClusters"`
	// StorageClients are the UIDs of the cluster's StorageClients.
	StorageClients []string       `json:"storageClients"`
	StorageClasses []StorageClass `json:"storageClasses"`
}

// StorageClass is a class that applications could be protected on.
type StorageClass struct {
	Name        string `json:"name"`
	Provisioner string `json:"provisioner"`
	StorageID   string `json:"storageId"`
}

// Provider is a StorageCluster.
type Provider struct {
	Cluster   string `json:"cluster"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// InfoKey is its key in odf-info. A provider from legacy claims has none.
	InfoKey        string `json:"infoKey"`
	Version        string `json:"version"`
	DeploymentType string `json:"deploymentType"`
	FSID           string `json:"fsid"`
	Endpoint       string `json:"endpoint"`
	PublicEndpoint string `json:"publicEndpoint"`
	Pools          []Pool `json:"pools"`
	Phase          string `json:"phase"`
	Health         string `json:"health"`
}

// Pool is a CephBlockPool.
type Pool struct {
	Name            string `json:"name"`
	MirrorEnabled   bool   `json:"mirrorEnabled"`
	MirroringHealth string `json:"mirroringHealth"`
}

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
}

// MirrorPeer is MCO's peering of two clusters.
type MirrorPeer struct {
	Name  string    `json:"name"`
	Type  string    `json:"type"`
	Peers []PeerRef `json:"peers"`
	Phase string    `json:"phase"`
}

// PeerRef is one side of a MirrorPeer: a client's name, or a StorageCluster's name and namespace.
type PeerRef struct {
	Cluster   string `json:"cluster"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// DRPolicy is Ramen's policy over two clusters.
type DRPolicy struct {
	Name     string   `json:"name"`
	Clusters []string `json:"clusters"`
	Interval string   `json:"interval"`
	// Validated is nil until Ramen has spoken.
	Validated       *bool `json:"validated"`
	HasSyncClasses  bool  `json:"hasSyncClasses"`
	HasAsyncClasses bool  `json:"hasAsyncClasses"`
}

// DRCluster is Ramen's record of one cluster.
type DRCluster struct {
	Name string `json:"name"`
	// Fence is the wish, spec.clusterFence.
	Fence string `json:"fence"`
	Phase string `json:"phase"`
	// Fenced is true when Ramen has confirmed the fence for the present spec, and nil until it has spoken.
	Fenced *bool `json:"fenced"`
}

// Application is a DRPlacementControl.
type Application struct {
	Namespace        string `json:"namespace"`
	Name             string `json:"name"`
	Policy           string `json:"policy"`
	PreferredCluster string `json:"preferredCluster"`
	FailoverCluster  string `json:"failoverCluster"`
	LastDeployedOn   string `json:"lastDeployedOn"`
	DryRun           bool   `json:"dryRun"`
	Phase            string `json:"phase"`
	// PeerReady is nil until Ramen has spoken.
	PeerReady *bool `json:"peerReady"`
}

// MCO is what is known of the Multicluster Orchestrator.
type MCO struct {
	Version string `json:"version"`
	// HasClientInfo is true when its odf-client-info exists, and ClientInfoFull when that is close to the size cap.
	HasClientInfo  bool `json:"hasClientInfo"`
	ClientInfoFull bool `json:"clientInfoFull"`
}

// MCOEntry is a key of MCO's own odf-client-info.
type MCOEntry struct {
	Name string `json:"name"`
}

func (*Cluster) Kind() api.FactKind     { return api.FactKindCluster }
func (*Provider) Kind() api.FactKind    { return api.FactKindProvider }
func (*Client) Kind() api.FactKind      { return api.FactKindClient }
func (*MirrorPeer) Kind() api.FactKind  { return api.FactKindMirrorPeer }
func (*DRPolicy) Kind() api.FactKind    { return api.FactKindDRPolicy }
func (*DRCluster) Kind() api.FactKind   { return api.FactKindDRCluster }
func (*Application) Kind() api.FactKind { return api.FactKindApplication }
func (*MCO) Kind() api.FactKind         { return api.FactKindMCO }
func (*MCOEntry) Kind() api.FactKind    { return api.FactKindMCOEntry }

func (c *Cluster) Key() string     { return c.Name }
func (p *Provider) Key() string    { return p.Cluster + "/" + p.Namespace + "/" + p.Name }
func (m *MirrorPeer) Key() string  { return m.Name }
func (p *DRPolicy) Key() string    { return p.Name }
func (c *DRCluster) Key() string   { return c.Name }
func (a *Application) Key() string { return a.Namespace + "/" + a.Name }
func (*MCO) Key() string           { return "mco" }
func (e *MCOEntry) Key() string    { return e.Name }

func (c *Client) Key() string {
	return c.ProviderCluster + "/" + c.ProviderNamespace + "/" + c.ProviderName + "/" +
		escapeSlashes.Replace(c.ClusterID) + "/" + escapeSlashes.Replace(c.Name) + "/" + strconv.Itoa(c.Ordinal)
}

func (c *Cluster) Mentions() []string   { return []string{c.Name} }
func (p *Provider) Mentions() []string  { return []string{p.Cluster} }
func (c *Client) Mentions() []string    { return []string{c.ProviderCluster} }
func (p *DRPolicy) Mentions() []string  { return distinct(p.Clusters...) }
func (c *DRCluster) Mentions() []string { return []string{c.Name} }
func (*MCO) Mentions() []string         { return nil }

func (m *MirrorPeer) Mentions() []string {
	names := make([]string, len(m.Peers))
	for i, peer := range m.Peers {
		names[i] = peer.Cluster
	}
	return distinct(names...)
}

func (a *Application) Mentions() []string {
	return distinct(a.PreferredCluster, a.FailoverCluster, a.LastDeployedOn)
}

func (e *MCOEntry) Mentions() []string { return distinct(clusterOfMCOKey(e.Name)) }

// escapeSlashes keeps two clients' keys apart whatever their names hold.
var escapeSlashes = strings.NewReplacer("/", "~1", "~", "~0")

// distinct sorts names and drops empty and repeated ones.
func distinct(names ...string) []string {
	return slices.Compact(slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool { return name == "" }))
}
