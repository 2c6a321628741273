package standin

import (
	"context"
	"errors"
	"slices"

	certificatesv1 "k8s.io/api/certificates/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"open-cluster-management.io/addon-framework/pkg/utils"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	addonclient "open-cluster-management.io/api/client/addon/clientset/versioned"
	clusterv1 "open-cluster-management.io/api/cluster/v1"
	clusterv1beta1 "open-cluster-management.io/api/cluster/v1beta1"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
)

type addon = addonv1beta1.ManagedClusterAddOn

var csrResource = certificatesv1.SchemeGroupVersion.WithResource("certificatesigningrequests")

type hub struct {
	server *apiserver.Server
	client addonclient.Interface

	managers   *kindwatch.Watch[addonv1beta1.ClusterManagementAddOn]
	addons     *kindwatch.Watch[addon]
	configs    *kindwatch.Watch[addonv1beta1.AddOnDeploymentConfig]
	clusters   *kindwatch.Watch[clusterv1.ManagedCluster]
	placements *kindwatch.Watch[clusterv1beta1.Placement]
	requests   *kindwatch.Watch[certificatesv1.CertificateSigningRequest]
	dependents map[schema.GroupVersionResource]*kindwatch.Watch[metav1.PartialObjectMetadata]
}

// StartHub stands in for OCM's addon manager and placement controller, and for the controller manager's signer and
// garbage collector.
func StartHub(server *apiserver.Server, logFile string) (stop func()) {
	l := newLoop()
	h := &hub{
		server: server,
		client: addonclient.NewForConfigOrDie(server.Config),
		managers: follow[addonv1beta1.ClusterManagementAddOn](l, server,
			apiserver.Resource("clustermanagementaddons"), ""),
		addons: follow[addon](l, server, apiserver.Resource("managedclusteraddons"), ""),
		configs: follow[addonv1beta1.AddOnDeploymentConfig](l, server, apiserver.Resource("addondeploymentconfigs"),
			""),
		clusters:   follow[clusterv1.ManagedCluster](l, server, apiserver.Resource("managedclusters"), ""),
		placements: follow[clusterv1beta1.Placement](l, server, apiserver.Resource("placements"), ""),
		requests:   follow[certificatesv1.CertificateSigningRequest](l, server, csrResource, ""),
		dependents: map[schema.GroupVersionResource]*kindwatch.Watch[metav1.PartialObjectMetadata]{},
	}
	rbac := rbacv1.SchemeGroupVersion
	for _, resource := range []schema.GroupVersionResource{
		apiserver.Resource("manifestworks"), rbac.WithResource("roles"), rbac.WithResource("rolebindings"),
	} {
		h.dependents[resource] = follow[metav1.PartialObjectMetadata](l, server, resource, "")
	}
	return l.start(logFile, func(ctx context.Context) error {
		errs := []error{h.sign(ctx), h.collectGarbage(ctx)}
		for _, manager := range h.managers.List() {
			errs = append(errs, h.place(ctx, manager))
		}
		for _, a := range h.addons.List() {
			errs = append(errs, h.configure(ctx, a.DeepCopy()))
		}
		return errors.Join(errs...)
	})
}

// configure makes the ClusterManagementAddOn the addon's owner, then resolves its config.
func (h *hub) configure(ctx context.Context, a *addon) error {
	manager, found := h.managers.Get("", a.Name)
	if !found {
		return nil
	}
	addons := h.client.AddonV1beta1().ManagedClusterAddOns(a.Namespace)
	if len(a.OwnerReferences) == 0 {
		a.OwnerReferences = append(a.OwnerReferences, *metav1.NewControllerRef(&manager,
			schema.GroupVersion(addonv1beta1.GroupVersion).WithKind("ClusterManagementAddOn")))
		_, err := addons.Update(ctx, a, metav1.UpdateOptions{})
		return err
	}

	before := a.Status.DeepCopy()
	a.Status.ConfigReferences = nil
	if named := slices.Concat(a.Spec.Configs, manager.Spec.DefaultConfigs); len(named) > 0 {
		config, found := h.configs.Get(named[0].Namespace, named[0].Name)
		if !found {
			return nil
		}
		hash, err := utils.GetAddOnDeploymentConfigSpecHash(&config)
		if err != nil {
			return err
		}
		desired := &addonv1beta1.ConfigSpecHash{ConfigReferent: named[0].ConfigReferent, SpecHash: hash}
		// The addon's own manager has the last word on the hash.
		if old := before.ConfigReferences; len(old) > 0 &&
			old[0].DesiredConfig.ConfigReferent == desired.ConfigReferent && len(a.Spec.Configs) > 0 {
			desired = old[0].DesiredConfig
		}
		a.Status.ConfigReferences = []addonv1beta1.ConfigReference{
			{
				ConfigGroupResource: named[0].ConfigGroupResource, LastObservedGeneration: config.Generation,
				DesiredConfig: desired, LastAppliedConfig: desired,
			},
		}
	}
	setCondition(&a.Status.Conditions, addonv1beta1.ManagedClusterAddOnConditionConfigured, metav1.ConditionTrue,
		"ConfigurationsConfigured")
	if cluster, _ := h.clusters.Get("", a.Namespace); isDown(cluster) {
		setCondition(&a.Status.Conditions, addonv1beta1.ManagedClusterAddOnConditionAvailable, metav1.ConditionUnknown,
			"ManagedClusterLeaseUpdateStopped")
	}
	if equality.Semantic.DeepEqual(before, &a.Status) {
		return nil
	}
	_, err := addons.UpdateStatus(ctx, a, metav1.UpdateOptions{})
	return err
}

func (h *hub) sign(ctx context.Context) error {
	for _, request := range h.requests.List() {
		approved := slices.ContainsFunc(request.Status.Conditions,
			func(c certificatesv1.CertificateSigningRequestCondition) bool {
				return c.Type == certificatesv1.CertificateApproved
			})
		if !approved || len(request.Status.Certificate) > 0 {
			continue
		}
		var err error
		request.Status.Certificate, err = h.server.Sign(request.Spec.Request)
		if err != nil {
			return err
		}
		if _, err := h.server.Kube.CertificatesV1().CertificateSigningRequests().
			UpdateStatus(ctx, &request, metav1.UpdateOptions{}); err != nil {
			return err
		}
	}
	return nil
}

// collectGarbage deletes what a deleted addon owned.
func (h *hub) collectGarbage(ctx context.Context) error {
	for resource, cache := range h.dependents {
		for _, object := range cache.List() {
			if len(object.OwnerReferences) == 0 || object.OwnerReferences[0].Kind != "ManagedClusterAddOn" {
				continue
			}
			owner := object.OwnerReferences[0]
			if current, _ := h.addons.Get(object.Namespace, owner.Name); current.UID == owner.UID {
				continue
			}
			options := metav1.DeleteOptions{
				Preconditions: &metav1.Preconditions{ResourceVersion: &object.ResourceVersion},
			}
			if err := h.server.Dynamic.Resource(resource).Namespace(object.Namespace).
				Delete(ctx, object.Name, options); err != nil {
				return err
			}
		}
	}
	return nil
}

func isDown(cluster clusterv1.ManagedCluster) bool {
	return !meta.IsStatusConditionTrue(cluster.Status.Conditions, clusterv1.ManagedClusterConditionAvailable)
}

func setCondition(conditions *[]metav1.Condition, name string, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(conditions, metav1.Condition{Type: name, Status: status, Reason: reason})
}
