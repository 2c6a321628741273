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
func (p *Provider) HasFailed() bool { return !p.failure().isEmpty() }

// failure says what keeps a provider from serving any client, or is empty.
func (p *Provider) failure() phrase {
	if p.Health == "HEALTH_ERR" {
		return say("Ceph reports HEALTH_ERR").because("CephError")
	}
	return phrase{}
}

// doubt is empty unless the StorageCluster is in phase Error. Any failed reconcile sets that, even of the console.
func (p *Provider) doubt() phrase {
	if p.Phase == "Error" {
		return say("the StorageCluster is in phase Error").because("StorageClusterError")
	}
	return phrase{}
}

// clientFailure says what keeps a side from its storage though no known provider has failed, or is empty.
func (s side) clientFailure() phrase {
	for _, st := range s.storage {
		if st.client.isOutOfService() {
			return say("its StorageConsumer is in state %s", value("state", st.client.State)).because("ConsumerFailed")
		}
	}
	switch {
	case s.Cluster == nil || s.Agent == nil:
	case s.Agent.HasFailedStorage && (!s.isProvider() || s.Source == api.SourceClaims):
		return say("its Ceph reports HEALTH_ERR").because("StorageFailed")
	case s.usesOneOf(s.Agent.FailedClients):
		return say("its StorageClient is Offboarding, or has failed").because("ClientFailed")
	}
	return phrase{}
}

// clientDoubt says what is amiss with a side's client if it lasts, or is empty.
func (s side) clientDoubt() phrase {
	for _, st := range s.storage {
		if st.client != nil && st.client.State != "" && st.client.State != "Ready" {
			return say("its StorageConsumer is in state %s", quoted("state", st.client.State)).because("ConsumerState")
		}
	}
	if s.Cluster != nil && s.Agent != nil && s.usesOneOf(s.Agent.UnreadyClients) {
		return say("its StorageClient is not connected").because("ClientNotConnected")
	}
	return phrase{}
}

// usesOneOf takes a side that no provider lists to use all its StorageClients.
func (s side) usesOneOf(clients []string) bool {
	return len(clients) > 0 && (!s.isClient() || s.has(func(st storage) bool {
		return st.client != nil && slices.Contains(clients, st.client.Name)
	}))
}

// storageDoubt is empty if the storage has failed outright.
func (s side) storageDoubt() phrase {
	if !s.storageFailure().isEmpty() {
		return phrase{}
	}
	for _, st := range s.storage {
		if doubt := st.provider.doubt(); !doubt.isEmpty() {
			return doubt
		}
	}
	return s.clientDoubt()
}

func (s side) describeClientFailure() phrase {
	return say("%s cannot use its storage: %s.", s.subject(), s.clientFailure())
}

// storageFailure also holds for stale facts: what was last seen broken is not taken to have healed.
func (s side) storageFailure() phrase {
	for _, st := range s.storage {
		if failure := st.provider.failure(); !failure.isEmpty() {
			return failure
		}
	}
	return s.clientFailure()
}

// health is in Ceph's words, or empty. Stale facts do not show that all is well.
func (s side) health() string {
	switch {
	case !s.storageFailure().isEmpty():
		return "HEALTH_ERR"
	case !s.hasStorage() || s.isStale() || s.isCutOff():
		return ""
	}
	return s.storage[0].provider.Health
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
	cluster string
	message phrase
	isError bool
}

func (v View) mirroringFaultOf(s side) (fault mirroringFault, found bool) {
	for _, st := range s.storage {
		host, health := st.host.Name, st.mirroringHealth()
		isError := health == mirroringError
		switch {
		case st.host.isDown():
		case st.provider.hasPeerIn("Failed"):
			message := say("The StorageClusterPeer on %s is in state Failed.", v.name("provider", host))
			return mirroringFault{host, message.because("PeerFailed"), true}, true
		case !isError && health != mirroringWarning:
		case st.mirrorsByClient():
			message := say("Ceph reports %s for the mirroring of the RADOS namespace of %s.", value("health", health),
				v.name("cluster", s.Name))
			return mirroringFault{s.Name, message.because("RADOSNamespace"), isError}, true
		default:
			message := say("Ceph reports %s for the mirroring of a pool on %s.", value("health", health),
				v.name("provider", host))
			return mirroringFault{host, message.because("Pool"), isError}, true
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

func (v View) describeNetwork(c *Cluster) phrase {
	return v.quote(say("Submariner on %s is degraded", v.name("cluster", c.Name)), c.Network)
}
