// Package story describes fleets for tests, as the objects that a hub would hold. One description can be applied to a
// real API server, or resolved in memory with no server. The objects pass the real CRDs. Only tests may import it.
package story

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// Version is that of ODF and MCO unless a story says otherwise.
const Version = "4.21.2-rhodf"

// Morning is when every condition last changed, unless a story says otherwise.
var Morning = time.Date(2026, 3, 1, 8, 0, 0, 0, time.UTC)

// Noon is when a fleet in memory is asked about, unless a story says otherwise.
var Noon = Morning.Add(4 * time.Hour)

// Object is a Kubernetes object, or a part of one.
type Object = map[string]any

// Part is anything that a story can hold.
type Part interface{ Objects() []Object }

// ID is the OpenShift ID of a cluster of that name.
func ID(name string) string { return "id-" + name }

// Cluster is a ManagedCluster with its source. By default it is joined, Available and reports through an agent run by
// hand.
type Cluster struct {
	Name, ID  string
	Storage   []odf.Info
	ExtraKeys map[string]string
	Labels    map[string]string
	Claims    map[string]string
	// Report is filled in with the IDs and odf-info.
	Report v1alpha1.StorageReportSpec

	// ByView makes MCO's view the source, and Silent leaves it with none.
	ByView, Silent     bool
	NoIDLabel, NoClaim bool
	NotJoined          bool
	DownSince          time.Time
}

// Plain is a cluster with no storage of its own, ready to be a provider's client.
func Plain(name string) *Cluster {
	return &Cluster{Name: name, ID: ID(name), Report: v1alpha1.StorageReportSpec{
		StorageClients: []v1alpha1.StorageClient{{Name: "client", UID: "uid-" + name}},
		StorageClasses: []v1alpha1.StorageClass{Class("rbd", "storage-"+name)},
	}}
}

// Class is an RBD StorageClass.
func Class(name, storageID string) v1alpha1.StorageClass {
	return v1alpha1.StorageClass{Name: name, Provisioner: "openshift-storage.rbd.csi.ceph.com", StorageID: storageID}
}

// Client is how a provider lists a cluster.
func Client(cluster string) odf.Client {
	return odf.Client{Name: "client", ClusterID: ID(cluster), ClientID: "uid-" + cluster}
}

// Provider is a cluster with its own Ceph, a local client and the named remote clients.
func Provider(name string, remote ...string) *Cluster {
	info := storage(odftest.StorageClusterName, odf.Internal, "ceph-"+name)
	info.StorageCluster.Annotations = map[string]string{odf.ExportedAddressAnnotation: name + ".example.test:50051"}
	info.StorageCluster.Pools = []odf.Pool{{Name: odftest.PoolName, MirrorEnabled: true}}
	for _, client := range append([]string{name}, remote...) {
		info.Clients = append(info.Clients, Client(client))
	}
	return Plain(name).With(func(c *Cluster) { c.Storage = []odf.Info{info} })
}

// External is a cluster on an external Ceph.
func External(name, fsid string) *Cluster {
	return Plain(name).With(func(c *Cluster) {
		c.Storage = []odf.Info{storage("external", odf.External, fsid)}
		c.Report.StorageClients, c.Report.StorageClasses = nil, []v1alpha1.StorageClass{Class("rbd", "storage-"+fsid)}
	})
}

// Legacy is a cluster on ODF 4.16, known by its claims alone.
func Legacy(name string) *Cluster {
	return &Cluster{Name: name, ID: ID(name), Silent: true, Claims: map[string]string{
		"storageclustername.odf.openshift.io": odftest.StorageClusterName + "/" + odftest.Namespace,
		"version.odf.openshift.io":            "4.16.3-rhodf",
		"cephfsid.odf.openshift.io":           "ceph-" + name, "count.storageclusters.odf.openshift.io": "1",
	}}
}

func storage(name, deploymentType, fsid string) odf.Info {
	return odf.Info{Version: Version, DeploymentType: deploymentType, StorageCluster: odf.StorageCluster{
		NamespacedName: odf.NamespacedName{Namespace: odftest.Namespace, Name: name}, FSID: fsid,
	}}
}

// With edits the cluster.
func (c *Cluster) With(edits ...func(*Cluster)) *Cluster {
	for _, edit := range edits {
		edit(c)
	}
	return c
}

// Edits that many stories need.
func Down(c *Cluster)          { c.DownSince = Morning.Add(time.Hour) }
func ByView(c *Cluster)        { c.ByView = true }
func Silent(c *Cluster)        { c.Silent = true }
func NoLocalClient(c *Cluster) { c.Storage[0].Clients = c.Storage[0].Clients[1:] }
func NoEndpoint(c *Cluster)    { c.Storage[0].StorageCluster.Annotations = nil }

// At sets the version of ODF.
func At(version string) func(*Cluster) { return func(c *Cluster) { c.Storage[0].Version = version } }

// OnCeph sets the FSID.
func OnCeph(fsid string) func(*Cluster) {
	return func(c *Cluster) { c.Storage[0].StorageCluster.FSID = fsid }
}

