package agent

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/agent/spoke"
)

func TestReportContent(t *testing.T) {
	s := provider("4.16.3", ignored)
	s.StorageClusters = append(s.StorageClusters, storageCluster("real"))
	s.CephClusters = []spoke.CephCluster{
		{Namespace: "odf", Name: "main-cephcluster", Health: "HEALTH_OK"},
		{Namespace: "odf", Name: "real-cephcluster", Health: "HEALTH_ERR"},
	}
	s.Pools = []spoke.Pool{
		{Namespace: "odf", Name: "mirrored", Mirrored: true, MirroringHealth: "WARNING"},
		{Namespace: "odf", Name: "once-mirrored", MirroringHealth: "OK"},
		{Namespace: "other", Name: "foreign"},
	}
	s.Consumers = []spoke.Consumer{{Namespace: "odf", Name: "onboarding"}, {Namespace: "other", Name: "foreign"}}
	s.RadosNamespaces = []spoke.RadosNamespace{
		{Namespace: "odf", Name: "mirrored-a", Consumer: "a", MirroringHealth: "ERROR"},
		{Namespace: "other", Name: "foreign"},
	}
	s.Peers = []spoke.Peer{{Namespace: "odf", Name: "west", State: "Pending"}, {Namespace: "other", Name: "foreign"}}
	s.Classes = []spoke.Class{
		{Name: "rbd", Provisioner: "odf.rbd.csi.ceph.com"},
		{Name: "labelled", Provisioner: "example.com", StorageID: "id"},
		{Name: "unrelated", Provisioner: "example.com"},
	}

	got := reportContent(s, nil, DefaultSettings())
	require.Nil(t, got.Info)
	require.Equal(t, []v1alpha1.StorageCluster{
		{
			Namespace: "odf", Name: "real", Phase: "Ready", CephHealth: "HEALTH_ERR",
			Pools:     []v1alpha1.Pool{{Name: "mirrored", MirroringHealth: "WARNING"}, {Name: "once-mirrored"}},
			Consumers: []v1alpha1.Consumer{{Name: "onboarding"}},

			RadosNamespaces: []v1alpha1.RadosNamespace{{Name: "mirrored-a", Consumer: "a", MirroringHealth: "ERROR"}},
			Peers:           []v1alpha1.StorageClusterPeer{{Name: "west", State: "Pending"}},
		},
		{Namespace: "odf", Name: "main", Phase: "Ignored", Unlisted: true},
	}, got.StorageClusters)
	require.Equal(t, []v1alpha1.StorageClass{
		v1alpha1.StorageClass(s.Classes[0]), v1alpha1.StorageClass(s.Classes[1]),
	}, got.StorageClasses)
}

func TestInfoIsNoLongerTheAgentsAfterAnUpgrade(t *testing.T) {
	info := written(t, true, agentManager)
	for version, want := range map[string]bool{"4.16.3": true, "4.17.0": false} {
		got := reportContent(provider(version), info, Settings{}).Info
		require.Equal(t, &v1alpha1.Info{Namespace: "odf", Name: "odf-info", WrittenByAgent: want, Data: info.Data}, got)
	}
}
