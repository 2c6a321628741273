package aggregate

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
)

// MirrorPeer is MCO's peering of two clusters.
type MirrorPeer struct {
	Name  string    `json:"name"`
	Type  string    `json:"type"`
	Peers []PeerRef `json:"peers"`
	Phase string    `json:"phase"`

	DeletedAt *time.Time `json:"deletedAt"`
	Message   string     `json:"message"`
	// Failure is the first of its conditions that does not hold. They exist from MCO 4.23.
	Failure *Condition `json:"failure"`
}

// PeerRef is one side of a MirrorPeer: a client's name, or a StorageCluster's name and namespace.
type PeerRef struct {
	Cluster   string `json:"cluster"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

func (*MirrorPeer) Kind() api.FactKind { return api.FactKindMirrorPeer }

func (m *MirrorPeer) Key() string { return m.Name }

func (m *MirrorPeer) Mentions() []string {
	names := make([]string, len(m.Peers))
	for i, peer := range m.Peers {
		names[i] = peer.Cluster
	}
	return distinct(names...)
}

func (m *MirrorPeer) links() []link { return clusterLinks(m.Mentions()...) }

func (m *MirrorPeer) index(f *Fleet, present bool) {
	f.mirrorPeers.set(m.Name, "", m, present)
	for _, peer := range m.Peers {
		f.mirrorPeersByCluster.set(peer.Cluster, m.Name, m, present)
	}
}

func (m *MirrorPeer) mode() api.Mode {
	if m.Type == typeSync {
		return api.ModeMDR
	}
	return api.ModeRDR
}

// donePhases are those of 4.22 and later, and before that of an async and of a sync MirrorPeer.
var donePhases = []string{"Ready", "ExchangedSecret", "S3ProfileSynced"}

// ready is nil while the object has no status.
func (m *MirrorPeer) ready() *bool {
	if m.DeletedAt != nil || m.Failure != nil {
		return new(false)
	}
	if m.Phase == "" {
		return nil
	}
	return new(slices.Contains(donePhases, m.Phase))
}
