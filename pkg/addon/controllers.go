package addon

import (
	"context"
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"open-cluster-management.io/addon-framework/pkg/addonmanager/controllers/addonconfig"
	"open-cluster-management.io/addon-framework/pkg/addonmanager/controllers/agentdeploy"
	"open-cluster-management.io/addon-framework/pkg/addonmanager/controllers/certificate"
	"open-cluster-management.io/addon-framework/pkg/addonmanager/controllers/cmaconfig"
	"open-cluster-management.io/addon-framework/pkg/addonmanager/controllers/cmamanagedby"
	"open-cluster-management.io/addon-framework/pkg/addonmanager/controllers/registration"
	"open-cluster-management.io/addon-framework/pkg/agent"
	"open-cluster-management.io/addon-framework/pkg/index"
	"open-cluster-management.io/addon-framework/pkg/utils"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	addonclient "open-cluster-management.io/api/client/addon/clientset/versioned"
	addoninformers "open-cluster-management.io/api/client/addon/informers/externalversions"
	clusterclient "open-cluster-management.io/api/client/cluster/clientset/versioned"
	clusterinformers "open-cluster-management.io/api/client/cluster/informers/externalversions"
	workclient "open-cluster-management.io/api/client/work/clientset/versioned"
	workinformers "open-cluster-management.io/api/client/work/informers/externalversions"
	clusterv1 "open-cluster-management.io/api/cluster/v1"
	"open-cluster-management.io/sdk-go/pkg/basecontroller/factory"
)

const (
	// clusterWorkers is how many clusters are registered at a time, and how many get their manifests.
	clusterWorkers = 8
	resyncEvery    = 10 * time.Minute
)

// controllers runs the addon framework's controllers. The framework's own manager gives each one worker, which spends
// a rollout waiting for the hub, and it caches every addon of every cluster.
type controllers struct {
	agents   map[string]agent.AgentAddon
	kube     kubernetes.Interface
	objects  dynamic.Interface
	addons   addonclient.Interface
	clusters clusterclient.Interface
	works    workclient.Interface

	// perCluster are those that write for each cluster. start sets them.
	perCluster []factory.Controller
}

func newControllers(hub *rest.Config, addon agent.AgentAddon) (*controllers, error) {
	c := &controllers{agents: map[string]agent.AgentAddon{Name: addon}}
	var errs [5]error
	c.kube, errs[0] = kubernetes.NewForConfig(hub)
	c.objects, errs[1] = dynamic.NewForConfig(hub)
	c.addons, errs[2] = addonclient.NewForConfig(hub)
	c.clusters, errs[3] = clusterclient.NewForConfig(hub)
	c.works, errs[4] = workclient.NewForConfig(hub)
	return c, errors.Join(errs[:]...)
}

// start returns at once. The controllers run until ctx ends.
func (c *controllers) start(ctx context.Context) error {
	named := func(list *metav1.ListOptions) { list.FieldSelector = "metadata.name=" + Name }
	labelled := func(list *metav1.ListOptions) { list.LabelSelector = addonv1beta1.AddonLabelKey + "=" + Name }
	addonCaches := addoninformers.NewSharedInformerFactoryWithOptions(c.addons, resyncEvery,
		addoninformers.WithTweakListOptions(named), addoninformers.WithTransform(dropUnread))
	workCaches := workinformers.NewSharedInformerFactoryWithOptions(c.works, resyncEvery,
		workinformers.WithTweakListOptions(labelled), workinformers.WithTransform(dropUnread))
	clusterCaches := clusterinformers.NewSharedInformerFactoryWithOptions(c.clusters, resyncEvery,
		clusterinformers.WithTransform(dropUnread))
	kubeCaches := informers.NewSharedInformerFactoryWithOptions(c.kube, resyncEvery,
		informers.WithTweakListOptions(labelled))
	configCaches := dynamicinformer.NewDynamicSharedInformerFactory(c.objects, resyncEvery)

	addons := addonCaches.Addon().V1beta1().ManagedClusterAddOns()
	managers := addonCaches.Addon().V1beta1().ClusterManagementAddOns()
	works, clusters := workCaches.Work().V1().ManifestWorks(), clusterCaches.Cluster().V1().ManagedClusters()
	// The controllers look these up by name.
	if err := errors.Join(
		addons.Informer().AddIndexers(cache.Indexers{
			index.AddonByConfig:                  index.IndexAddonByConfig,
			index.ManagedClusterAddonByNamespace: index.IndexManagedClusterAddonByNamespace,
		}),
		managers.Informer().AddIndexers(cache.Indexers{
			index.ClusterManagementAddonByConfig: index.IndexClusterManagementAddonByConfig,
		}),
		works.Informer().AddIndexers(cache.Indexers{
			index.ManifestWorkByAddon:           index.IndexManifestWorkByAddon,
			index.ManifestWorkByHostedAddon:     index.IndexManifestWorkByHostedAddon,
			index.ManifestWorkHookByHostedAddon: index.IndexManifestWorkHookByHostedAddon,
		}),
	); err != nil {
		return err
	}

	c.perCluster = []factory.Controller{
		registration.NewAddonRegistrationController(c.addons, clusters, addons, c.agents, utils.AllowAllAddOns),
		agentdeploy.NewAddonDeployController(c.works, c.addons, clusters, addons, works, c.agents,
			utils.AllowAllAddOns),
	}
	for _, controller := range c.perCluster {
		go controller.Run(ctx, clusterWorkers)
	}
	isOurs := utils.FilterByAddonName(c.agents)
	configKinds := map[schema.GroupVersionResource]bool{utils.AddOnDeploymentConfigGVR: true}
	for _, controller := range []factory.Controller{
		certificate.NewCSRApprovingController(c.kube, clusters,
			kubeCaches.Certificates().V1().CertificateSigningRequests(), addons, c.agents, utils.AllowAllAddOns),
		addonconfig.NewAddonConfigController(c.addons, addons, managers, configCaches, configKinds, isOurs),
		cmaconfig.NewCMAConfigController(c.addons, managers, configCaches, configKinds, isOurs),
		cmamanagedby.NewCMAManagedByController(c.addons, managers, c.agents, isOurs),
	} {
		go controller.Run(ctx, 1)
	}
	for _, caches := range []interface{ Start(<-chan struct{}) }{
		addonCaches, workCaches, clusterCaches, kubeCaches, configCaches,
	} {
		caches.Start(ctx.Done())
	}
	return nil
}

// visit has a cluster's permissions and manifests checked again.
func (c *controllers) visit(cluster string) {
	for _, controller := range c.perCluster {
		controller.SyncContext().Queue().Add(cluster + "/" + Name)
	}
}

// dropUnread keeps the largest parts that no controller reads out of the caches.
func dropUnread(object any) (any, error) {
	if object, isObject := object.(metav1.Object); isObject {
		object.SetManagedFields(nil)
	}
	if cluster, isCluster := object.(*clusterv1.ManagedCluster); isCluster {
		cluster.Spec.ManagedClusterClientConfigs, cluster.Status.ClusterClaims = nil, nil
	}
	return object, nil
}
