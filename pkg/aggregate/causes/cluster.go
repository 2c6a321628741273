package causes

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

func Stale(s inventory.Side) phrase.Phrase {
	message := phrase.Say("The facts about %s are stale", phrase.Subject(s.Name))
	if _, since := s.Age(); since != nil {
		message = phrase.Say("%s since %s", message, phrase.Time("since", *since))
	}
	switch {
	case s.Source == api.SourceClientInfo:
		return phrase.Say("%s: it has not reported to this hub, and MCO's odf-client-info stands in.", message).
			Because("StaleNeverReported")
	case s.AvailabilityUnknown && s.Stale:
		return phrase.Say("%s: nothing says that it is available.", message).Because("StaleAvailabilityUnknown")
	case s.IsDown():
		return phrase.Say("%s: it is not available.", message).Because("StaleNotAvailable")
	case s.Stale:
		return phrase.Say("%s: its source (%s) has stopped following it.", message, phrase.Value("source",
			string(s.Source))).
			Because("StaleSource")
	}
	return phrase.Say("%s: so are those of its provider, %s.", message, phrase.Clusters("provider", s.Hosts())).
		Because("StaleProvider")
}

func Detaching(s inventory.Side) phrase.Phrase {
	if s.Cluster == nil || s.DeletedAt == nil {
		return phrase.Phrase{}
	}
	return phrase.Say("The hub is detaching %s, and Ramen loses its agents there.", phrase.Subject(s.Name))
}

func NoDRCluster(clusters ...string) phrase.Phrase {
	return phrase.Say("There is no DRCluster for %s.", phrase.Clusters("cluster", clusters))
}

func NotListed(condition *inventory.CollectorCondition) phrase.Phrase {
	kind := phrase.Value("kind", condition.Subject)
	message := phrase.Say("%s objects cannot be listed, so nothing is known of them", kind)
	if condition.Since != nil {
		message = phrase.Say("%s objects cannot be listed, so the facts that rest on them are stale since %s", kind,
			phrase.Time("since", *condition.Since))
	}
	if condition.Message != "" {
		message = phrase.Naming(phrase.AnyCluster{}, phrase.Say("%s: %s", message, phrase.Value("detail",
			condition.Message)), message)
	}
	return phrase.Say("%s.", message)
}

// WhyNoProvider says why a cluster is shown without a provider of its own.
func WhyNoProvider(f *inventory.Fleet, s inventory.Side) phrase.Phrase {
	switch state := s.State(); {
	case state == api.StateReported:
		return phrase.Phrase{}
	case state == api.StateUnparsable:
		return phrase.Say("No key of its odf-info parses. Key %s: %s.", phrase.Quoted("key", s.BadKeys[0].Key),
			phrase.Value("detail", s.BadKeys[0].Error)).Because("Unparsable")
	case state == api.StateClientOnly:
		return phrase.Say("It has no StorageCluster of its own, and gets its storage from %s.",
			phrase.Clusters("provider", s.Hosts())).Because("ClientOnly")
	case state == api.StateUnknown:
		return phrase.Say("Nothing is known of its storage: neither StorageReports nor MCO's views are at hand.").
			Because("NoSource")
	case s.ForeignReportID != "" && s.Source == api.SourceNone:
		return phrase.Say("The StorageReport in its namespace carries another cluster's ID, and is not used.").
			Because("ForeignReport")
	case state == api.StateConfigMapMissing:
		return phrase.Say("ODF is installed, and ConfigMap odf-info is not there. ocs-operator writes it only after " +
			"a " +
			"StorageCluster has reconciled.").Because("ConfigMapMissing")
	case state == api.StateAwaitingReport:
		return phrase.Say("It has the odfinfo claim, and neither the agent nor a view of odf-info has reported yet. " +
			"Enable " +
			"the odf-topology addon on it.").Because("AwaitingReport")
	case len(s.Twins) > 0 && len(f.ClientsWithID(s.ID)) > 0:
		return phrase.Say("A provider lists a client with its ID, which it shares with %s, so the client is given "+
			"to neither.",
			phrase.Clusters("other", s.Twins)).Because("AmbiguousIdentity")
	case s.Agent != nil && len(s.Agent.StorageClients) > 0:
		return phrase.Say("It has a StorageClient that no provider known to this hub lists.").Because("ProviderUnknown")
	case s.Source != api.SourceNone:
		return phrase.Say("Its source reports no StorageCluster in odf-info, and no provider lists it as a client.").
			Because("NoneReported")
	case s.ID == "":
		return phrase.Say("It has no ODF claim, and no cluster ID by which a provider could list it as a client.").
			Because("NoClusterID")
	}
	return phrase.Say("It has no ODF claim on the hub, and no provider lists it as a client. If it does run ODF, " +
		"enable the " +
		"odf-topology addon on it.").Because("NoClaim")
}

// Denied is about a cluster that has joined, and whose agents the hub has since taken the rights from.
func Denied(s inventory.Side) phrase.Phrase {
	if s.Cluster == nil || !s.Denied || !s.Joined {
		return phrase.Phrase{}
	}
	return phrase.Say("The hub does not accept %s, so its agents get no work from Ramen.", phrase.Subject(s.Name))
}

// LostReport yields to Stale, which has the same cause.
func LostReport(c *inventory.Cluster) phrase.Phrase {
	if c.LostReport == nil || !c.Available || c.Stale {
		return phrase.Phrase{}
	}
	return phrase.Say("The agent on %s no longer reports, so a fault there would go unseen.", phrase.Subject(c.Name))
}
