//go:build integration

package bench

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"strings"

	"github.com/google/uuid"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// This file brings a story's objects to the size that they have on a hub with ACM and ODF.

const (
	labelCount = 25
	claimCount = 20
	// caBytes is an API server's CA bundle before base64.
	caBytes = 1500
)

var classSuffixes = []string{
	"ceph-rbd", "ceph-rbd-virtualization", "ceph-rbd-encrypted", "ceph-rbd-retain", "ceph-rbd-replica2",
	"cephfs", "cephfs-retain", "cephfs-shared",
}

func uuidOf(seed ...any) string {
	return uuid.NewSHA1(uuid.NameSpaceOID, fmt.Append(nil, seed...)).String()
}

func storageID(owner, class string) string {
	return strings.ReplaceAll(uuidOf(owner, strings.Contains(class, "rbd")), "-", "")
}

// realCluster has an agent, and also MCO's view if it has odf-info.
type realCluster struct{ *story.Cluster }

func atRealSize(c *story.Cluster, i int) realCluster {
	c.ID = uuidOf(story.ID(c.Name))
	c.Labels, c.Claims = realLabels(c.Name, i), realClaims(c, i)
	c.Report.KubeSystemUID = uuidOf("kube-system", c.Name)
	for at := range c.Report.StorageClients {
		client := &c.Report.StorageClients[at]
		client.UID, client.Phase = uuidOf(client.UID), "Connected"
	}
	c.Report.Addon, c.Report.Protection = true, realProtection()
	owner := c.Report.StorageClasses[0].StorageID
	c.Report.StorageClasses = nil
	for _, suffix := range classSuffixes {
		class := story.Class("ocs-storagecluster-"+suffix, storageID(owner, suffix))
		if !strings.Contains(suffix, "rbd") {
			class.Provisioner = "openshift-storage.cephfs.csi.ceph.com"
		}
		c.Report.StorageClasses = append(c.Report.StorageClasses, class)
	}
	for at := range c.Storage {
		c.Report.StorageClusters = append(c.Report.StorageClusters, realStorage(c.Name, &c.Storage[at]))
	}
	return realCluster{c}
}

func realProtection() *v1alpha1.Protection {
	const available = v1alpha1.ServiceAvailable
	protection := &v1alpha1.Protection{Ramen: available, Velero: available, ObjectStore: available}
	for i := range 4 {
		protection.Namespaces = append(protection.Namespaces, v1alpha1.NamespaceVolumes{
			Name: fmt.Sprint("sandbox-", i), Unprotected: 2, Examples: []string{"cache", "scratch"},
		})
	}
	return protection
}

func realLabels(name string, i int) map[string]string {
	labels := map[string]string{
		"name": name, "vendor": "OpenShift", "cloud": "BareMetal", "environment": "production",
		"region": fmt.Sprint("region-", i/10%12), "site": fmt.Sprint("site-", i/10), "team": fmt.Sprint("team-", i%40),
		"openshiftVersion": "4.21.2", "openshiftVersion-major": "4", "openshiftVersion-major-minor": "4.21",
		"cost-center": fmt.Sprint("cc-", i%97),
		"cluster.open-cluster-management.io/clusterset": fmt.Sprint("set-", i%20),
	}
	for len(labels) < labelCount-1 { // The story adds clusterID.
		labels[fmt.Sprint("feature.open-cluster-management.io/addon-controller-", len(labels))] = "available"
	}
	return labels
}

func realClaims(c *story.Cluster, i int) map[string]string {
	domain := c.Name + ".fleet.example.test"
	claims := map[string]string{
		"id.k8s.io": c.ID, "name": c.Name, "version.openshift.io": "4.21.2",
		"kubeversion.open-cluster-management.io":        "v1.34.2",
		"platform.open-cluster-management.io":           "BareMetal",
		"product.open-cluster-management.io":            "OpenShift",
		"region.open-cluster-management.io":             fmt.Sprint("region-", i/10%12),
		"controlplanetopology.openshift.io":             "HighlyAvailable",
		"infrastructure.openshift.io":                   fmt.Sprintf(`{"infraName":"%s-%.5s"}`, c.Name, c.ID),
		"apiserverurl.openshift.io":                     "https://api." + domain + ":6443",
		"consoleurl.cluster.open-cluster-management.io": "https://console-openshift-console.apps." + domain,
		"oauthredirecturis.openshift.io": "https://oauth-openshift.apps." + domain +
			"/oauth/token/implicit",
	}
	for len(claims) < claimCount-1-len(c.Storage) { // The story adds the ID, and ODF's claim.
		claims[fmt.Sprintf("count-%d.hostedclusters.hypershift.openshift.io", len(claims))] = "false"
	}
	return claims
}

