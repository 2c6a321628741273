package aggregate

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/odf"
)

var clusterFindingRules = []findingRule{
	{
		code: api.FindingCodeDuplicateClusterID, severity: api.FindingSeverityError, cluster: findDuplicateID,
		remedy: remedyDuplicateID,
	},
	{
		code: api.FindingCodeUnparsableInfo, severity: api.FindingSeverityError, cluster: findBadKeys,
		remedy: "Repair that key of ConfigMap odf-info; MCO drops the whole cluster over it.",
	},
	{
		code: api.FindingCodeVersionMismatch, severity: api.FindingSeverityWarning, worseIfPaired: true,
		cluster: findVersionMismatch, remedy: remedyVersionMismatch,
	},
	{
		code: api.FindingCodeUnknownToMCO, severity: api.FindingSeverityWarning, worseIfPaired: true,
		cluster: findUnknownToMCO, remedy: remedyUnknownToMCO,
	},
	{
		code: api.FindingCodeStaleCluster, severity: api.FindingSeverityWarning,
		cluster: findStale, remedy: remedyStale,
	},
	{
		code: api.FindingCodeStorageUnhealthy, severity: api.FindingSeverityWarning, cluster: findUnhealthyStorage,
		remedy: remedyStorageUnhealthy,
	},
	{
		code: api.FindingCodeFenceFailed, severity: api.FindingSeverityError, cluster: findFailedFence,
		remedy: remedyFenceFailed,
	},
	{
		code: api.FindingCodeClusterFenced, severity: api.FindingSeverityWarning, cluster: findFence,
		remedy: remedyFenced,
	},
	{
		code: api.FindingCodeClusterDetaching, severity: api.FindingSeverityError, cluster: findDetaching,
		remedy: remedyDetaching,
	},
	{
		code: api.FindingCodeClientInfoOutOfDate, severity: api.FindingSeverityWarning, cluster: findOutdatedClientInfo,
		remedy: remedyClientInfoOutOfDate,
	},
	{
		code: api.FindingCodeHubOnProtectedCluster, severity: api.FindingSeverityWarning, cluster: findExposedHub,
		remedy: "Run the hub at a third site, or keep a backup and a standby hub at the other one.",
	},
	{
		code: api.FindingCodeUnmanagedClient, severity: api.FindingSeverityWarning, cluster: findUnmanagedClients,
		remedy: "Import the client's cluster. It may be in use, and its StorageConsumer holds its data.",
	},
	{
		code: api.FindingCodeUnconfirmedClient, severity: api.FindingSeverityWarning, cluster: findUnconfirmedClients,
		remedy: "Find out whether the client was removed or made again. Its old StorageConsumer may still hold data.",
	},
	{
		code: api.FindingCodeInfoOutOfDate, severity: api.FindingSeverityWarning, cluster: findInfoOutOfDate,
		remedy: "Look at the StorageCluster's conditions: ocs-operator writes odf-info only at the end of a " +
			"good reconcile.",
	},
	{
		code: api.FindingCodeClaimMissingOnHub, severity: api.FindingSeverityWarning, cluster: findDroppedClaim,
		remedy: "Only the first 20 custom claims by name reach the hub: remove some, or raise the klusterlet's " +
			"maxCustomClusterClaims.",
	},
	{
		code: api.FindingCodeForeignReport, severity: api.FindingSeverityWarning, cluster: findForeignReport,
		remedy: "Check the agent's --cluster-name and the cluster's clusterID label. An agent on this cluster " +
			"replaces a report that an earlier one left.",
	},
	{
		code: api.FindingCodeHistoryThrottled, severity: api.FindingSeverityWarning, cluster: findThrottled,
		remedy: "Read the cluster's changes to see what flaps, and fix that on the cluster.",
	},
	{
		code: api.FindingCodeNoDRPartner, severity: api.FindingSeverityInfo, cluster: findNoPartner,
		remedy: "If it needs DR, choose one of its candidates.",
	},
}

func findDuplicateID(a *audit, s side) {
	if len(s.twins) > 0 {
		holders := distinct(append([]string{s.Name}, s.twins...)...)
		a.report(say("The cluster ID %s is shared by %s.", quoted("clusterId", s.ID), a.names("clusters", holders)),
			holders...)
	}
}

func findBadKeys(a *audit, s side) {
	for _, bad := range s.BadKeys {
		a.report(say("Key %s in the odf-info of %s does not parse: %s.", quoted("key", bad.Key), s.subject(),
			value("detail", bad.Error)), s.Name)
	}
}

