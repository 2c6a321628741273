package aggregate

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

// Ceph's words for the health of mirroring.
const (
	mirroringOK      = "OK"
	mirroringWarning = "WARNING"
	mirroringError   = "ERROR"
)

// WorseMirroringHealth picks the worse of two of Ceph's words. One that is not known ranks between OK and WARNING.
func WorseMirroringHealth(a, b string) string {
	rank := func(health string) int {
		if at := slices.Index([]string{"", mirroringOK, "UNKNOWN", mirroringWarning, mirroringError}, health); at >= 0 {
			return at
		}
		return 2
	}
	if a, b = strings.ToUpper(a), strings.ToUpper(b); rank(b) > rank(a) {
		return b
	}
	return a
}

// HasFailed reports whether a provider can serve no client.
func (p *Provider) HasFailed() bool { return p.failure() != "" }

// failure says what keeps a provider from serving any client, or is empty.
func (p *Provider) failure() string {
	switch {
	case p.Health == "HEALTH_ERR":
		return "Ceph reports HEALTH_ERR"
	case p.Phase == "Error":
		return "the StorageCluster is in phase Error"
	}
	return ""
}

// clientFailure says what keeps a side from its storage though no known provider has failed, or is empty.
func (s side) clientFailure() string {
	switch {
	case s.has(func(st storage) bool { return st.client != nil && st.client.State == "Failed" }):
		return "its StorageConsumer is in state Failed"
	case s.Cluster == nil || s.Agent == nil:
		return ""
	case s.Agent.HasFailedStorage && (!s.isProvider() || s.Source == api.SourceClaims):
		return "its StorageCluster is in phase Error, or Ceph reports HEALTH_ERR"
	case len(s.Agent.FailedClients) == 0:
		return ""
	case !s.isClient() || s.has(func(st storage) bool {
		return st.client != nil && slices.Contains(s.Agent.FailedClients, st.client.Name)
	}):
		return "its StorageClient is in phase Failed"
	}
	return ""
}

// storageFailure also holds for stale facts: what was last seen broken is not taken to have healed.
func (s side) storageFailure() string {
	for _, st := range s.storage {
		if failure := st.provider.failure(); failure != "" {
			return failure
		}
	}
	return s.clientFailure()
}

// isCutOff is true if the side, or a provider of it, is known to be down.
func (s side) isCutOff() bool {
	return s.isDown() || s.has(func(st storage) bool { return st.host.isDown() })
}

func (s side) hasUnknownAvailability() bool {
	return s.Cluster != nil && s.AvailabilityUnknown || s.providerMayBeDown ||
		s.has(func(st storage) bool { return st.host.AvailabilityUnknown })
}

// mirrorsByClient is true from ODF 4.19, where Rook no longer polls the pool.
func (st storage) mirrorsByClient() bool {
	version, ok := parseRelease(st.provider.Version)
	return !ok || !version.before(firstLocalClient)
}

func (st storage) mirroringHealth() string {
	switch {
	case !st.mirrorsByClient():
		return st.provider.MirroringHealth
	case st.client != nil:
		return st.client.MirroringHealth
	}
	return ""
}

// mirroringFault is what is wrong with the mirroring of a side's storage.
type mirroringFault struct {
	// cluster is the side if only its own volumes suffer, and else its provider's cluster.
	cluster, message string
	isError          bool
}

func (v View) mirroringFaultOf(s side) (fault mirroringFault, found bool) {
	for _, st := range s.storage {
		host, health := st.host.Name, st.mirroringHealth()
		isError := health == mirroringError
		switch {
		case st.host.isDown():
		case st.provider.hasPeerIn("Failed"):
			return mirroringFault{
				host, "The StorageClusterPeer on " + v.name(host) + " is in state Failed.", true,
			}, true
		case !isError && health != mirroringWarning:
		case st.mirrorsByClient():
			return mirroringFault{
				s.Name,
				"Ceph reports " + health + " for the mirroring of the RADOS namespace of " + v.name(s.Name) + ".",
				isError,
			}, true
		default:
			return mirroringFault{
				host, "Ceph reports " + health + " for the mirroring of a pool on " + v.name(host) + ".", isError,
			}, true
		}
	}
	return fault, false
}

// networkEnds gives the clusters that a side's replication passes through: VolSync runs on the side itself, and Ceph
// mirrors from its provider.
func (s side) networkEnds() []*Cluster {
	if s.Cluster == nil {
		return nil
	}
	ends := []*Cluster{s.Cluster}
	for _, st := range s.storage {
		if !slices.Contains(ends, st.host) {
			ends = append(ends, st.host)
		}
	}
	return ends
}

// hasDegradedNetwork is false for a cluster that is down, whose addon cannot say.
func (c *Cluster) hasDegradedNetwork() bool { return c.Network.fails() && !c.isDown() }

func (v View) describeNetwork(c *Cluster) string {
	return v.quote("Submariner on "+v.name(c.Name)+" is degraded", c.Network)
}
