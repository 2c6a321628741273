package facts

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

// maxReportItems bounds each list that is kept of a report.
const maxReportItems = 1000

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
	agent   *aggregate.AgentFacts
}

func decodeReport(object []byte) (*report, error) {
	raw, err := decode[struct {
		Metadata metadata                   `json:"metadata"`
		Spec     v1alpha1.StorageReportSpec `json:"spec"`
		Status   struct {
			Conditions conditions `json:"conditions"`
		} `json:"status"`
	}](object)
	if err != nil {
		return nil, err
	}
	if raw.Metadata.Name != v1alpha1.ReportName {
		return nil, ErrIrrelevant
	}
	spec := &raw.Spec
	// An agent that may not report yet makes an empty report, for its conditions to stand on.
	if reflect.DeepEqual(*spec, v1alpha1.StorageReportSpec{ChangedAt: spec.ChangedAt, Addon: spec.Addon}) {
		return nil, ErrIrrelevant
	}
	report := &report{
		Cluster: string(raw.Metadata.Namespace), openShiftID: Clean(spec.OpenShiftID),
		changedAt: Timestamp(spec.ChangedAt.Time),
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

func firstItems[T any](items []T) []T { return items[:min(len(items), maxReportItems)] }

func agentFacts(spec *v1alpha1.StorageReportSpec) *aggregate.AgentFacts {
	facts := &aggregate.AgentFacts{HasClaim: spec.Claim != ""}
	for _, storage := range firstItems(spec.StorageClusters) {
		if !storage.Unlisted {
			facts.StorageClusters = append(facts.StorageClusters, Clean(storage.Namespace+"/"+storage.Name))
		}
	}
	for _, client := range firstItems(spec.StorageClients) {
		facts.StorageClients = append(facts.StorageClients, Clean(client.UID))
	}
	for _, class := range firstItems(spec.StorageClasses) {
		facts.StorageClasses = append(facts.StorageClasses,
			aggregate.StorageClass{
				Name: Clean(class.Name), Provisioner: Clean(class.Provisioner), StorageID: Clean(class.StorageID),
			})
	}
	slices.Sort(facts.StorageClusters)
	slices.Sort(facts.StorageClients)
	slices.SortStableFunc(facts.StorageClasses, func(a, b aggregate.StorageClass) int {
		return cmp.Compare(a.Name, b.Name)
	})
	return facts
}

// addHealth lays what only the agent sees over the facts from odf-info.
func (c *content) addHealth(storage v1alpha1.StorageCluster) {
	at := slices.IndexFunc(c.providers, func(p *aggregate.Provider) bool {
		return p.Namespace == storage.Namespace && p.Name == storage.Name
	})
	if at < 0 {
		return
	}
	provider := c.providers[at]
	provider.Phase, provider.Health = Clean(storage.Phase), Clean(storage.CephHealth)

	mirroring := map[string]string{}
	for _, pool := range storage.Pools {
		mirroring[pool.Name] = pool.MirroringHealth
	}
	for i, pool := range provider.Pools {
		provider.Pools[i].MirroringHealth = Clean(mirroring[pool.Name])
	}

	states := map[[2]string]string{}
	for _, consumer := range storage.Consumers {
		if consumer.ClusterID != "" {
			states[[2]string{consumer.ClusterID, consumer.ClientName}] = consumer.State
		}
	}
	for _, client := range c.clients {
		if client.ProviderNamespace == provider.Namespace && client.ProviderName == provider.Name {
			client.State = Clean(states[[2]string{client.ClusterID, client.Name}])
		}
	}
}
