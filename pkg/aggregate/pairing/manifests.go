package pairing

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

const (
	defaultInterval = "5m"
	metroInterval   = "0m"
	// namePart keeps a name within 63 characters, since MCO and Ramen put names into labels.
	namePart = 20
)

// Manifests gives what an eligible pair lacks. The interval is that of a Regional-DR policy. Only one that is asked for
// brings a second policy.
func (c *Verdict) Manifests(interval string) (peering *api.MirrorPeerManifest, policy *api.DRPolicyManifest) {
	existing := c.fleet.PairOf(c.A.Name, c.B.Name)
	if len(existing.MirrorPeers) == 0 {
		peering = c.mirrorPeer(c.pairName())
	}
	policy = c.drPolicy(c.pairName(), interval)
	if slices.ContainsFunc(livePolicies(existing), func(p *inventory.DRPolicy) bool {
		return interval == "" || p.Period() == inventory.ParseInterval(policy.Spec.SchedulingInterval)
	}) {
		return peering, nil
	}
	return peering, policy
}

func livePolicies(p inventory.Pair) []*inventory.DRPolicy {
	return slices.DeleteFunc(slices.Clone(p.Policies), func(p *inventory.DRPolicy) bool { return p.DeletedAt != nil })
}

// pairName ends in a hash because cutting and joining could give two pairs one name.
func (c *Verdict) pairName() string {
	cut := func(name string) string { return strings.TrimRight(name[:min(len(name), namePart)], "-.") }
	sum := sha256.Sum256([]byte(c.A.Name + "/" + c.B.Name))
	return cut(c.A.Name) + "-" + cut(c.B.Name) + "-" + hex.EncodeToString(sum[:4])
}

func (c *Verdict) mirrorPeer(name string) *api.MirrorPeerManifest {
	spec := api.MirrorPeerSpec{Type: inventory.TypeAsync, ManageS3: true}
	if c.Mode == api.ModeMDR {
		spec.Type = inventory.TypeSync
	}
	for _, s := range []inventory.Side{c.A, c.B} {
		st := s.Storage[0]
		ref := api.StorageClusterRef{Name: st.RefName()}
		if st.Client == nil {
			ref.Namespace = generic.NilIfEmpty(st.Provider.Namespace)
		}
		spec.Items = append(spec.Items, api.MirrorPeerItem{ClusterName: s.Name, StorageClusterRef: ref})
	}
	return &api.MirrorPeerManifest{
		APIVersion: "multicluster.odf.openshift.io/v1alpha1", Kind: "MirrorPeer",
		Metadata: api.ManifestMetadata{Name: name}, Spec: spec,
	}
}

func (c *Verdict) drPolicy(name, interval string) *api.DRPolicyManifest {
	interval = cmp.Or(interval, defaultInterval)
	if c.Mode == api.ModeMDR {
		interval = metroInterval
	}
	return &api.DRPolicyManifest{
		APIVersion: "ramendr.openshift.io/v1alpha1", Kind: "DRPolicy",
		Metadata: api.ManifestMetadata{Name: name + "-" + interval},
		Spec:     api.DRPolicySpec{DRClusters: []string{c.A.Name, c.B.Name}, SchedulingInterval: interval},
	}
}