// realStorage fills in odf-info, and gives what the agent adds to it.
func realStorage(cluster string, info *odf.Info) v1alpha1.StorageCluster {
	storage := &info.StorageCluster
	storage.FSID = uuidOf(storage.FSID)
	report := v1alpha1.StorageCluster{
		Namespace: storage.NamespacedName.Namespace, Name: storage.NamespacedName.Name,
		Phase: "Ready", CephHealth: "HEALTH_OK",
	}
	if info.DeploymentType == odf.External {
		return report
	}
	storage.Endpoint, storage.UID = "192.0.2.7:50051", uuidOf("storage", cluster)
	storage.Annotations["uninstall.ocs.openshift.io/mode"] = "graceful"
	storage.Pools = append(storage.Pools, odf.Pool{Name: "builtin-mgr"})
	for _, pool := range storage.Pools {
		report.Pools = append(report.Pools, v1alpha1.Pool{Name: pool.Name, MirroringHealth: "OK"})
	}
	for at := range info.Clients {
		client := &info.Clients[at]
		client.ClusterID, client.ClientID = uuidOf(client.ClusterID), uuidOf(client.ClientID)
		consumer := "consumer-" + client.ClusterID
		report.Consumers = append(report.Consumers,
			v1alpha1.Consumer{Name: consumer, ClusterID: client.ClusterID, ClientName: client.Name, State: "Ready"})
		report.RadosNamespaces = append(report.RadosNamespaces, v1alpha1.RadosNamespace{
			Name: odftest.PoolName + "-" + consumer, Consumer: consumer, MirroringHealth: "OK",
		})
	}
	return report
}

func (c realCluster) Objects() []story.Object {
	objects := []story.Object{c.ManagedCluster(), c.StorageReport()}
	for _, name := range []string{v1alpha1.ReportName, "work-manager"} {
		objects = append(objects, realAddon(story.Addon(c.Name, name, "True", story.Morning)))
	}
	if len(c.Storage) > 0 {
		objects = append(objects, c.View())
	}
	return objects
}

func (c realCluster) ManagedCluster() story.Thing {
	var ca []byte
	for len(ca) < caBytes {
		sum := sha256.Sum256(append([]byte(c.Name), ca...))
		ca = append(ca, sum[:]...)
	}
	resources := story.Object{
		"cpu": "96", "memory": "395204096Ki", "pods": "750", "ephemeral-storage": "1404263604Ki", "hugepages-2Mi": "0",
	}
	object := story.Thing(c.Cluster.ManagedCluster()).
		Set("metadata.annotations", story.Object{"open-cluster-management/created-via": "assisted-installer"}).
		Set("spec.managedClusterClientConfigs", []story.Object{{
			"url": c.Claims["apiserverurl.openshift.io"], "caBundle": base64.StdEncoding.EncodeToString(ca),
		}}).
		Set("status.allocatable", resources).Set("status.capacity", maps.Clone(resources)).
		Set("status.version.kubernetes", "v1.34.2")
	return holding(object, "", "HubAcceptedManagedCluster", "ManagedClusterImportSucceeded",
		"ManagedClusterConditionClockSynced")
}

func (c realCluster) StorageReport() story.Thing {
	return holding(c.Cluster.StorageReport(), "", v1alpha1.ConditionAvailable).
		Reports("Degraded", "False", "Success", "", story.Morning)
}

func realAddon(addon story.Thing) story.Thing {
	return holding(addon, "The add-on's manifests and its registration are applied", "Configured", "ManifestApplied",
		"RegistrationApplied", "ClusterCertificateRotated")
}

// holding adds conditions that are True.
func holding(object story.Thing, message string, conditionTypes ...string) story.Thing {
	for _, conditionType := range conditionTypes {
		object.Reports(conditionType, "True", "Success", message, story.Morning)
	}
	return object
}

// realPair is a MirrorPeer, a DRPolicy and two DRClusters, with Submariner between Regional ones.
func realPair(a, b string, isMetro bool) story.Parts {
	peering, policy, field := story.Peering(a, b), story.Policy(a, b, "5m"), "status.async.peerClasses"
	if isMetro {
		peering, policy, field = story.MetroPeering(a, b), story.Policy(a, b, "0m"), "status.sync.peerClasses"
	}
	var classes []story.Object
	for _, suffix := range classSuffixes {
		class := story.Object{
			"storageClassName": "ocs-storagecluster-" + suffix, "clusterIDs": []string{uuidOf(a), uuidOf(b)},
			"storageID": []string{storageID(a, suffix), storageID(b, suffix)},
		}
		if !isMetro && strings.Contains(suffix, "rbd") {
			class["replicationID"] = storageID(a+b, suffix)
		}
		classes = append(classes, class)
	}
	parts := story.Parts{peering.Set("spec.manageS3", true), policy.Set(field, classes)}
	for _, name := range []string{a, b} {
		parts = append(parts, holding(story.DRCluster(name), "Cluster Clean", "Clean").
			Reports("Fenced", "False", "Clean", "Cluster Clean", story.Morning).Set("spec.region", uuidOf(name)))
		if !isMetro {
			parts = append(parts, realAddon(story.Submariner(name)))
		}
	}
	return parts
}
