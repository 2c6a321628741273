package aggregate

import (
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

const (
	// clusterIDLabel is the only thing by which MCO finds a client's cluster.
	clusterIDLabel = "clusterID"
	clusterIDClaim = "id.openshift.io"
)

// clusterOfMCOKey relies on cluster names holding no underscore.
func clusterOfMCOKey(key string) string {
	cluster, _, _ := strings.Cut(key, "_")
	return cluster
}

// refName is the name by which a MirrorPeer, and MCO's key, refer to this storage.
func (st storage) refName() string {
	if st.client != nil {
		return st.client.Name
	}
	return st.provider.Name
}

// servesOnlyOthers is true of a provider that lists clients and none on its own cluster.
func (f *Fleet) servesOnlyOthers(st storage) bool {
	return st.client == nil && f.hasClients(st.provider)
}

// mcoObstacle is a client that makes MCO drop everything from its provider's cluster.
type mcoObstacle struct {
	client *Client
	// unlabelled is the client's cluster, if that is managed and only lacks the label.
	unlabelled *Cluster
}

func (f *Fleet) obstacleOn(host *Cluster) *mcoObstacle {
	return f.partOf(host.Name).obstacles.get(host.Name, func() *mcoObstacle {
		if f.notInFiles(kindCluster) {
			return nil
		}
	clients:
		for _, client := range f.clients.members(host.Name) {
			obstacle := &mcoObstacle{client: client}
			for _, holder := range f.clustersByID.members(client.ClusterID) {
				if holder.Labels[clusterIDLabel] != "" {
					continue clients
				}
				obstacle.unlabelled = holder
			}
			return obstacle
		}
		return nil
	})
}

// whyMCOWouldMiss names what is seen to keep a provider's cluster out of MCO's ConfigMap, or is empty.
func (v View) whyMCOWouldMiss(host *Cluster) phrase {
	obstacle, provider := v.fleet.obstacleOn(host), func() phrase { return v.name("provider", host.Name) }
	switch {
	case host.Source != api.SourceClaims && host.lacksClaimOnHub():
		return say("the odfinfo claim of %s was dropped on its way to the hub, so MCO does not look there", provider()).
			because("ClaimDropped")
	case obstacle != nil && obstacle.unlabelled != nil:
		return say("%s has no clusterID label, so MCO drops all of provider %s",
			v.name("other", obstacle.unlabelled.Name), provider()).because("NoClusterIDLabel")
	case obstacle != nil && v.sees(host.Name):
		return say("provider %s lists %s, so MCO drops all of that provider", provider(),
			v.unmanagedClient(obstacle.client)).because("UnmanagedClient")
	case obstacle != nil:
		return say("its provider lists an unmanaged client, so MCO drops all of that provider").
			because("UnmanagedClient")
	case len(host.BadKeys) > 0:
		return say("a key in the odf-info of %s does not parse, so MCO drops all of that cluster", provider()).
			because("Unparsable")
	}
	return phrase{}
}

// unknownToMCO says why MCO lacks a side's key, or is empty. It is certain only if MCO's ConfigMap is at hand.
func (v View) unknownToMCO(s side) (message phrase, certain bool) {
	f := v.fleet
	certain = f.mco != nil && f.mco.HasClientInfo
	for _, st := range s.storage {
		// Before 4.19 MCO keeps, and needs, keys for clients alone.
		if st.client == nil && f.mcoIsBefore(strictMCO) || f.servesOnlyOthers(st) || f.mco.readsService() {
			continue
		}
		if !certain {
			if cause := v.whyMCOWouldMiss(st.host); !cause.isEmpty() {
				return say("MCO probably does not know %s: %s.", s.subject(), cause).because("Presumed"), false
			}
			continue
		}
		key := s.Name + "_" + st.refName()
		if f.mcoEntries.get(key, "") != nil {
			continue
		}
		cause := v.whyMCOWouldMiss(st.host)
		switch {
		case !cause.isEmpty():
		case f.mco.ClientInfoFull:
			cause = say("the ConfigMap has reached the size cap of 1 MiB").because("SizeCap")
		case st.host.Source == api.SourceClaims:
			cause = say("ODF 4.16 and older write no odf-info").because("NoODFInfo")
		default:
			cause = say("no cause is seen here, so MCO may not have caught up").because("NotKnown")
		}
		return say("MCO's odf-client-info lacks the key %s of %s: %s.", quoted("key", key), s.subject(), cause), true
	}
	return phrase{}, certain
}

const remedyClientInfoOutOfDate = "Read MCO's log. One client without a ManagedCluster, or one bad key in odf-info, " +
	"stops its updates for the whole provider."

// outdatedEntry says how MCO's entry for a side's storage differs from the provider's current facts, or is empty.
func (v View) outdatedEntry(s side, st storage) phrase {
	entry, p := v.fleet.mcoEntries.get(s.Name+"_"+st.refName(), ""), st.provider
	if entry == nil || entry.Version == "" || st.host.Stale || p.InfoKey == "" || !v.fleet.knowsAll(kindClientInfo) {
		return phrase{}
	}
	var differences []phrase
	differ := func(what, theirs, ours string) {
		switch {
		case theirs == ours:
		case v.sees(st.host.Name):
			differences = append(differences,
				say("%s %s for %s", value("field", what), quoted("actual", theirs), quoted("expected", ours)))
		default:
			differences = append(differences, say("another %s", value("field", what)))
		}
	}
	theirs, theirsOK := parseRelease(entry.Version)
	if ours, ok := parseRelease(p.Version); ok && theirsOK {
		differ("version", theirs.String(), ours.String())
	}
	if p.FSID != "" {
		differ("FSID", entry.FSID, p.FSID)
	}
	differ("endpoint", entry.Endpoint, p.Endpoint)
	if entry.PublicEndpoint != nil {
		differ("public endpoint", *entry.PublicEndpoint, p.PublicEndpoint)
	}
	if len(differences) == 0 {
		return phrase{}
	}
	message := say("MCO's odf-client-info is out of date for the provider on %s: it has %s.",
		v.name("provider", st.host.Name), listOf(differences))
	if cause := v.whyMCOWouldMiss(st.host); !cause.isEmpty() {
		message = say("%s The likely cause: %s.", message, cause)
	}
	return message
}