// reportOnUsers records a fault that hits the applications of a cluster and of its clients.
func (a *audit) reportOnUsers(message phrase, s side) *draft {
	return a.report(message, s.Name).hitsAllOf(a.fleet.policiesOf(a.fleet.pairedUsers(s.Cluster)...)...)
}

func findVersionMismatch(a *audit, s side) {
	switch message := a.fleet.versionMismatch(s.confirmed()); {
	case message.isEmpty():
	case len(a.fleet.pairedUsers(s.Cluster)) == 0:
		a.report(message, s.Name)
	case !a.fleet.mcoIsBefore(strictMCO):
		a.reportOnUsers(say("%s Replication and failover go on, but MCO changes nothing of its pair meanwhile.",
			message).because("Paired"), s)
	}
}

func findUnknownToMCO(a *audit, s side) {
	if message, _ := a.unknownToMCO(s.confirmed()); !message.isEmpty() {
		a.report(message, s.Name).hitsAllOf(a.fleet.policiesOf(s.Name)...)
	} else if s.has(a.fleet.servesOnlyOthers) && len(a.fleet.mirrorPeersByCluster.members(s.Name)) > 0 &&
		!a.fleet.mcoIsBefore(strictMCO) {
		a.report(say("%s is in a MirrorPeer, but it is a provider with only remote clients, so MCO has no key for it.",
			s.subject()).because("NoLocalClient"), s.Name)
	}
}

// findStale leaves a cluster that is down, and its clients, to the finding about their site.
func findStale(a *audit, s side) {
	s = s.confirmed()
	hasLostProvider := s.has(func(st storage) bool { return st.host.isDown() && a.sees(st.host.Name) })
	if s.hasStorage() && s.isStale() && !s.isDown() && !hasLostProvider {
		a.reportOnUsers(a.describeStale(s), s).
			errorIf(a.fleet.isPaired(s.Name) && (s.isCutOff() || !s.hasUnknownAvailability()))
	}
}

func findDetaching(a *audit, s side) {
	if message := a.describeDetaching(s); !message.isEmpty() && len(a.fleet.pairedUsers(s.Cluster)) > 0 {
		a.reportOnUsers(message, s)
	}
}

// findUnhealthyStorage yields to StaleCluster for a cluster that is down.
func findUnhealthyStorage(a *audit, s side) {
	if s.isDown() {
		return
	}
	for _, provider := range a.fleet.providers.members(s.Name) {
		if failure := provider.failure(); !failure.isEmpty() {
			a.reportOnUsers(say("Provider %s on %s has failed: %s.", value("storage", provider.Name), s.subject(),
				failure), s).errorIf(len(a.fleet.pairedUsers(s.Cluster)) > 0)
		} else if doubt := provider.doubt(); !doubt.isEmpty() {
			a.reportOnUsers(say("Provider %s on %s needs a look: %s.", value("storage", provider.Name), s.subject(),
				doubt), s)
		}
	}
	if s = s.confirmed(); !s.clientFailure().isEmpty() {
		a.report(s.describeClientFailure(), s.Name).hitsAllOf(a.fleet.policiesOf(s.Name)...).
			errorIf(a.fleet.isPaired(s.Name))
	} else if doubt := s.clientDoubt(); !doubt.isEmpty() && !s.isCutOff() {
		a.report(say("The storage of %s needs a look: %s.", s.subject(), doubt), s.Name).
			hitsAllOf(a.fleet.policiesOf(s.Name)...)
	}
}

// findOutdatedClientInfo reports on the provider, whose entries MCO writes together.
func findOutdatedClientInfo(a *audit, s side) {
	for _, st := range s.confirmed().storage {
		message := a.outdatedEntry(s, st)
		if message.isEmpty() {
			continue
		}
		clusters := []string{st.host.Name}
		if !a.sees(st.host.Name) {
			clusters = append(clusters, s.Name)
		}
		a.report(message, clusters...).hitsAllOf(a.fleet.policiesOf(s.Name)...).errorIf(a.fleet.isPaired(s.Name))
	}
}

func findExposedHub(a *audit, s side) {
	if !s.isHub() {
		return
	}
	var exposed []string
	for _, site := range append(s.confirmed().hosts(), s.Name) {
		exposed = append(exposed, slices.DeleteFunc(a.fleet.lossOf(site).clusters, func(name string) bool {
			return !a.fleet.isPaired(name)
		})...)
	}
	if exposed = distinct(exposed...); len(exposed) == 0 {
		return
	}
	d := a.report(say("The hub runs on %s, which would be lost together with a protected cluster. Nothing fails "+
		"over until the hub is recovered.", s.subject()), s.Name)
	for _, name := range a.visible(exposed) {
		d.hits(a.fleet.applicationsByCluster.members(name)...)
	}
}

