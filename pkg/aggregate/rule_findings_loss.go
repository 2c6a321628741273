package aggregate

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/odf-topology/odf-topology/api"
)

const remedyLoss = "Run drtopo impact --down to see what is hit, and drtopo runbook --down for the failover."

// isLost is true of a cluster that is down and has a part in storage or DR.
func (f *Fleet) isLost(s side) bool {
	return s.isDown() && (s.hasStorage() || s.hasClaimOnHub() || f.isPaired(s.Name))
}

// findLostSites reports the clusters that are down, with the clients that lose their storage, once for each site.
// Those that name no site share one finding.
func findLostSites(a *audit) {
	sites := map[string][]side{}
	for cluster := range a.fleet.downClusters.all() {
		if s := a.fleet.side(cluster).confirmed(); a.sees(s.Name) && a.fleet.isLost(s) {
			site := a.siteOf(s, defaultSiteLabel)
			sites[site] = append(sites[site], s)
		}
	}
	for site, lost := range sites {
		a.reportLoss(site, lost)
	}
}

func (a *audit) reportLoss(site string, lost []side) {
	var down, clients, users []string
	var since *time.Time
	for _, s := range lost {
		down, since = append(down, s.Name), earliest(since, cmp.Or(s.UnavailableSince, s.StaleSince))
		clients = append(clients, a.fleet.remoteClientsOf(s.Cluster)...)
		users = append(users, a.fleet.pairedUsers(s.Cluster)...)
	}
	clients = slices.DeleteFunc(a.visible(distinct(clients...)), func(name string) bool {
		return a.fleet.cluster(name).isDown()
	})
	message := say("%s is not available", firstNames("cluster", down))
	if len(down) > 1 {
		message = say("%s are not available", firstNames("cluster", down)).because("Several")
	}
	if site != "" {
		message = say("Site %s: %s", quoted("site", site), message)
	}
	if since != nil {
		message = say("%s since %s", message, timeValue("since", *since))
	}
	if len(clients) > 0 {
		message = say("%s, so there is no storage for %s", message, firstNames("client", clients))
	}
	if slices.ContainsFunc(lost, func(s side) bool { return s.Source == api.SourceClientInfo }) {
		message = say("%s. What is known of the storage comes from MCO's odf-client-info", message).
			because("FromClientInfo")
	}
	d := a.report(say("%s.", message).because("NotAvailable"), slices.Concat(down, clients)...)
	d.hitsAllOf(a.fleet.policiesOf(users...)...).errorIf(len(users) > 0)
}

// firstNames is for visible clusters, of which a site may have hundreds.
func firstNames(param string, clusters []string) phrase {
	const most = 5
	var names []phrase
	for _, name := range firstOf(clusters, most) {
		names = append(names, value(param, name))
	}
	if len(clusters) > most {
		names = append(names, say("%s more", value("more", strconv.Itoa(len(clusters)-most))))
	}
	return listOf(names)
}
