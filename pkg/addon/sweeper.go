package addon

import (
	"context"
	"log/slog"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/workqueue"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	clusterv1 "open-cluster-management.io/api/cluster/v1"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

// returnGrace gives a Placement, or a restore, time to bring back the addon of a cluster that has just returned.
const returnGrace = 15 * time.Second

var reportResource = v1alpha1.GroupVersion.WithResource("storagereports")

// sweeper deletes the report of a disabled addon, but only while its cluster is Available:
// the last report of a dead site is the one that people need most.
type sweeper struct {
	client    dynamic.Interface
	queue     workqueue.TypedRateLimitingInterface[string]
	reports   *kindwatch.Watch[types.UID]
	addons    *kindwatch.Watch[enabledAddon]
	available *kindwatch.Watch[struct{}]
	// away holds the clusters whose report was kept for them, each with the time of its return, or zero.
	away map[string]time.Time
}

// newSweeper shares its cache of addons with the manager, and so tells it of each change there.
func newSweeper(watches *kindwatch.Client, client dynamic.Interface, addonChanged func(cluster string)) *sweeper {
	s := &sweeper{
		client: client,
		queue: workqueue.NewTypedRateLimitingQueue(
			workqueue.NewTypedItemExponentialFailureRateLimiter[string](100*time.Millisecond, 30*time.Second)),
		away: map[string]time.Time{},
	}
	enqueue := func(key kindwatch.Key) {
		switch {
		case key.Namespace != "": // A report or an addon, in its cluster's namespace.
			s.queue.Add(key.Namespace)
		case key.Name != "": // A ManagedCluster.
			s.queue.Add(key.Name)
		}
	}
	reports := kindwatch.Kind{
		Group: reportResource.Group, Versions: []string{reportResource.Version}, Resource: reportResource.Resource,
		BuiltIn: true,
	}
	clusters := kindwatch.Kind{
		Group: clusterv1.GroupName, Versions: []string{"v1"}, Resource: "managedclusters", BuiltIn: true,
	}
	s.reports = kindwatch.New(watches, reports, decodeAddonReport, enqueue)
	s.addons = kindwatch.New(watches, addonKind("managedclusteraddons", Name), decodeAddon, func(key kindwatch.Key) {
		enqueue(key)
		addonChanged(key.Namespace)
	})
	s.available = kindwatch.New(watches, clusters, decodeAvailableCluster, enqueue)
	return s
}

// decodeAddonReport skips the report of an agent that runs by hand, which never had an addon.
func decodeAddonReport(object []byte) (types.UID, error) {
	report, err := kindwatch.JSON[struct {
		Metadata struct{ UID types.UID }
		Spec     struct{ Addon bool }
	}](object)
	if err == nil && !report.Spec.Addon {
		err = kindwatch.ErrSkip
	}
	return report.Metadata.UID, err
}

func decodeAvailableCluster(object []byte) (struct{}, error) {
	cluster, err := kindwatch.JSON[struct {
		Status struct{ Conditions []metav1.Condition }
	}](object)
	available := meta.IsStatusConditionTrue(cluster.Status.Conditions, clusterv1.ManagedClusterConditionAvailable)
	if err == nil && !available {
		err = kindwatch.ErrSkip
	}
	return struct{}{}, err
}

func (s *sweeper) watches() []watch { return []watch{s.reports, s.addons, s.available} }

func (s *sweeper) run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	for _, w := range s.watches() {
		running.Go(func() { w.Run(ctx) })
	}
	context.AfterFunc(ctx, s.queue.ShutDown)
	for {
		cluster, shutDown := s.queue.Get()
		if shutDown {
			return
		}
		s.process(ctx, cluster)
		s.queue.Done(cluster)
	}
}

func (s *sweeper) process(ctx context.Context, cluster string) {
	if !allCurrent(s.watches()...) {
		s.queue.AddAfter(cluster, time.Second)
		return
	}
	if err := s.sweep(ctx, cluster); err != nil && ctx.Err() == nil {
		slog.Warn("Cannot delete the report of a disabled addon; retrying", "cluster", cluster, "error", err)
		s.queue.AddRateLimited(cluster)
		return
	}
	s.queue.Forget(cluster)
}

func (s *sweeper) sweep(ctx context.Context, cluster string) error {
	uid, reported := s.reports.Get(cluster, Name)
	if _, enabled := s.addons.Get(cluster, Name); enabled || !reported {
		delete(s.away, cluster)
		return nil
	}
	if _, available := s.available.Get("", cluster); !available {
		s.away[cluster] = time.Time{}
		return nil
	}
	s.noteReturn(cluster)
	if left := s.graceLeft(cluster); left > 0 {
		s.queue.AddAfter(cluster, left)
		return nil
	}
	orphaned, err := s.isOrphaned(ctx, cluster)
	if err != nil || !orphaned {
		return err
	}
	err = s.client.Resource(reportResource).Namespace(cluster).
		Delete(ctx, Name, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &uid}})
	if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	if err == nil {
		slog.Info("Deleted the report of a disabled addon", "cluster", cluster)
	}
	return err
}

// noteReturn starts the grace of a cluster that is Available again.
func (s *sweeper) noteReturn(cluster string) {
	if returned, wasAway := s.away[cluster]; wasAway && returned.IsZero() {
		s.away[cluster] = time.Now()
	}
}

func (s *sweeper) graceLeft(cluster string) time.Duration {
	returned, wasAway := s.away[cluster]
	if !wasAway {
		return 0
	}
	return returnGrace - time.Since(returned)
}

// isOrphaned asks the server, because the caches keep no order between them: a Placement deletes an addon
// just after its cluster goes down, and the deletion may be seen first.
func (s *sweeper) isOrphaned(ctx context.Context, cluster string) (orphaned bool, err error) {
	_, err = s.client.Resource(schema.GroupVersion(addonv1beta1.GroupVersion).WithResource("managedclusteraddons")).
		Namespace(cluster).Get(ctx, Name, metav1.GetOptions{})
	if !apierrors.IsNotFound(err) {
		return false, err
	}
	object, err := s.client.Resource(schema.GroupVersion(clusterv1.GroupVersion).WithResource("managedclusters")).
		Get(ctx, cluster, metav1.GetOptions{})
	if err != nil {
		return false, err
	}
	encoded, err := object.MarshalJSON()
	if err != nil {
		return false, err
	}
	_, unavailable := decodeAvailableCluster(encoded)
	return unavailable == nil, nil
}
