package aggregate

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

const (
	defaultInterval = "5m"
	metroInterval   = "0m"
	// namePart keeps a name within 63 characters, since MCO and Ramen put names into labels.
	namePart = 20

	typeSync  = "sync"
	typeAsync = "async"
)

// pairName ends in a hash because cutting and joining could give two pairs one name.
func (c *check) pairName() string {
	cut := func(name string) string { return strings.TrimRight(name[:min(len(name), namePart)], "-.") }
	sum := sha256.Sum256([]byte(c.a.Name + "/" + c.b.Name))
	return cut(c.a.Name) + "-" + cut(c.b.Name) + "-" + hex.EncodeToString(sum[:4])
}

func (c *check) mirrorPeer(name string) *api.MirrorPeerManifest {
	spec := api.MirrorPeerSpec{Type: typeAsync, ManageS3: true}
	if c.mode == api.ModeMDR {
		spec.Type = typeSync
	}
	for _, s := range []side{c.a, c.b} {
		st := s.storage[0]
		ref := api.StorageClusterRef{Name: st.refName()}
		if st.client == nil {
			ref.Namespace = known(st.provider.Namespace)
		}
		spec.Items = append(spec.Items, api.MirrorPeerItem{ClusterName: s.Name, StorageClusterRef: ref})
	}
	return &api.MirrorPeerManifest{
		APIVersion: "multicluster.odf.openshift.io/v1alpha1", Kind: "MirrorPeer",
		Metadata: api.ManifestMetadata{Name: name}, Spec: spec,
	}
}

func (c *check) drPolicy(name, interval string) *api.DRPolicyManifest {
	interval = cmp.Or(interval, defaultInterval)
	if c.mode == api.ModeMDR {
		interval = metroInterval
	}
	return &api.DRPolicyManifest{
		APIVersion: "ramendr.openshift.io/v1alpha1", Kind: "DRPolicy",
		Metadata: api.ManifestMetadata{Name: name + "-" + interval},
		Spec:     api.DRPolicySpec{DRClusters: []string{c.a.Name, c.b.Name}, SchedulingInterval: interval},
	}
}
