package aggregate

import (
	"fmt"
	"slices"
	"strconv"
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
		remedy: "Remove or repair that key of ConfigMap odf-info; MCO drops the whole cluster over it.",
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
		code: api.FindingCodeClientInfoOutOfDate, severity: api.FindingSeverityWarning, cluster: findOutdatedClientInfo,
		remedy: remedyClientInfoOutOfDate,
	},
	{
		code: api.FindingCodeHubOnProtectedCluster, severity: api.FindingSeverityWarning, cluster: findExposedHub,
		remedy: "Run the hub at a third site, or keep a backup and a standby hub at the other one.",
	},
	{
		code: api.FindingCodeUnmanagedClient, severity: api.FindingSeverityWarning, cluster: findUnmanagedClients,
		remedy: "Import the client's cluster, or delete its StorageConsumer on the provider.",
	},
	{
		code: api.FindingCodeUnconfirmedClient, severity: api.FindingSeverityWarning, cluster: findUnconfirmedClients,
		remedy: "If the client was removed or made again, delete its old StorageConsumer on the provider.",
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
		remedy: "Check the agent's --cluster-name and the cluster's clusterID label, or delete a report left by an " +
			"earlier cluster of this name.",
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
		a.report(fmt.Sprintf("The cluster ID %q is shared by %s.", s.ID, a.names(holders)), holders...)
	}
}

func findBadKeys(a *audit, s side) {
	for _, bad := range s.BadKeys {
		a.report(fmt.Sprintf("Key %q in the odf-info of %s does not parse: %s.", bad.Key, s.Name, bad.Error), s.Name)
	}
}

// reportOnUsers records a fault that hits the applications of a cluster and of its clients.
func (a *audit) reportOnUsers(message string, s side) *draft {
	return a.report(message, s.Name).hitsAllOf(a.fleet.policiesOf(a.fleet.pairedUsers(s.Cluster)...)...)
}

func findVersionMismatch(a *audit, s side) {
	switch message := a.fleet.versionMismatch(s.confirmed()); {
	case message == "":
	case len(a.fleet.pairedUsers(s.Cluster)) == 0:
		a.report(message, s.Name)
	case !a.fleet.mcoIsBefore(strictMCO):
		a.reportOnUsers(message+" Replication and failover go on, but MCO changes nothing of its pair meanwhile.", s)
	}
}

func findUnknownToMCO(a *audit, s side) {
	if message, _ := a.unknownToMCO(s.confirmed()); message != "" {
		a.report(message, s.Name).hitsAllOf(a.fleet.policiesOf(s.Name)...)
	} else if s.has(a.fleet.servesOnlyOthers) && len(a.fleet.mirrorPeersByCluster.members(s.Name)) > 0 &&
		!a.fleet.mcoIsBefore(strictMCO) {
		a.report(s.Name+" is in a MirrorPeer, but it is a provider with only remote clients, so MCO has no key for it.",
			s.Name)
	}
}

func findStale(a *audit, s side) {
	isPaired := a.fleet.isPaired(s.Name)
	switch s = s.confirmed(); {
	case s.hasStorage() && s.isStale():
		a.reportOnUsers(a.describeStale(s), s).errorIf(isPaired && (s.isCutOff() || !s.hasUnknownAvailability()))
	case s.isDown() && (isPaired || s.hasClaimOnHub()):
		a.reportOnUsers(s.Name+" is not available.", s).errorIf(isPaired)
	}
}

// findUnhealthyStorage yields to StaleCluster for a cluster that is down.
func findUnhealthyStorage(a *audit, s side) {
	if s.isDown() {
		return
	}
	for _, provider := range a.fleet.providers.members(s.Name) {
		if failure := provider.failure(); failure != "" {
			a.reportOnUsers(fmt.Sprintf("Provider %s on %s has failed: %s.", provider.Name, s.Name, failure), s).
				errorIf(len(a.fleet.pairedUsers(s.Cluster)) > 0)
		}
	}
	if failure := s.confirmed().clientFailure(); failure != "" {
		a.report(s.Name+" cannot use its storage: "+failure+".", s.Name).hitsAllOf(a.fleet.policiesOf(s.Name)...).
			errorIf(a.fleet.isPaired(s.Name))
	}
}