func findUnmanagedClients(a *audit, s side) {
	if !s.isProvider() || a.fleet.notInFiles(kindCluster) {
		return
	}
	for _, client := range a.fleet.clients.members(s.Name) {
		if _, resolution := a.fleet.resolve(client); resolution != api.ResolutionUnmanaged {
			continue
		}
		listed := say("Provider %s on %s lists", value("storage", client.ProviderName), s.subject())
		if client.ClusterID == "" {
			a.report(say("%s a client (%s) that has not reported its cluster ID.", listed,
				quoted("client", client.Name)).because("NoClusterID"), s.Name)
		} else {
			a.report(say("%s %s: no ManagedCluster is known by its cluster ID.", listed, a.unmanagedClient(client)),
				s.Name)
		}
	}
}

// unmanagedClient is how a message may speak of one. Its ID may be a hidden cluster's in a way that the hub cannot see.
func (v View) unmanagedClient(client *Client) phrase {
	switch {
	case v.seesEveryCluster():
		return say("an unmanaged client (%s, cluster ID %s)", quoted("client", client.Name),
			quoted("clusterId", client.ClusterID))
	case v.seesClient(client, nil):
		return say("an unmanaged client (%s)", quoted("client", client.Name))
	}
	return say("an unmanaged client")
}

func findUnconfirmedClients(a *audit, s side) {
	if s.Agent == nil {
		return
	}
	for _, client := range a.fleet.clientsByID.members(s.ID) {
		if cluster, _ := a.fleet.resolve(client); cluster == s.Cluster && isFalse(s.confirms(client)) {
			a.report(say("Client %s with UID %s is listed by the provider on %s, and the agent on %s sees no such "+
				"StorageClient.", quoted("client", client.Name), quoted("clientId", client.ClientID),
				a.name("provider", client.ProviderCluster), s.subject()), s.Name, client.ProviderCluster)
		}
	}
}

func findInfoOutOfDate(a *audit, s side) {
	if s.Agent == nil || s.Source != api.SourceAgent {
		return
	}
	var listed []string
	for _, provider := range a.fleet.providers.members(s.Name) {
		name := provider.Namespace + "/" + provider.Name
		listed = append(listed, name)
		if !slices.Contains(s.Agent.StorageClusters, name) {
			a.report(say("The odf-info of %s has a key for StorageCluster %s, which is not there.", s.subject(),
				quoted("storage", name)).because("NoSuchStorage"), s.Name)
		}
	}
	for _, name := range s.Agent.StorageClusters {
		namespace, bare, _ := strings.Cut(name, "/")
		hasBadKey := slices.ContainsFunc(s.BadKeys, func(bad BadKey) bool {
			return bad.Key == odf.Key(namespace, bare)
		})
		if !slices.Contains(listed, name) && !hasBadKey {
			a.report(say("StorageCluster %s on %s has no key in odf-info.", quoted("storage", name), s.subject()).
				because("NoKey"), s.Name)
		}
	}
}

func findDroppedClaim(a *audit, s side) {
	if s.Agent != nil && s.Agent.HasClaim && s.lacksClaimOnHub() {
		a.report(say("ClusterClaim "+odf.ClaimName+" exists on %s and has not reached the hub.", s.subject()), s.Name)
	}
}

func findForeignReport(a *audit, s side) {
	if s.ForeignReportID == "" {
		return
	}
	id := say("of another cluster")
	if a.seesEveryCluster() {
		id = quoted("actual", s.ForeignReportID)
	}
	a.report(say("The StorageReport in namespace %s carries the cluster ID %s, not %s, and is not used.",
		s.subject(), id, quoted("expected", s.ID)), s.Name)
}

func findNoPartner(a *audit, s side) {
	if s.hasStorage() && len(a.fleet.pairedUsers(s.Cluster)) == 0 {
		a.report(say("%s has storage and is in no DR pair.", s.subject()), s.Name)
	}
}

func findThrottled(a *audit, s side) {
	if a.fleet.conditions.get(ConditionThrottled, s.Name) != nil {
		a.report(say("%s changes faster than its share of the history allows, so its large edits are stored late.",
			s.subject()), s.Name)
	}
}
