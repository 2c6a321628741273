package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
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

func (m *MCO) readsService() bool { return m != nil && m.ReadsService }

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

func (e *MCOEntry) Mentions() []string { return distinct(clusterOfMCOKey(e.Name)) }

func (e *MCOEntry) links() []link { return clusterLinks(clusterOfMCOKey(e.Name)) }

func (e *MCOEntry) index(f *Fleet, present bool) { f.mcoEntries.set(e.Name, "", e, present) }
