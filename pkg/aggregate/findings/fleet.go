package findings

import (
	"cmp"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// AboutKinds reports the kinds that cannot be read, which bear on the whole fleet.
func AboutKinds(fleet *inventory.Fleet) []*Finding {
	a := &audit{fleet: fleet, rule: rule{code: codes.KindNotListed}}
	for _, condition := range fleet.NotListed() {
		a.report(causes.NotListed(condition))
	}
	if fleet.UsesDR() && fleet.Condition(inventory.ConditionNotServed, inventory.KindApplication) != nil {
		d := a.report(phrase.Say("The hub does not serve %s objects: their CRD is missing, so Ramen protects nothing.",
			phrase.Value("kind", inventory.KindApplication)).Because("NotServed"))
		d.Severity = api.FindingSeverityWarning
		d.Remedy = phrase.Say("Install Ramen's hub operator again, and restore the DRPlacementControls from a backup.")
	}
	return a.found
}

// Lost is a cluster that is down, and has a part in storage or DR.
type Lost struct {
	inventory.Side
	// Clients are up, and have no storage now.
	Clients []string
}

type lostKey struct{}

// LostClusters are merged by OfSite, since one lost site is one finding.
func LostClusters(fleet *inventory.Fleet) []Lost {
	return inventory.Keep(&fleet.Memo, lostKey{}, func() (lost []Lost) {
		for cluster := range fleet.AllDownClusters() {
			if s := fleet.Side(cluster).Confirmed(); s.HasStorage() || s.HasClaimOnHub() || fleet.IsPaired(s.Name) {
				lost = append(lost, Lost{s, slices.DeleteFunc(fleet.RemoteClientsOf(cluster), func(name string) bool {
					return fleet.Cluster(name).IsDown()
				})})
			}
		}
		return lost
	})
}

// OfSite merges lost clusters. The site is empty for those that name none.
func OfSite(fleet *inventory.Fleet, site string, lost []Lost) *Finding {
	var down, clients, users []string
	var since *time.Time
	for _, s := range lost {
		down, since = append(down, s.Name), generic.Earliest(since, cmp.Or(s.UnavailableSince, s.StaleSince))
		clients, users = append(clients, s.Clients...), append(users, fleet.PairedUsers(s.Cluster)...)
	}
	clients = generic.Distinct(clients...)
	message := phrase.Say("%s is not available", firstNames("cluster", down))
	if len(down) > 1 {
		message = phrase.Say("%s are not available", firstNames("cluster", down)).Because("Several")
	}
	if site != "" {
		message = phrase.Say("Site %s: %s", phrase.Quoted("site", site), message)
	}
	if since != nil {
		message = phrase.Say("%s since %s", message, phrase.Time("since", *since))
	}
	if len(clients) > 0 {
		message = phrase.Say("%s, so there is no storage for %s", message, firstNames("client", clients))
	}
	if slices.ContainsFunc(lost, func(s Lost) bool { return s.Source == api.SourceClientInfo }) {
		message = phrase.Say("%s. What is known of the storage comes from MCO's odf-client-info", message).
			Because("FromClientInfo")
	}
	a := &audit{fleet: fleet, rule: rule{code: codes.StaleCluster}}
	d := a.report(phrase.Say("%s.", message).Because("NotAvailable"), slices.Concat(down, clients)...)
	d.Remedy = phrase.Say(codes.HomeDown.Remedy)
	d.hitsAllOf(fleet.PoliciesOf(users...)...).errorIf(len(users) > 0)
	if len(users) == 0 && !slices.ContainsFunc(down, func(name string) bool {
		return !fleet.IsAcceptedOn(d.Code.Name, name)
	}) {
		d.accept()
	}
	return d
}

// firstNames is for a site, which may have hundreds of clusters.
func firstNames(param string, clusters []string) phrase.Phrase {
	const most = 5
	var names []phrase.Phrase
	for _, name := range generic.FirstOf(clusters, most) {
		names = append(names, phrase.Cluster(param, name))
	}
	if len(clusters) > most {
		names = append(names, phrase.Say("%s more", phrase.Number("more", len(clusters)-most)))
	}
	return phrase.List(names)
}
