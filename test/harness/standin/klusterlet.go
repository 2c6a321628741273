package standin

import (
	"context"
	"errors"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	addonclient "open-cluster-management.io/api/client/addon/clientset/versioned"
	clusterclient "open-cluster-management.io/api/client/cluster/clientset/versioned"
	clusterv1 "open-cluster-management.io/api/cluster/v1"
	clusterv1alpha1 "open-cluster-management.io/api/cluster/v1alpha1"
	workv1 "open-cluster-management.io/api/work/v1"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
)

const leaseLife = 5 * time.Minute

// Klusterlet stands in for OCM's registration and work agents on one cluster.
type Klusterlet struct {
	Cluster    string
	Hub, Spoke *apiserver.Server
	// Driver is how addons register: csr or token.
	Driver string

	// applied holds what the ManifestWorks carried when they were last applied, by kind, namespace and name.
	applied       map[[3]string]manifest
	registrations map[string]*registration // By addon name.
}

// Start connects the cluster. It can be called again after stop.
func (k *Klusterlet) Start(logFile string) (stop func()) {
	if k.applied == nil {
		k.applied, k.registrations = map[[3]string]manifest{}, map[string]*registration{}
	}
	l := newLoop()
	clusters := follow[clusterv1.ManagedCluster](l, k.Hub, apiserver.Resource("managedclusters"), "")
	addons := follow[addon](l, k.Hub, apiserver.Resource("managedclusteraddons"), k.Cluster)
	works := follow[workv1.ManifestWork](l, k.Hub, apiserver.Resource("manifestworks"), k.Cluster)
	claims := follow[clusterv1alpha1.ClusterClaim](l, k.Spoke, apiserver.Resource("clusterclaims"), "")
	leases := follow[coordinationv1.Lease](l, k.Spoke, coordinationv1.SchemeGroupVersion.WithResource("leases"), "")
	return l.start(logFile, func(ctx context.Context) error {
		cluster, _ := clusters.Get("", k.Cluster)
		errs := []error{k.reportCluster(ctx, cluster.DeepCopy(), claims.List()), k.applyWorks(ctx, works.List())}
		for _, a := range addons.List() {
			errs = append(errs, k.reportAddon(ctx, a.DeepCopy(), leases), k.register(ctx, &a))
		}
		return errors.Join(errs...)
	})
}

func (k *Klusterlet) reportCluster(
	ctx context.Context, cluster *clusterv1.ManagedCluster, claims []clusterv1alpha1.ClusterClaim,
) error {
	before := cluster.Status.DeepCopy()
	setCondition(&cluster.Status.Conditions, clusterv1.ManagedClusterConditionJoined, metav1.ConditionTrue,
		"ManagedClusterJoined")
	setCondition(&cluster.Status.Conditions, clusterv1.ManagedClusterConditionAvailable, metav1.ConditionTrue,
		"ManagedClusterAvailable")
	cluster.Status.ClusterClaims = nil
	for _, claim := range claims {
		cluster.Status.ClusterClaims = append(cluster.Status.ClusterClaims,
			clusterv1.ManagedClusterClaim{Name: claim.Name, Value: claim.Spec.Value})
	}
	if equality.Semantic.DeepEqual(before, &cluster.Status) {
		return nil
	}
	_, err := clusterclient.NewForConfigOrDie(k.Hub.Config).ClusterV1().ManagedClusters().
		UpdateStatus(ctx, cluster, metav1.UpdateOptions{})
	return err
}

// reportAddon tells the hub the registration driver, and turns the addon's lease into its Available condition.
func (k *Klusterlet) reportAddon(ctx context.Context, a *addon, leases *kindwatch.Watch[coordinationv1.Lease]) error {
	before := a.Status.DeepCopy()
	for _, r := range a.Status.Registrations {
		r.KubeClient.Driver = k.Driver
	}
	status, reason := metav1.ConditionTrue, addonv1beta1.AddonAvailableReasonLeaseLeaseUpdated
	if lease, found := leases.Get(a.Status.Namespace, a.Name); !found {
		status, reason = metav1.ConditionUnknown, addonv1beta1.AddonAvailableReasonLeaseLeaseNotFound
	} else if time.Since(lease.Spec.RenewTime.Time) > leaseLife {
		status, reason = metav1.ConditionFalse, addonv1beta1.AddonAvailableReasonLeaseUpdateStopped
	}
	if a.Status.HealthCheck.Mode == addonv1beta1.HealthCheckModeLease {
		setCondition(&a.Status.Conditions, addonv1beta1.ManagedClusterAddOnConditionAvailable, status, reason)
	}
	if equality.Semantic.DeepEqual(before, &a.Status) {
		return nil
	}
	_, err := addonclient.NewForConfigOrDie(k.Hub.Config).AddonV1beta1().ManagedClusterAddOns(k.Cluster).
		UpdateStatus(ctx, a, metav1.UpdateOptions{})
	return err
}
