package agent

import (
	"maps"
	"slices"

	"github.com/odf-topology/odf-topology/internal/agent/spoke"
	"github.com/odf-topology/odf-topology/internal/odf"
)

// fsids holds the last FSID of each StorageCluster, by UID, because Rook blanks it whenever a poll of Ceph fails.
type fsids map[string]string

// updated prefers what Ceph says now, then what it said before, then what odf-info kept over a restart.
func (known fsids) updated(s *spoke.Snapshot, info *spoke.ConfigMap) fsids {
	next := fsids{}
	for _, cluster := range s.StorageClusters {
		fsid := s.Ceph(cluster).FSID
		if fsid == "" {
			fsid = known[cluster.UID]
		}
		if fsid == "" && info != nil {
			written, err := odf.Parse(info.Data[odf.Key(cluster.Namespace, cluster.Name)])
			if err == nil && written.StorageCluster.UID == cluster.UID {
				fsid = written.StorageCluster.FSID
			}
		}
		next[cluster.UID] = fsid
	}
	return next
}

// planInfo returns the change that odf-info needs, or nil.
func planInfo(s *spoke.Snapshot, info *spoke.ConfigMap, known fsids, settings Settings) (*change, error) {
	if info != nil && handedOver(s, info) {
		// The label would make the hub distrust MCO's view of what ocs-operator now keeps current.
		return &change{kind: spoke.InfoKind, target: info.Shared, action: unlabel}, nil
	}
	if operatorWritesInfo(s) || info != nil && !isOurs(info.Shared) {
		return nil, nil
	}
	data, err := renderInfo(s, known)
	if err != nil {
		return nil, err
	}
	switch home := homeNamespace(s); {
	case info == nil && (len(data) == 0 || !settings.allows(home)):
		return nil, nil
	case info == nil:
		target := spoke.Shared{Object: spoke.Object{Namespace: home, Name: odf.ConfigMapName}}
		return &change{kind: spoke.InfoKind, target: target, action: create, content: dataPatch(nil, data)}, nil
	case len(data) == 0:
		return &change{kind: spoke.InfoKind, target: info.Shared, action: remove}, nil
	case !info.Labelled || !maps.Equal(info.Data, data):
		patch := dataPatch(info.Data, data)
		return &change{kind: spoke.InfoKind, target: info.Shared, action: update, content: patch}, nil
	default:
		return nil, nil
	}
}

// handedOver reports whether a ConfigMap still has our label although ocs-operator has begun to write it.
func handedOver(s *spoke.Snapshot, info *spoke.ConfigMap) bool {
	return info.Labelled && slices.ContainsFunc(info.Writers, func(writer string) bool {
		return writer == operatorManager || writer != agentManager && operatorWritesInfo(s)
	})
}

func dataPatch(current, wanted map[string]string) map[string]any {
	data := map[string]any{}
	for key := range current {
		data[key] = nil
	}
	for key, value := range wanted {
		data[key] = value
	}
	return map[string]any{"data": data}
}

func renderInfo(s *spoke.Snapshot, known fsids) (map[string]string, error) {
	data := map[string]string{}
	for _, cluster := range s.StorageClusters {
		if !cluster.Listed() {
			continue
		}
		text, err := odf.Render(describe(s, cluster, known[cluster.UID]))
		if err != nil {
			return nil, err
		}
		data[odf.Key(cluster.Namespace, cluster.Name)] = text
	}
	return data, nil
}

func describe(s *spoke.Snapshot, cluster spoke.StorageCluster, fsid string) odf.Info {
	info := odf.Info{
		Version:        installedOperator(s).Version,
		DeploymentType: odf.Internal,
		StorageCluster: odf.StorageCluster{
			NamespacedName: odf.NamespacedName{Namespace: cluster.Namespace, Name: cluster.Name},
			Endpoint:       cluster.Endpoint,
			FSID:           fsid,
			UID:            cluster.UID,
			Annotations:    cluster.Annotations,
		},
	}
	if cluster.External {
		info.DeploymentType = odf.External
	}
	for _, consumer := range s.Consumers {
		// MCO drops a whole provider over one client without an ID.
		if consumer.Namespace == cluster.Namespace && consumer.ClusterID != "" {
			info.Clients = append(info.Clients,
				odf.Client{Name: consumer.ClientName, ClusterID: consumer.ClusterID, ClientID: consumer.ClientID})
		}
	}
	for _, pool := range s.Pools {
		if pool.Namespace == cluster.Namespace {
			info.StorageCluster.Pools = append(info.StorageCluster.Pools,
				odf.Pool{Name: pool.Name, MirrorEnabled: pool.Mirrored})
		}
	}
	return info
}
