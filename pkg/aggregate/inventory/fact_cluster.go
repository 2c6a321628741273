package inventory

import (
	"slices"
	"strings"
	"time"
	"unique"

	"github.com/odf-topology/odf-topology/api"
)

// Cluster is a ManagedCluster, with what its source says of it apart from providers and clients.
type Cluster struct {
	Name        string            `json:"name"`
	ID          string            `json:"id"`
	Labels      map[string]string `json:"labels"`
	Claims      map[string]string `json:"claims"`
	Annotations *Annotations      `json:"annotations"`
	Joined      bool              `json:"joined"`
	Available   bool              `json:"available"`
	// AvailabilityUnknown is true if nothing says whether it is available. Available is then false.
	AvailabilityUnknown bool `json:"availabilityUnknown"`
	// UnavailableSince is when the hub found it not to be available, or nil.
	UnavailableSince *time.Time `json:"unavailableSince"`
	// DeletedAt is set while it is being detached from the hub.
	DeletedAt *time.Time `json:"deletedAt"`
	// Denied is true if the hub does not accept it.
	Denied bool `json:"denied"`
	// ViewsAreDown is true while its work-manager addon, which serves views, is not available.
	ViewsAreDown bool `json:"viewsAreDown"`
	// HostedBy is the cluster that runs its control plane.
	HostedBy string `json:"hostedBy"`
	// Network sums up the conditions of its Submariner addon, and is nil without one.
	Network *Condition `json:"network"`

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
	// LostReport is set while an agent that has reported does not.
	LostReport *LostReport `json:"lostReport"`
}

// LostReport is what is remembered of an agent's last report.
type LostReport struct {
	// HadFailed is true if it said that the cluster could not use its storage.
	HadFailed bool `json:"hadFailed"`
	// Protection is that of the last report.
	Protection *Protection `json:"protection"`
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
	// FailedClients are the names of its StorageClients that are being offboarded, and UnreadyClients those of the
	// others that are not connected.
	FailedClients  []string `json:"failedClients,omitempty"`
	UnreadyClients []string `json:"unreadyClients,omitempty"`
	// HasFailedStorage is true if a StorageCluster's Ceph has failed, whether or not odf-info tells of it.
	HasFailedStorage bool `json:"hasFailedStorage,omitempty"`
	// Protection is nil for an older agent, and for one whose feature gate is off.
	Protection *Protection `json:"protection,omitempty"`
}

// StorageClass is a class that applications could be protected on.
type StorageClass struct {
	Name        string `json:"name"`
	Provisioner string `json:"provisioner"`
	StorageID   string `json:"storageId"`
}

func (*Cluster) Kind() api.FactKind { return api.FactKindCluster }

func (c *Cluster) Key() string { return c.Name }

func (c *Cluster) Mentions() []string { return []string{c.Name} }

func (c *Cluster) links() []link {
	links := withLink(clusterLinks(c.Name), linkCluster, c.HostedBy)
	for _, id := range c.anyIDs() {
		links = withLink(links, linkID, id)
	}
	return links
}

// anyIDs also has those that it is not joined on.
func (c *Cluster) anyIDs() []string {
	return []string{c.ID, c.Claims[clusterIDClaim], c.ForeignReportID}
}

func (c *Cluster) index(f *Fleet, present bool) {
	f.clusters.set(c.Name, "", c, present)
	f.clustersByID.set(c.ID, c.Name, c, present)
	f.clustersByHost.set(c.HostedBy, c.Name, c, present)
	for _, id := range c.anyIDs() {
		f.clustersByAnyID.set(id, c.Name, c, present)
	}
	if c.IsDown() {
		f.downClusters.set(c.Name, "", c, present)
	}
	if c.IsHub() {
		f.hubs.set(c.Name, "", c, present)
	}
	if c.Source == api.SourceNone && (c.HasClaimOnHub() || c.AvailabilityUnknown) {
		f.unreportedClusters.set(c.Name, "", c, present)
		if !c.Available || c.LostReport != nil {
			f.unreportedAway.set(c.Name, "", c, present)
		}
	}
}

// IsDown is true of a cluster that is known not to be available, or that is no ManagedCluster.
func (c *Cluster) IsDown() bool { return c == nil || !c.Available && !c.AvailabilityUnknown }

// Availability is nil if it is not known.
func (c *Cluster) Availability() *bool {
	if c.AvailabilityUnknown {
		return nil
	}
	return &c.Available
}

func (c *Cluster) IsHub() bool {
	return c != nil && strings.EqualFold(c.Labels["local-cluster"], "true")
}

// Confirms is nil if there is no agent to ask, or no UID to ask about.
func (c *Cluster) Confirms(client *Client) *bool {
	if c.Agent == nil || client.ClientID == "" {
		return nil
	}
	return new(slices.Contains(c.Agent.StorageClients, client.ClientID))
}

// Interned gives labels or claims whose text is shared with other clusters'. Most of it is the same on all.
func Interned(values map[string]string) map[string]string {
	if len(values) == 0 {
		return values
	}
	shared := make(map[string]string, len(values))
	for key, value := range values {
		shared[unique.Make(key).Value()] = unique.Make(value).Value()
	}
	return shared
}
