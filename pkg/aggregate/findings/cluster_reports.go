package findings

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

func findUnmanagedClients(a *audit, s inventory.Side) {
	if !s.IsProvider() || a.fleet.NotInFiles(inventory.KindCluster) {
		return
	}
	for _, client := range a.fleet.ClientsOf(s.Name) {
		if _, resolution := a.fleet.Resolve(client); resolution != api.ResolutionUnmanaged {
			continue
		}
		listed := phrase.Say("Provider %s on %s lists", phrase.Value("storage", client.ProviderName),
			phrase.Subject(s.Name))
		if client.ClusterID == "" {
			a.report(phrase.Say("%s a client (%s) that has not reported its cluster ID.", listed,
				phrase.Quoted("client", client.Name)).Because("NoClusterID"), s.Name)
		} else {
			a.report(phrase.Say("%s %s: no ManagedCluster is known by its cluster ID.", listed,
				causes.UnmanagedClient(a.fleet, client)),
				s.Name)
		}
	}
}

func findUnconfirmedClients(a *audit, s inventory.Side) {
	if s.Agent == nil {
		return
	}
	for _, client := range a.fleet.ClientsWithID(s.ID) {
		if cluster, _ := a.fleet.Resolve(client); cluster == s.Cluster && generic.IsFalse(s.Confirms(client)) {
			a.report(phrase.Say("Client %s with UID %s is listed by the provider on %s, and the agent on %s sees no "+
				"such "+
				"StorageClient.", phrase.Quoted("client", client.Name), phrase.Quoted("clientId", client.ClientID),
				phrase.Cluster("provider", client.ProviderCluster), phrase.Subject(s.Name)), s.Name,
				client.ProviderCluster)
		}
	}
}

func findInfoOutOfDate(a *audit, s inventory.Side) {
	if s.Agent == nil || s.Source != api.SourceAgent {
		return
	}
	var listed []string
	for _, provider := range a.fleet.ProvidersOn(s.Name) {
		name := provider.Namespace + "/" + provider.Name
		listed = append(listed, name)
		if !slices.Contains(s.Agent.StorageClusters, name) {
			a.report(phrase.Say("The odf-info of %s has a key for StorageCluster %s, which is not there.",
				phrase.Subject(s.Name),
				phrase.Quoted("storage", name)).Because("NoSuchStorage"), s.Name)
		}
	}
	for _, name := range s.Agent.StorageClusters {
		namespace, bare, _ := strings.Cut(name, "/")
		hasBadKey := slices.ContainsFunc(s.BadKeys, func(bad inventory.BadKey) bool {
			return bad.Key == odf.Key(namespace, bare)
		})
		if !slices.Contains(listed, name) && !hasBadKey {
			a.report(phrase.Say("StorageCluster %s on %s has no key in odf-info.", phrase.Quoted("storage", name),
				phrase.Subject(s.Name)).
				Because("NoKey"), s.Name)
		}
	}
}

func findDroppedClaim(a *audit, s inventory.Side) {
	if s.Agent != nil && s.Agent.HasClaim && s.LacksClaimOnHub() {
		a.report(phrase.Say("ClusterClaim "+odf.ClaimName+" exists on %s and has not reached the hub.",
			phrase.Subject(s.Name)), s.Name)
	}
}

func findForeignReport(a *audit, s inventory.Side) {
	if s.ForeignReportID == "" {
		return
	}
	id := phrase.Naming(phrase.AnyCluster{}, phrase.Quoted("actual", s.ForeignReportID),
		phrase.Say("of another cluster"))
	a.report(phrase.Say("The StorageReport in namespace %s carries the cluster ID %s, not %s, and is not used.",
		phrase.Subject(s.Name), id, phrase.Quoted("expected", s.ID)), s.Name)
}