// Classes replaces the StorageClasses.
func Classes(classes ...v1alpha1.StorageClass) func(*Cluster) {
	return func(c *Cluster) { c.Report.StorageClasses = classes }
}

// Key adds a key to odf-info.
func Key(key, value string) func(*Cluster) {
	return func(c *Cluster) { c.ExtraKeys = map[string]string{key: value} }
}

// Info is the data of the cluster's odf-info.
func (c *Cluster) Info() map[string]string {
	data := map[string]string{}
	for _, info := range c.Storage {
		text, err := odf.Render(info)
		if err != nil {
			panic(err)
		}
		data[odf.Key(info.StorageCluster.NamespacedName.Namespace, info.StorageCluster.NamespacedName.Name)] = text
	}
	maps.Copy(data, c.ExtraKeys)
	return data
}

// Objects gives the ManagedCluster and then its source.
func (c *Cluster) Objects() []Object {
	switch {
	case c.Silent || c.ByView && len(c.Info()) == 0:
		return []Object{c.ManagedCluster()}
	case c.ByView:
		return []Object{c.ManagedCluster(), c.View()}
	}
	return []Object{c.ManagedCluster(), c.StorageReport()}
}

// ManagedCluster is that object alone.
func (c *Cluster) ManagedCluster() Object {
	labels, values := map[string]string{}, map[string]string{}
	maps.Copy(labels, c.Labels)
	maps.Copy(values, c.Claims)
	if c.ID != "" {
		values["id.openshift.io"] = c.ID
		if !c.NoIDLabel {
			labels["clusterID"] = c.ID
		}
	}
	if len(c.Info()) > 0 && !c.NoClaim {
		values[odf.ClaimName] = odftest.Namespace + "/" + odf.ConfigMapName
	}
	claims := []Object{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		claims = append(claims, Object{"name": name, "value": values[name]})
	}
	available := Condition("ManagedClusterConditionAvailable", "True", Morning)
	if !c.DownSince.IsZero() {
		available = Condition("ManagedClusterConditionAvailable", "Unknown", c.DownSince)
	}
	return Object{
		"apiVersion": "cluster.open-cluster-management.io/v1", "kind": "ManagedCluster",
		"metadata": Object{"name": c.Name, "labels": labels}, "spec": Object{"hubAcceptsClient": true},
		"status": Object{
			"clusterClaims": claims,
			"conditions":    []Object{Condition("ManagedClusterJoined", truth(!c.NotJoined), Morning), available},
		},
	}
}

// StorageReport is what the cluster's agent would write.
func (c *Cluster) StorageReport() Object {
	spec := c.Report
	spec.ChangedAt.Time, spec.OpenShiftID = cmp.Or(spec.ChangedAt.Time, Morning), cmp.Or(spec.OpenShiftID, c.ID)
	if data := c.Info(); len(data) > 0 {
		spec.Info = &v1alpha1.Info{
			Namespace: odftest.Namespace, Name: odf.ConfigMapName, Data: data,
			WrittenByAgent: spec.Info != nil && spec.Info.WrittenByAgent,
		}
		spec.Claim = odftest.Namespace + "/" + odf.ConfigMapName
	}
	if spec.StorageClusters == nil {
		for _, info := range c.Storage {
			name := info.StorageCluster.NamespacedName
			spec.StorageClusters = append(spec.StorageClusters, v1alpha1.StorageCluster{
				Namespace: name.Namespace, Name: name.Name, Phase: "Ready", CephHealth: "HEALTH_OK",
			})
		}
	}
	return Object{
		"apiVersion": v1alpha1.GroupVersion.String(), "kind": "StorageReport",
		"metadata": Object{"namespace": c.Name, "name": v1alpha1.ReportName}, "spec": spec,
	}
}

// View is MCO's view of the cluster's odf-info.
func (c *Cluster) View() Object {
	return Object{
		"apiVersion": "view.open-cluster-management.io/v1beta1", "kind": "ManagedClusterView",
		"metadata": Object{"namespace": c.Name, "name": "odf-multicluster-mcv-" + c.Name, "labels": Object{
			"multicluster.odf.openshift.io/created-by": "odf-multicluster-managedcluster-controller",
		}},
		"spec": Object{
			"scope": Object{"resource": "ConfigMap", "namespace": odftest.Namespace, "name": odf.ConfigMapName},
		},
		"status": Object{"conditions": []Object{Condition("Processing", "True", Morning)}, "result": Object{
			"apiVersion": "v1", "kind": "ConfigMap",
			"metadata": Object{"namespace": odftest.Namespace, "name": odf.ConfigMapName}, "data": c.Info(),
		}},
	}
}

// Condition is a Kubernetes condition.
func Condition(conditionType, status string, since time.Time) Object {
	return Object{
		"type": conditionType, "status": status, "reason": "Told", "message": "", "observedGeneration": 1,
		"lastTransitionTime": since,
	}
}

func truth(holds bool) string {
	if holds {
		return "True"
	}
	return "False"
}
