package agent

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/agent/spoke"
)

// reportContent builds a report's spec, but for the fields that are about the agent and not the cluster.
func reportContent(s *spoke.Snapshot, info *spoke.ConfigMap, settings Settings) v1alpha1.StorageReportSpec {
	spec := v1alpha1.StorageReportSpec{
		OpenShiftID: s.OpenShiftID, KubeSystemUID: s.KubeSystemUID, Protection: reportProtection(s),
	}
	if s.Claim != nil {
		spec.Claim = s.Claim.Value
	}
	if info != nil {
		spec.Info = &v1alpha1.Info{
			Namespace: info.Namespace, Name: info.Name, WrittenByAgent: writtenByAgent(s, info), Data: info.Data,
		}
	}
	for _, cluster := range s.StorageClusters {
		spec.StorageClusters = append(spec.StorageClusters, reportCluster(s, cluster))
	}
	// kubectl's columns show the first one.
	slices.SortStableFunc(spec.StorageClusters, func(a, b v1alpha1.StorageCluster) int {
		return compareBools(a.Unlisted, b.Unlisted)
	})
	for _, client := range s.Clients {
		spec.StorageClients = append(spec.StorageClients, v1alpha1.StorageClient(client))
	}
	for _, class := range s.Classes {
		supported := slices.ContainsFunc(settings.Provisioners, func(part string) bool {
			return strings.Contains(class.Provisioner, part)
		})
		if supported || class.StorageID != "" {
			spec.StorageClasses = append(spec.StorageClasses, v1alpha1.StorageClass(class))
		}
	}
	return spec
}

func writtenByAgent(s *spoke.Snapshot, info *spoke.ConfigMap) bool {
	return isOurs(info.Shared) && !operatorWritesInfo(s)
}

func reportCluster(s *spoke.Snapshot, cluster spoke.StorageCluster) v1alpha1.StorageCluster {
	reported := v1alpha1.StorageCluster{
		Namespace: cluster.Namespace, Name: cluster.Name, Phase: cluster.Phase, Unlisted: !cluster.Listed(),
	}
	if reported.Unlisted {
		return reported
	}
	reported.CephHealth = s.Ceph(cluster).Health
	for _, pool := range s.Pools {
		if pool.Namespace != cluster.Namespace {
			continue
		}
		entry := v1alpha1.Pool{Name: pool.Name}
		if pool.Mirrored { // Otherwise the status is left over from earlier mirroring.
			entry.MirroringHealth = pool.MirroringHealth
		}
		reported.Pools = append(reported.Pools, entry)
	}
	for _, consumer := range s.Consumers {
		if consumer.Namespace == cluster.Namespace {
			reported.Consumers = append(reported.Consumers, v1alpha1.Consumer{
				Name: consumer.Name, ClientName: consumer.ClientName, ClusterID: consumer.ClusterID,
				State: consumer.State,
			})
		}
	}
	for _, rados := range s.RadosNamespaces {
		if rados.Namespace == cluster.Namespace {
			reported.RadosNamespaces = append(reported.RadosNamespaces, v1alpha1.RadosNamespace{
				Name: rados.Name, Consumer: rados.Consumer, MirroringHealth: rados.MirroringHealth,
			})
		}
	}
	for _, peer := range s.Peers {
		if peer.Namespace == cluster.Namespace {
			reported.Peers = append(reported.Peers, v1alpha1.StorageClusterPeer{Name: peer.Name, State: peer.State})
		}
	}
	return reported
}
