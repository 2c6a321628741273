package causes

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// mcoObstacle is a client that makes MCO drop everything from its provider's cluster.
type mcoObstacle struct {
	client *inventory.Client
	// unlabelled is the client's cluster, if that is managed and only lacks the label.
	unlabelled *inventory.Cluster
}

type obstacleKey string

func obstacleOn(f *inventory.Fleet, host *inventory.Cluster) *mcoObstacle {
	return inventory.Keep(&f.PartOf(host.Name).Memo, obstacleKey(host.Name), func() *mcoObstacle {
		if f.NotInFiles(inventory.KindCluster) {
			return nil
		}
	clients:
		for _, client := range f.ClientsOf(host.Name) {
			obstacle := &mcoObstacle{client: client}
			for _, holder := range f.ClustersWithID(client.ClusterID) {
				if holder.Labels[inventory.ClusterIDLabel] != "" {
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
func whyMCOWouldMiss(f *inventory.Fleet, host *inventory.Cluster) phrase.Phrase {
	obstacle, provider := obstacleOn(f, host), func() phrase.Phrase { return phrase.Cluster("provider", host.Name) }
	switch {
	case host.Source != api.SourceClaims && host.LacksClaimOnHub():
		return phrase.Say("the odfinfo claim of %s was dropped on its way to the hub, so MCO does not look there",
			provider()).
			Because("ClaimDropped")
	case obstacle != nil && obstacle.unlabelled != nil:
		return phrase.Say("%s has no clusterID label, so MCO drops all of provider %s",
			phrase.Cluster("other", obstacle.unlabelled.Name), provider()).Because("NoClusterIDLabel")
	case obstacle != nil:
		return phrase.Naming(phrase.ClustersRef{host.Name},
			phrase.Say("provider %s lists %s, so MCO drops all of that provider", provider(),
				UnmanagedClient(f, obstacle.client)),
			phrase.Say("its provider lists an unmanaged client, so MCO drops all of that provider"),
		).Because("UnmanagedClient")
	case len(host.BadKeys) > 0:
		return phrase.Say("a key in the odf-info of %s does not parse, so MCO drops all of that cluster", provider()).
			Because("Unparsable")
	}
	return phrase.Phrase{}
}

// UnknownToMCO says why MCO lacks a side's key, or is empty. It is certain only if MCO's ConfigMap is at hand.
func UnknownToMCO(f *inventory.Fleet, s inventory.Side) (message phrase.Phrase, certain bool) {
	certain = f.MCO() != nil && f.MCO().HasClientInfo
	for _, st := range s.Storage {
		// Before 4.19 MCO keeps, and needs, keys for clients alone.
		if st.Client == nil && f.MCOIsBefore(inventory.StrictMCO) || f.ServesOnlyOthers(st) || f.MCO().UsesService() {
			continue
		}
		if !certain {
			if cause := whyMCOWouldMiss(f, st.Host); !cause.IsEmpty() {
				return phrase.Say("MCO probably does not know %s: %s.", phrase.Subject(s.Name), cause).
					Because("Presumed"), false
			}
			continue
		}
		key := s.Name + "_" + st.RefName()
		if f.MCOEntry(key) != nil {
			continue
		}
		cause := whyMCOWouldMiss(f, st.Host)
		switch {
		case !cause.IsEmpty():
		case f.MCO().ClientInfoFull:
			cause = phrase.Say("the ConfigMap has reached the size cap of 1 MiB").Because("SizeCap")
		case st.Host.Source == api.SourceClaims:
			cause = phrase.Say("ODF 4.16 and older write no odf-info").Because("NoODFInfo")
		default:
			cause = phrase.Say("no cause is seen here, so MCO may not have caught up").Because("NotKnown")
		}
		return phrase.Say("MCO's odf-client-info lacks the key %s of %s: %s.", phrase.Quoted("key", key),
			phrase.Subject(s.Name), cause), true
	}
	return phrase.Phrase{}, certain
}

// OutdatedEntry says how MCO's entry for a side's storage differs from the provider's current facts, or is empty.
func OutdatedEntry(f *inventory.Fleet, s inventory.Side, st inventory.Storage) phrase.Phrase {
	entry, p := f.MCOEntry(s.Name+"_"+st.RefName()), st.Provider
	if entry == nil || entry.Version == "" || st.Host.Stale || p.InfoKey == "" ||
		!f.KnowsAll(inventory.KindClientInfo) {
		return phrase.Phrase{}
	}
	var differences []phrase.Phrase
	differ := func(what, theirs, ours string) {
		if field := phrase.Value("field", what); theirs != ours {
			differences = append(differences, phrase.Naming(phrase.ClustersRef{st.Host.Name},
				phrase.Say("%s %s for %s", field, phrase.Quoted("actual", theirs), phrase.Quoted("expected", ours)),
				phrase.Say("another %s", field)))
		}
	}
	theirs, theirsOK := inventory.ParseRelease(entry.Version)
	if ours, ok := inventory.ParseRelease(p.Version); ok && theirsOK {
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
		return phrase.Phrase{}
	}
	message := phrase.Say("MCO's odf-client-info is out of date for the provider on %s: it has %s.",
		phrase.Cluster("provider", st.Host.Name), phrase.List(differences))
	if cause := whyMCOWouldMiss(f, st.Host); !cause.IsEmpty() {
		message = phrase.Say("%s The likely cause: %s.", message, cause)
	}
	return message
}

// VersionMismatch says how a side's version fails the console's rule or MCO's, or is empty.
func VersionMismatch(f *inventory.Fleet, s inventory.Side) phrase.Phrase {
	mco, ok := f.MCORelease()
	if !ok {
		return phrase.Phrase{}
	}
	for _, st := range s.Storage {
		var relation phrase.Phrase
		odf, ok := inventory.ParseRelease(st.Provider.Version)
		switch {
		case ok && odf.Before(mco):
			relation = phrase.Say("older").Because("Older")
		case ok && mco.Before(odf) && !mco.Before(inventory.StrictMCO):
			relation = phrase.Say("newer").Because("Newer")
		default:
			continue
		}
		return phrase.Say("%s uses ODF %s, which is %s than the hub's MCO %s.", phrase.Subject(s.Name),
			phrase.Value("version", odf.String()),
			relation, phrase.Value("mcoVersion", mco.String()))
	}
	return phrase.Phrase{}
}

// UnmanagedClient names one. Its ID may be a hidden cluster's in a way that the hub cannot see.
func UnmanagedClient(f *inventory.Fleet, client *inventory.Client) phrase.Phrase {
	name := phrase.Quoted("client", client.Name)
	return phrase.Naming(phrase.AnyCluster{},
		phrase.Say("an unmanaged client (%s, cluster ID %s)", name, phrase.Quoted("clusterId", client.ClusterID)),
		phrase.Naming(phrase.ClustersRef(f.PossibleClustersOf(client)),
			phrase.Say("an unmanaged client (%s)", name), phrase.Say("an unmanaged client")))
}
