// Command mco is a small controller at the versions that the Multicluster Orchestrator pins. It writes what the
// service knows of each ManagedCluster into an annotation.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	_ "open-cluster-management.io/addon-framework/pkg/addonmanager/constants" // MCO has it in its graph.
	clusterv1 "open-cluster-management.io/api/cluster/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/source"

	topology "github.com/odf-topology/odf-topology/client"
)

func main() {
	config := topology.InCluster("odf-topology")
	flag.StringVar(&config.Server, "server", config.Server, "the service's address")
	flag.StringVar(&config.CAFile, "ca-file", config.CAFile, "the service's authority")
	flag.Func("token-file", "a token in place of the pod's", func(path string) error {
		config.Token = topology.TokenFile(path)
		return nil
	})
	annotation := flag.String("annotation", "example.com/storage", "the annotation to write")
	flag.Parse()
	ctrl.SetLogger(logr.FromSlogHandler(slog.Default().Handler()))
	if err := run(config, *annotation); err != nil {
		log.Fatal(err)
	}
}

func run(config topology.Config, annotation string) error {
	scheme := runtime.NewScheme()
	if err := clusterv1.Install(scheme); err != nil {
		return err
	}
	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(),
		ctrl.Options{Scheme: scheme, Metrics: server.Options{BindAddress: "0"}})
	if err != nil {
		return err
	}
	service, err := topology.New(config)
	if err != nil {
		return err
	}
	cache := topology.NewCache(service)
	if err := manager.Add(cache); err != nil {
		return err
	}
	changes := source.Func(func(_ context.Context, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
		cache.OnChange(func(clusters []string) {
			for _, name := range clusters {
				queue.Add(ctrl.Request{NamespacedName: types.NamespacedName{Name: name}})
			}
		})
		return nil
	})
	err = ctrl.NewControllerManagedBy(manager).For(&clusterv1.ManagedCluster{}).WatchesRawSource(changes).
		Complete(&reconciler{hub: manager.GetClient(), cache: cache, annotation: annotation})
	if err != nil {
		return err
	}
	return manager.Start(ctrl.SetupSignalHandler())
}

type reconciler struct {
	hub        client.Client
	cache      *topology.Cache
	annotation string
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	managed := &clusterv1.ManagedCluster{}
	if err := r.hub.Get(ctx, request.NamespacedName, managed); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cluster, err := r.cache.Cluster(request.Name)
	text, result := describe(cluster), ctrl.Result{}
	switch {
	case errors.Is(err, topology.ErrNotSynced):
		return ctrl.Result{RequeueAfter: time.Second}, nil
	case errors.Is(err, topology.ErrNotFound):
		text = "not found"
	case errors.Is(err, topology.ErrUnknown):
		text, result.RequeueAfter = "not known", time.Minute
	case err != nil:
		return ctrl.Result{}, err
	}
	ctrl.LoggerFrom(ctx).Info("Looked up", "age", r.cache.Age(), "failure", r.cache.Err())
	patch := client.MergeFrom(managed.DeepCopy())
	metav1.SetMetaDataAnnotation(&managed.ObjectMeta, r.annotation, text)
	return result, r.hub.Patch(ctx, managed, patch)
}

func describe(cluster topology.Cluster) string {
	var providers []string
	for _, provider := range cluster.Providers {
		providers = append(providers, provider.Cluster)
	}
	return fmt.Sprintf("on %v, %d keys, %d pairs, stale %t",
		providers, len(cluster.ClientInfo), len(cluster.Pairs), cluster.Stale)
}
