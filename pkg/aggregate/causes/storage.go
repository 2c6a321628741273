// Package causes finds what is wrong with a cluster, a pair or a policy. Pairing, failover and findings share it, so
// they agree. A function that gives a phrase gives an empty one if there is no such fault.
package causes

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// ProviderFailure says what keeps a provider from serving any client, or is empty.
func ProviderFailure(p *inventory.Provider) phrase.Phrase {
	if p.HasFailed() {
		return phrase.Say("Ceph reports HEALTH_ERR").Because("CephError")
	}
	return phrase.Phrase{}
}

// ProviderDoubt goes by the phase of the StorageCluster, which proves no failure: any failed reconcile sets Error, even
// that of the console.
func ProviderDoubt(p *inventory.Provider) phrase.Phrase {
	if slices.Contains([]string{"Error", "Not Ready", "Ignored", "Deleting"}, p.Phase) {
		return phrase.Say("the StorageCluster is in phase %s", phrase.Value("phase", p.Phase)).
			Because("StorageClusterError")
	}
	return phrase.Phrase{}
}

// ClientFailure says what keeps a side from its storage though no known provider has failed, or is empty.
func ClientFailure(s inventory.Side) phrase.Phrase {
	for _, st := range s.Storage {
		if st.Client.IsOutOfService() {
			return phrase.Say("its StorageConsumer is in state %s", phrase.Value("state", st.Client.State)).
				Because("ConsumerFailed")
		}
	}
	switch {
	case s.Cluster == nil:
	case s.LostReport != nil && s.LostReport.HadFailed:
		return phrase.Say("its agent last reported a failure, and reports no more").Because("LastReport")
	case s.Agent == nil:
	case s.Agent.HasFailedStorage && (!s.IsProvider() || s.Source == api.SourceClaims || s.Has(lacksHealth)):
		return phrase.Say("its Ceph reports HEALTH_ERR").Because("StorageFailed")
	case s.UsesOneOf(s.Agent.FailedClients):
		return phrase.Say("its StorageClient is Offboarding, or has failed").Because("ClientFailed")
	}
	return phrase.Phrase{}
}

// ClientDoubt says what is amiss with a side's client if it lasts, or is empty.
func ClientDoubt(s inventory.Side) phrase.Phrase {
	for _, st := range s.Storage {
		if st.Client != nil && st.Client.State != "" && st.Client.State != "Ready" {
			return phrase.Naming(phrase.ClustersRef{st.Host.Name},
				phrase.Say("its StorageConsumer is in state %s", phrase.Quoted("state", st.Client.State)),
				phrase.Say("its StorageConsumer is not Ready")).Because("ConsumerState")
		}
	}
	if s.Cluster != nil && s.Agent != nil && s.UsesOneOf(s.Agent.UnreadyClients) {
		return phrase.Say("its StorageClient is not connected").Because("ClientNotConnected")
	}
	return phrase.Phrase{}
}

// StorageDoubt is empty if the storage has failed outright.
func StorageDoubt(s inventory.Side) phrase.Phrase {
	if !StorageFailure(s).IsEmpty() {
		return phrase.Phrase{}
	}
	for _, st := range s.Storage {
		if doubt := ProviderDoubt(st.Provider); !doubt.IsEmpty() {
			return doubt
		}
	}
	return ClientDoubt(s)
}

func CannotUseStorage(s inventory.Side) phrase.Phrase {
	return phrase.Say("%s cannot use its storage: %s.", phrase.Subject(s.Name), ClientFailure(s))
}

// StorageFailure also holds for stale facts: what was last seen broken is not taken to have healed.
func StorageFailure(s inventory.Side) phrase.Phrase {
	for _, st := range s.Storage {
		if failure := ProviderFailure(st.Provider); !failure.IsEmpty() {
			return failure
		}
	}
	return ClientFailure(s)
}

// MirroringFault is what is wrong with the mirroring of a side's storage.
type MirroringFault struct {
	// Cluster is the side if only its own volumes suffer, and else its provider's cluster.
	Cluster string
	Message phrase.Phrase
	IsError bool
}

func MirroringFaultOf(s inventory.Side) (fault MirroringFault, found bool) {
	for _, st := range s.Storage {
		host, health := st.Host.Name, st.MirroringHealth()
		isError := health == inventory.MirroringError
		switch {
		case st.Host.IsDown():
		case st.Provider.HasPeerIn("Failed"):
			message := phrase.Say("The StorageClusterPeer on %s is in state Failed.", phrase.Cluster("provider", host))
			return MirroringFault{host, message.Because("PeerFailed"), true}, true
		case !isError && health != inventory.MirroringWarning:
		case st.MirrorsByClient():
			message := phrase.Say("Ceph reports %s for the mirroring of the RADOS namespace of %s.",
				phrase.Value("health", health),
				phrase.Subject(s.Name))
			return MirroringFault{s.Name, message.Because("RADOSNamespace"), isError}, true
		default:
			message := phrase.Say("Ceph reports %s for the mirroring of a pool on %s.", phrase.Value("health", health),
				phrase.Cluster("provider", host))
			return MirroringFault{host, message.Because("Pool"), isError}, true
		}
	}
	return fault, false
}

func DegradedNetwork(c *inventory.Cluster) phrase.Phrase {
	return phrase.Quote(phrase.Say("Submariner on %s is degraded", phrase.Subject(c.Name)), c.Network)
}

// IsSound is true of a cluster that is known to be up and to reach its storage.
func IsSound(f *inventory.Fleet, name string) bool {
	s, exists := f.SideNamed(name)
	return exists && !s.IsCutOff() && !s.HasUnknownAvailability() && s.DeletedAt == nil &&
		StorageFailure(s).IsEmpty() && !f.DRCluster(name).MayBeFenced()
}

// lacksHealth is true of a StorageCluster that odf-info names otherwise than the agent does.
func lacksHealth(st inventory.Storage) bool { return st.Provider.Health == "" }
