package inventory

import (
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// MCO is what is known of the Multicluster Orchestrator.
type MCO struct {
	Version string `json:"version"`
	// HasClientInfo is true when its odf-client-info exists, and ClientInfoFull when that is close to the size cap.
	HasClientInfo  bool `json:"hasClientInfo"`
	ClientInfoFull bool `json:"clientInfoFull"`
	// ReadsService is true when it takes its client-info from this service, and its own ConfigMap is a leftover.
	ReadsService bool `json:"readsService"`
}

func (m *MCO) UsesService() bool { return m != nil && m.ReadsService }

func (*MCO) Kind() api.FactKind { return api.FactKindMCO }

func (*MCO) Key() string { return "mco" }

func (*MCO) Mentions() []string { return nil }

func (*MCO) links() []link { return nil }

func (m *MCO) index(f *Fleet, present bool) {
	f.mco = nil
	if present {
		f.mco = m
	}
}

// MCOEntry is a key of MCO's own odf-client-info, with what it says of the provider.
type MCOEntry struct {
	Name string `json:"name"`
	// Version is empty if the value cannot be read, and in what an earlier release stored.
	Version  string `json:"version"`
	FSID     string `json:"fsid"`
	Endpoint string `json:"endpoint"`
	// PublicEndpoint is nil before MCO 4.18.
	PublicEndpoint *string `json:"publicEndpoint"`
}

func (*MCOEntry) Kind() api.FactKind { return api.FactKindMCOEntry }

func (e *MCOEntry) Key() string { return e.Name }

func (e *MCOEntry) Mentions() []string { return generic.Distinct(ClusterOfMCOKey(e.Name)) }

func (e *MCOEntry) links() []link { return clusterLinks(ClusterOfMCOKey(e.Name)) }

func (e *MCOEntry) index(f *Fleet, present bool) { f.mcoEntries.set(e.Name, "", e, present) }

const (
	// ClusterIDLabel is the only thing by which MCO finds a client's cluster.
	ClusterIDLabel = "clusterID"
	clusterIDClaim = "id.openshift.io"
)

// ClusterOfMCOKey relies on cluster names holding no underscore.
func ClusterOfMCOKey(key string) string {
	cluster, _, _ := strings.Cut(key, "_")
	return cluster
}

// RefName is the name by which a MirrorPeer, and MCO's key, refer to this storage.
func (st Storage) RefName() string {
	if st.Client != nil {
		return st.Client.Name
	}
	return st.Provider.Name
}

// ServesOnlyOthers is true of a provider that lists clients and none on its own cluster.
func (f *Fleet) ServesOnlyOthers(st Storage) bool {
	return st.Client == nil && f.HasClients(st.Provider)
}
