package inventory

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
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

// The types of a MirrorPeer.
const (
	TypeSync  = "sync"
	TypeAsync = "async"
)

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
	return generic.Distinct(names...)
}

func (m *MirrorPeer) links() []link { return clusterLinks(m.Mentions()...) }

func (m *MirrorPeer) index(f *Fleet, present bool) {
	f.mirrorPeers.set(m.Name, "", m, present)
	for _, peer := range m.Peers {
		f.mirrorPeersByCluster.set(peer.Cluster, m.Name, m, present)
	}
}

func (m *MirrorPeer) HasKnownType() bool { return m.Type == TypeSync || m.Type == TypeAsync }

func (m *MirrorPeer) Mode() api.Mode {
	if m.Type == TypeSync {
		return api.ModeMDR
	}
	return api.ModeRDR
}

// donePhases are those of 4.22 and later, and before that of an async and of a sync MirrorPeer.
var donePhases = []string{"Ready", "ExchangedSecret", "S3ProfileSynced"}

// Ready is nil while the object has no status.
func (m *MirrorPeer) Ready() *bool {
	if m.DeletedAt != nil || m.Failure != nil {
		return new(false)
	}
	if m.Phase == "" {
		return nil
	}
	return new(slices.Contains(donePhases, m.Phase))
}
