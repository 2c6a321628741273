package facts

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

var reports = &Kind{
	Name: "StorageReport", Group: v1alpha1.GroupVersion.Group, Versions: []string{v1alpha1.GroupVersion.Version},
	Resource: "storagereports", Namespaced: true, Essential: true,
	Gives: api.FactKindCluster, Decode: erase(decodeReport),
}

// report is what the rules use of a StorageReport.
type report struct {
	Cluster     string
	openShiftID string
	changedAt   *time.Time
	isAddon     bool
	// latest fails while the agent says that it could not write its newest content.
	latest  health
	content *content
	agent   *inventory.AgentFacts
}

func decodeReport(object []byte) (*report, error) {
	raw, err := decode[struct {
		Metadata metadata `json:"metadata"`
		Spec     struct {
			v1alpha1.StorageReportSpec
			// It hides a metav1.Time, whose errors would not name the field.
			ChangedAt instant `json:"changedAt"`
		} `json:"spec"`
		Status struct {
			Conditions conditions `json:"conditions"`
		} `json:"status"`
	}](object)
	if err != nil {
		return nil, err
	}
	if raw.Metadata.Name != v1alpha1.ReportName {
		return nil, ErrIrrelevant
	}
	spec := &raw.Spec.StorageReportSpec
	// An agent that may not report yet makes an empty report, for its conditions to stand on.
	if reflect.DeepEqual(*spec, v1alpha1.StorageReportSpec{Addon: spec.Addon}) {
		return nil, ErrIrrelevant
	}
	report := &report{
		Cluster: string(raw.Metadata.Namespace), openShiftID: Clean(spec.OpenShiftID),
		changedAt: raw.Spec.ChangedAt.stored(),
		isAddon:   spec.Addon, latest: health{ok: true}, content: &content{missing: true}, agent: agentFacts(spec),
	}
	if available := raw.Status.Conditions.find(v1alpha1.ConditionAvailable); available.Status == "False" {
		report.latest = available.health()
	}
	if spec.Info != nil {
		report.content = parseInfo(report.Cluster, spec.Info.Data, spec.Info.WrittenByAgent)
	}
	for _, storage := range firstItems(spec.StorageClusters) {
		report.content.addHealth(storage)
	}
	return report, nil
}

func agentFacts(spec *v1alpha1.StorageReportSpec) *inventory.AgentFacts {
	facts := &inventory.AgentFacts{HasClaim: spec.Claim != "", Protection: protectionFacts(spec.Protection)}
	for _, storage := range firstItems(spec.StorageClusters) {
		if !storage.Unlisted {
			facts.StorageClusters = append(facts.StorageClusters, Clean(storage.Namespace+"/"+storage.Name))
			provider := inventory.Provider{Health: storage.CephHealth}
			facts.HasFailedStorage = facts.HasFailedStorage || provider.HasFailed()
		}
	}
	for _, client := range firstItems(spec.StorageClients) {
		facts.StorageClients = append(facts.StorageClients, Clean(client.UID))
		switch client.Phase {
		case "", "Connected":
		case "Offboarding", "Failed":
			facts.FailedClients = append(facts.FailedClients, Clean(client.Name))
		default:
			facts.UnreadyClients = append(facts.UnreadyClients, Clean(client.Name))
		}
	}
	for _, class := range firstItems(spec.StorageClasses) {
		facts.StorageClasses = append(facts.StorageClasses,
			inventory.StorageClass{
				Name: Clean(class.Name), Provisioner: Clean(class.Provisioner), StorageID: Clean(class.StorageID),
			})
	}
	slices.Sort(facts.StorageClusters)
	slices.Sort(facts.StorageClients)
	slices.Sort(facts.FailedClients)
	slices.Sort(facts.UnreadyClients)
	slices.SortStableFunc(facts.StorageClasses, func(a, b inventory.StorageClass) int {
		return cmp.Compare(a.Name, b.Name)
	})
	return facts
}

func protectionFacts(reported *v1alpha1.Protection) *inventory.Protection {
	if reported == nil {
		return nil
	}
	p := &inventory.Protection{
		Ramen: Clean(reported.Ramen), Velero: Clean(reported.Velero), HasKubeVirtPlugin: reported.KubeVirtPlugin,
		ObjectStore: Clean(reported.ObjectStore),
	}
	for _, n := range reported.Namespaces[:min(len(reported.Namespaces), v1alpha1.MaxNamespaces+1)] {
		volumes := inventory.NamespaceVolumes{
			Name: Clean(n.Name), Protected: int(n.Protected), Unprotected: int(n.Unprotected),
		}
		for _, name := range n.Examples[:min(len(n.Examples), v1alpha1.MaxExamples)] {
			volumes.Examples = append(volumes.Examples, Clean(name))
		}
		p.Namespaces = append(p.Namespaces, volumes)
	}
	slices.SortStableFunc(p.Namespaces, func(a, b inventory.NamespaceVolumes) int {
		return cmp.Compare(a.Name, b.Name)
	})
	for _, e := range reported.VolSyncErrors[:min(len(reported.VolSyncErrors), v1alpha1.MaxVolSyncErrors)] {
		p.VolSyncErrors = append(p.VolSyncErrors,
			inventory.VolSyncError{Namespace: Clean(e.Namespace), Name: Clean(e.Name), Message: Clean(e.Message)})
	}
	return p
}

// addHealth lays what only the agent sees over the facts from odf-info.
func (c *content) addHealth(storage v1alpha1.StorageCluster) {
	at := slices.IndexFunc(c.providers, func(p *inventory.Provider) bool {
		return p.Namespace == storage.Namespace && p.Name == storage.Name
	})
	if at < 0 {
		return
	}
	provider := c.providers[at]
	provider.Phase, provider.Health = Clean(storage.Phase), Clean(storage.CephHealth)

	for _, peer := range firstItems(storage.Peers) {
		provider.Peers = append(provider.Peers,
			inventory.StorageClusterPeer{Name: Clean(peer.Name), State: Clean(peer.State)})
	}
	addPoolHealth(provider, storage.Pools)
	c.addClientHealth(provider, storage)
}

// addPoolHealth also sums the pools up, since odf-info lists none before ODF 4.20.
func addPoolHealth(provider *inventory.Provider, pools []v1alpha1.Pool) {
	health := map[string]string{}
	for _, pool := range pools {
		health[pool.Name] = Clean(pool.MirroringHealth)
		provider.MirroringHealth = inventory.WorseMirroringHealth(provider.MirroringHealth, health[pool.Name])
	}
	for i, pool := range provider.Pools {
		provider.Pools[i].MirroringHealth = health[pool.Name]
	}
}

func (c *content) addClientHealth(provider *inventory.Provider, storage v1alpha1.StorageCluster) {
	mirroring := map[string]string{}
	for _, namespace := range storage.RadosNamespaces {
		mirroring[namespace.Consumer] = inventory.WorseMirroringHealth(mirroring[namespace.Consumer],
			Clean(namespace.MirroringHealth))
	}
	consumers := map[[2]string]v1alpha1.Consumer{}
	for _, consumer := range storage.Consumers {
		if consumer.ClusterID != "" {
			consumers[[2]string{consumer.ClusterID, consumer.ClientName}] = consumer
		}
	}
	for _, client := range c.clients {
		consumer, found := consumers[[2]string{client.ClusterID, client.Name}]
		if found && client.ProviderNamespace == provider.Namespace && client.ProviderName == provider.Name {
			client.State, client.MirroringHealth = Clean(consumer.State), mirroring[consumer.Name]
		}
	}
}