// findOutdatedClientInfo reports on the provider, whose entries MCO writes together.
func findOutdatedClientInfo(a *audit, s side) {
	for _, st := range s.confirmed().storage {
		message := a.outdatedEntry(s, st)
		if message == "" {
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
	d := a.report("The hub runs on "+s.Name+
		", which would be lost together with a protected cluster. Nothing fails over until the hub is recovered.",
		s.Name)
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
		listed := fmt.Sprintf("Provider %s on %s lists ", client.ProviderName, s.Name)
		if client.ClusterID == "" {
			a.report(listed+fmt.Sprintf("a client (%q) that has not reported its cluster ID.", client.Name), s.Name)
		} else {
			a.report(listed+a.unmanagedClient(client)+": no ManagedCluster is known by its cluster ID.", s.Name)
		}
	}
}

// unmanagedClient is how a message may speak of one. Its ID may be a hidden cluster's in a way that the hub cannot see.
func (v View) unmanagedClient(client *Client) string {
	switch {
	case v.seesEveryCluster():
		return fmt.Sprintf("an unmanaged client (%q, cluster ID %q)", client.Name, client.ClusterID)
	case v.seesClient(client, nil):
		return fmt.Sprintf("an unmanaged client (%q)", client.Name)
	}
	return "an unmanaged client"
}

func findUnconfirmedClients(a *audit, s side) {
	if s.Agent == nil {
		return
	}
	for _, client := range a.fleet.clientsByID.members(s.ID) {
		if cluster, _ := a.fleet.resolve(client); cluster == s.Cluster && isFalse(s.confirms(client)) {
			a.report(
				fmt.Sprintf("Client %q with UID %q is listed by the provider on %s, and the agent on %s sees no such "+
					"StorageClient.",
					client.Name, client.ClientID, a.name(client.ProviderCluster), s.Name), s.Name,
				client.ProviderCluster)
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
			a.report(fmt.Sprintf("The odf-info of %s has a key for StorageCluster %q, which is not there.", s.Name,
				name), s.Name)
		}
	}
	for _, name := range s.Agent.StorageClusters {
		namespace, bare, _ := strings.Cut(name, "/")
		hasBadKey := slices.ContainsFunc(s.BadKeys, func(bad BadKey) bool {
			return bad.Key == odf.Key(namespace, bare)
		})
		if !slices.Contains(listed, name) && !hasBadKey {
			a.report(fmt.Sprintf("StorageCluster %q on %s has no key in odf-info.", name, s.Name), s.Name)
		}
	}
}

func findDroppedClaim(a *audit, s side) {
	if s.Agent != nil && s.Agent.HasClaim && s.lacksClaimOnHub() {
		a.report("ClusterClaim "+odf.ClaimName+" exists on "+s.Name+" and has not reached the hub.", s.Name)
	}
}

func findForeignReport(a *audit, s side) {
	if s.ForeignReportID == "" {
		return
	}
	id := "of another cluster"
	if a.seesEveryCluster() {
		id = strconv.Quote(s.ForeignReportID)
	}
	a.report(fmt.Sprintf("The StorageReport in namespace %s carries the cluster ID %s, not %q, and is not used.",
		s.Name, id, s.ID), s.Name)
}

func findNoPartner(a *audit, s side) {
	if s.hasStorage() && len(a.fleet.pairedUsers(s.Cluster)) == 0 {
		a.report(s.Name+" has storage and is in no DR pair.", s.Name)
	}
}

func findThrottled(a *audit, s side) {
	if a.fleet.conditions.get(ConditionThrottled, s.Name) != nil {
		a.report(s.Name+" changes faster than its share of the history allows, so its large edits are stored late.",
			s.Name)
	}
}
