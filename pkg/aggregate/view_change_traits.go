package aggregate

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// traitsOf gives the same traits, in the same order, for every fact of a kind. None holds an upstream message.
func traitsOf(fact inventory.Fact) []trait {
	switch f := fact.(type) {
	case *inventory.Cluster:
		agent := cmp.Or(f.Agent, &inventory.AgentFacts{})
		return []trait{
			{"", describeAvailability(f)},
			{"", generic.If(f.Joined, "joined", "not joined")},
			{"facts", generic.If(f.Stale, "stale", "current")},
			{"", generic.If(f.DeletedAt != nil, "being detached", "attached")},
			{"", generic.If(f.Denied, "denied by the hub", "accepted by the hub")},
			{"agent's report", generic.If(f.LostReport != nil, "lost", "not lost")},
			{"source", string(f.Source)},
			{"unparsable odf-info keys", strconv.Itoa(len(f.BadKeys))},
			{"Submariner", brief(f.Network)},
			{"work-manager", generic.If(f.ViewsAreDown, "not available", "available")},
			{"hosted by", f.HostedBy},
			{"failed storage", generic.If(agent.HasFailedStorage, "some", "")},
			{"failed StorageClients", strings.Join(agent.FailedClients, ", ")},
			{"StorageClasses", strconv.Itoa(len(agent.StorageClasses))},
		}
	case *inventory.Provider:
		return []trait{
			{"Ceph", f.Health},
			{"phase", f.Phase},
			{"mirroring", f.MirroringHealth},
			{"peering", describePeers(f)},
			{"ODF", f.Version},
			{"FSID", f.FSID},
			{"endpoint", f.Endpoint},
			{"public endpoint", f.PublicEndpoint},
		}
	case *inventory.Client:
		return []trait{{"state", f.State}, {"mirroring", f.MirroringHealth}}
	case *inventory.MirrorPeer:
		return []trait{deletion(f.DeletedAt), {"phase", f.Phase}, {"failure", brief(f.Failure)}}
	case *inventory.DRPolicy:
		return []trait{
			deletion(f.DeletedAt),
			{"Validated", brief(f.Validation)},
			{"interval", f.Interval},
			{"peer classes", strconv.Itoa(len(f.PeerClasses))},
		}
	case *inventory.DRCluster:
		return []trait{
			deletion(f.DeletedAt), {"clusterFence", f.Fence}, {"phase", f.Phase}, {"Validated", brief(f.Validation)},
			{"fence failure", brief(f.FenceFailure)},
		}
	case *inventory.Application:
		return []trait{
			deletion(f.DeletedAt),
			{"cluster", f.RunsOn()},
			{"", generic.If(f.Refusal != "", "refused by Ramen", "no longer refused")},
			{"action", f.Action},
			{"phase", f.Phase},
			{"progression", f.Progression},
			{"Placement", f.Placement},
			{"RPO", string(f.RPO)},
			{"Available", brief(f.Available)},
			{"PeerReady", brief(f.PeerReadiness)},
			{"Protected", brief(f.Protected)},
		}
	case *inventory.MCO:
		return []trait{{"version", f.Version}}
	case *inventory.MCOEntry:
		return []trait{{"ODF", f.Version}, {"FSID", f.FSID}, {"endpoint", f.Endpoint}}
	}
	return nil
}

func deletion(at *time.Time) trait {
	return trait{"", generic.If(at != nil, "being deleted", "in use")}
}

func describeAvailability(c *inventory.Cluster) string {
	if c.AvailabilityUnknown {
		return "of unknown availability"
	}
	return generic.If(c.Available, "available", "not available")
}

func describePeers(p *inventory.Provider) string {
	states := make([]string, len(p.Peers))
	for i, peer := range p.Peers {
		states[i] = peer.State
	}
	return strings.Join(states, ", ")
}

func brief(c *inventory.Condition) string {
	switch {
	case c == nil:
		return ""
	case c.Reason == "":
		return c.Status
	}
	return c.Status + " (" + c.Reason + ")"
}
