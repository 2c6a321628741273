package aggregate

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

// traitsOf gives the same traits, in the same order, for every fact of a kind. None holds an upstream message.
func traitsOf(fact Fact) []trait {
	switch f := fact.(type) {
	case *Cluster:
		agent := cmp.Or(f.Agent, &AgentFacts{})
		return []trait{
			{"", f.describeAvailability()},
			{"", either(f.Joined, "joined", "not joined")},
			{"facts", either(f.Stale, "stale", "current")},
			{"", either(f.DeletedAt != nil, "being detached", "attached")},
			{"source", string(f.Source)},
			{"unparsable odf-info keys", strconv.Itoa(len(f.BadKeys))},
			{"Submariner", f.Network.brief()},
			{"hosted by", f.HostedBy},
			{"failed storage", either(agent.HasFailedStorage, "some", "")},
			{"failed StorageClients", strings.Join(agent.FailedClients, ", ")},
			{"StorageClasses", strconv.Itoa(len(agent.StorageClasses))},
		}
	case *Provider:
		return []trait{
			{"Ceph", f.Health},
			{"phase", f.Phase},
			{"mirroring", f.MirroringHealth},
			{"peering", f.describePeers()},
			{"ODF", f.Version},
			{"FSID", f.FSID},
			{"endpoint", f.Endpoint},
			{"public endpoint", f.PublicEndpoint},
		}
	case *Client:
		return []trait{{"state", f.State}, {"mirroring", f.MirroringHealth}}
	case *MirrorPeer:
		return []trait{deletion(f.DeletedAt), {"phase", f.Phase}, {"failure", f.Failure.brief()}}
	case *DRPolicy:
		return []trait{
			deletion(f.DeletedAt),
			{"Validated", f.Validation.brief()},
			{"interval", f.Interval},
			{"peer classes", strconv.Itoa(len(f.PeerClasses))},
		}
	case *DRCluster:
		return []trait{
			deletion(f.DeletedAt), {"clusterFence", f.Fence}, {"phase", f.Phase}, {"Validated", f.Validation.brief()},
			{"fence failure", f.FenceFailure.brief()},
		}
	case *Application:
		return []trait{
			deletion(f.DeletedAt),
			{"cluster", f.runsOn()},
			{"", either(f.Refusal != "", "refused by Ramen", "no longer refused")},
			{"action", f.Action},
			{"phase", f.Phase},
			{"progression", f.Progression},
			{"RPO", string(f.RPO)},
			{"Available", f.Available.brief()},
			{"PeerReady", f.PeerReadiness.brief()},
			{"Protected", f.Protected.brief()},
		}
	case *MCO:
		return []trait{{"version", f.Version}}
	case *MCOEntry:
		return []trait{{"ODF", f.Version}, {"FSID", f.FSID}, {"endpoint", f.Endpoint}}
	}
	return nil
}

func either[T any](holds bool, yes, no T) T {
	if holds {
		return yes
	}
	return no
}

func deletion(at *time.Time) trait { return trait{"", either(at != nil, "being deleted", "in use")} }

func (c *Cluster) describeAvailability() string {
	if c.AvailabilityUnknown {
		return "of unknown availability"
	}
	return either(c.Available, "available", "not available")
}

func (p *Provider) describePeers() string {
	states := make([]string, len(p.Peers))
	for i, peer := range p.Peers {
		states[i] = peer.State
	}
	return strings.Join(states, ", ")
}

func (c *Condition) brief() string {
	switch {
	case c == nil:
		return ""
	case c.Reason == "":
		return c.Status
	}
	return c.Status + " (" + c.Reason + ")"
}
