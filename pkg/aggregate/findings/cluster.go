package findings

import (
	"slices"

	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

var clusterRules = []rule{
	{code: codes.DuplicateClusterID, cluster: findDuplicateID},
	{code: codes.UnparsableInfo, cluster: findBadKeys},
	{code: codes.VersionMismatch, worseIfPaired: true, cluster: findVersionMismatch},
	{code: codes.UnknownToMCO, worseIfPaired: true, cluster: findUnknownToMCO},
	{code: codes.StaleCluster, cluster: findStale},
	{code: codes.StorageUnhealthy, cluster: findUnhealthyStorage},
	{code: codes.FenceFailed, cluster: findFailedFence},
	{code: codes.ClusterFenced, cluster: findFence},
	{code: codes.ClusterDetaching, cluster: findDetaching},
	{code: codes.ClientInfoOutOfDate, cluster: findOutdatedClientInfo},
	{code: codes.HubOnProtectedCluster, cluster: findExposedHub},
	{code: codes.UnmanagedClient, cluster: findUnmanagedClients},
	{code: codes.UnconfirmedClient, cluster: findUnconfirmedClients},
	{code: codes.InfoOutOfDate, cluster: findInfoOutOfDate},
	{code: codes.ClaimMissingOnHub, cluster: findDroppedClaim},
	{code: codes.ForeignReport, cluster: findForeignReport},
	{code: codes.HistoryThrottled, cluster: findThrottled},
	{code: codes.ClusterDenied, cluster: findDenied},
	{code: codes.AgentNotReporting, cluster: findLostReport},
	{code: codes.UnreadableAnnotation, cluster: findBadClusterAnnotations},
	{code: codes.NoDRPartner, cluster: findNoPartner},
}

func findDuplicateID(a *audit, s inventory.Side) {
	if len(s.Twins) > 0 {
		holders := generic.Distinct(append([]string{s.Name}, s.Twins...)...)
		a.report(phrase.Say("The cluster ID %s is shared by %s.", phrase.Quoted("clusterId", s.ID),
			phrase.Clusters("clusters", holders)),
			holders...)
	}
}

func findBadKeys(a *audit, s inventory.Side) {
	for _, bad := range s.BadKeys {
		a.report(phrase.Say("Key %s in the odf-info of %s does not parse: %s.", phrase.Quoted("key", bad.Key),
			phrase.Subject(s.Name),
			phrase.Value("detail", bad.Error)), s.Name)
	}
}

// reportOnUsers records a fault that hits the applications of a cluster and of its clients.
func (a *audit) reportOnUsers(message phrase.Phrase, s inventory.Side) *Finding {
	return a.report(message, s.Name).hitsAllOf(a.fleet.PoliciesOf(a.fleet.PairedUsers(s.Cluster)...)...)
}

// reportOnProvider is for a fault that takes the storage from its clients too, paired or not.
func (a *audit) reportOnProvider(format string, p *inventory.Provider, cause phrase.Phrase, s inventory.Side) *Finding {
	provider := phrase.Naming(phrase.ClustersRef{s.Name},
		phrase.Say("Provider %s on %s", phrase.Value("storage", p.Name), phrase.Subject(s.Name)),
		phrase.Say("A provider on a hidden cluster"))
	return a.reportOnUsers(phrase.Say(format, provider, cause), s).affects(append(a.fleet.ClustersServedBy(p),
		s.Name)...)
}

func findVersionMismatch(a *audit, s inventory.Side) {
	switch message := causes.VersionMismatch(a.fleet, s.Confirmed()); {
	case message.IsEmpty():
	case len(a.fleet.PairedUsers(s.Cluster)) == 0:
		a.report(message, s.Name)
	case !a.fleet.MCOIsBefore(inventory.StrictMCO):
		a.reportOnUsers(phrase.Say("%s Replication and failover go on, but MCO changes nothing of its pair meanwhile.",
			message).Because("Paired"), s)
	}
}

func findUnknownToMCO(a *audit, s inventory.Side) {
	if message, _ := causes.UnknownToMCO(a.fleet, s.Confirmed()); !message.IsEmpty() {
		a.report(message, s.Name).hitsAllOf(a.fleet.PoliciesOf(s.Name)...)
	} else if s.Has(a.fleet.ServesOnlyOthers) && len(a.fleet.MirrorPeersOf(s.Name)) > 0 &&
		!a.fleet.MCOIsBefore(inventory.StrictMCO) {
		a.report(phrase.Say("%s is in a MirrorPeer, but it is a provider with only remote clients, so MCO has no "+
			"key for it.",
			phrase.Subject(s.Name)).Because("NoLocalClient"), s.Name)
	}
}

// findStale leaves a cluster that is down, and its clients, to the finding about their site.
func findStale(a *audit, s inventory.Side) {
	s = s.Confirmed()
	if !s.HasStorage() || !s.IsStale() || s.IsDown() {
		return
	}
	d := a.report(causes.Stale(s), s.Name).hitsAllOf(a.fleet.PoliciesOf(a.fleet.PairedUsers(s.Cluster)...)...).
		errorIf(a.fleet.IsPaired(s.Name) && (s.IsCutOff() || !s.HasUnknownAvailability()))
	d.CoveredBy = slices.DeleteFunc(s.Hosts(), func(host string) bool { return !a.fleet.Cluster(host).IsDown() })
}

func findDenied(a *audit, s inventory.Side) {
	if message := causes.Denied(s); !message.IsEmpty() && a.fleet.IsPaired(s.Name) {
		a.report(message, s.Name).hitsAllOf(a.fleet.PoliciesOf(s.Name)...)
	}
}

func findLostReport(a *audit, s inventory.Side) {
	if message := causes.LostReport(s.Cluster); !message.IsEmpty() && len(a.fleet.PairedUsers(s.Cluster)) > 0 {
		a.reportOnUsers(message, s)
	}
}

func findDetaching(a *audit, s inventory.Side) {
	if message := causes.Detaching(s); !message.IsEmpty() && len(a.fleet.PairedUsers(s.Cluster)) > 0 {
		a.reportOnUsers(message, s)
	}
}

// findUnhealthyStorage yields to StaleCluster for a cluster that is down.
func findUnhealthyStorage(a *audit, s inventory.Side) {
	if s.IsDown() {
		return
	}
	for _, provider := range a.fleet.ProvidersOn(s.Name) {
		if failure := causes.ProviderFailure(provider); !failure.IsEmpty() {
			a.reportOnProvider("%s has failed: %s.", provider, failure, s).
				errorIf(len(a.fleet.PairedUsers(s.Cluster)) > 0)
		} else if doubt := causes.ProviderDoubt(provider); !doubt.IsEmpty() {
			a.reportOnProvider("%s needs a look: %s.", provider, doubt, s)
		}
	}
	if s = s.Confirmed(); !causes.ClientFailure(s).IsEmpty() {
		a.report(causes.CannotUseStorage(s), s.Name).hitsAllOf(a.fleet.PoliciesOf(s.Name)...).
			errorIf(a.fleet.IsPaired(s.Name))
	} else if doubt := causes.ClientDoubt(s); !doubt.IsEmpty() && !s.IsCutOff() {
		a.report(phrase.Say("The storage of %s needs a look: %s.", phrase.Subject(s.Name), doubt), s.Name).
			hitsAllOf(a.fleet.PoliciesOf(s.Name)...)
	}
}

// findOutdatedClientInfo reports on the provider, whose entries MCO writes together.
func findOutdatedClientInfo(a *audit, s inventory.Side) {
	for _, st := range s.Confirmed().Storage {
		message := causes.OutdatedEntry(a.fleet, s, st)
		if message.IsEmpty() {
			continue
		}
		a.report(message, st.Host.Name).hitsAllOf(a.fleet.PoliciesOf(s.Name)...).errorIf(a.fleet.IsPaired(s.Name))
	}
}

func findExposedHub(a *audit, s inventory.Side) {
	if !s.IsHub() {
		return
	}
	var exposed []string
	for _, site := range append(s.Confirmed().Hosts(), s.Name) {
		exposed = append(exposed, slices.DeleteFunc(a.fleet.LossOf(site).Clusters, func(name string) bool {
			return !a.fleet.IsPaired(name)
		})...)
	}
	if exposed = generic.Distinct(exposed...); len(exposed) == 0 {
		return
	}
	d := a.report(phrase.Say("The hub runs on %s, which would be lost together with a protected cluster. Nothing "+
		"fails "+
		"over until the hub is recovered.", phrase.Subject(s.Name)), s.Name)
	for _, name := range exposed {
		d.hits(a.fleet.ApplicationsOn(name)...)
	}
}

func findNoPartner(a *audit, s inventory.Side) {
	if s.HasStorage() && a.fleet.KnowsAllPairs() && len(a.fleet.PairedUsers(s.Cluster)) == 0 {
		a.report(phrase.Say("%s has storage and is in no DR pair.", phrase.Subject(s.Name)), s.Name)
	}
}

func findThrottled(a *audit, s inventory.Side) {
	if a.fleet.Condition(inventory.ConditionThrottled, s.Name) != nil {
		a.report(phrase.Say("%s changes faster than its share of the history allows, so its large edits are stored "+
			"late.",
			phrase.Subject(s.Name)), s.Name)
	}
}

func findFailedFence(a *audit, s inventory.Side) {
	if message := causes.FenceFailure(a.fleet, s.Name); !message.IsEmpty() {
		a.report(message, s.Name).about(a.fleet.DRCluster(s.Name)).
			hits(a.fleet.ApplicationsOn(s.Name)...)
	}
}

// findFence reports a fence on a cluster that is up. It is an error while it keeps applications from their storage.
func findFence(a *audit, s inventory.Side) {
	record := a.fleet.DRCluster(s.Name)
	if !record.MayBeFenced() || s.IsDown() {
		return
	}
	stopped := slices.DeleteFunc(a.fleet.ApplicationsOn(s.Name), func(app *inventory.Application) bool {
		return !app.IsDeployed()
	})
	message := phrase.Say("%s is fenced, so nothing there reaches its storage, and nothing can fail over to it",
		phrase.Subject(s.Name))
	switch {
	case !record.HasFence():
		message, stopped = phrase.Say("%s is being fenced, so nothing can fail over to it", phrase.Subject(s.Name)).
			Because("Fencing"),
			nil
	case !record.IsAskedToFence():
		message = phrase.Say("The fence of %s is being lifted, and nothing there reaches its storage yet",
			phrase.Subject(s.Name)).
			Because("Unfencing")
	}
	d := a.report(phrase.Quote(message, record.FenceFailure), s.Name).about(record).errorIf(len(stopped) > 0)
	d.hitsAllOf(a.fleet.PoliciesOf(s.Name)...)
}
