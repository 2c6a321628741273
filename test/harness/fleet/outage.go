package fleet

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	clusterclient "open-cluster-management.io/api/client/cluster/clientset/versioned"
	clusterv1 "open-cluster-management.io/api/cluster/v1"

	"github.com/odf-topology/odf-topology/test/harness/standin"
)

// PlayOutages takes a cluster down while its ManagedCluster has the label power=off, and plays Ramen. Each step of an
// action lasts for delay.
func (f *Fleet) PlayOutages(ctx context.Context, spokes map[string]*Spoke, delay time.Duration) {
	f.onClose(standin.StartRamen(f.Hub, delay, filepath.Join(f.Dir, "ramen.log")).Stop)
	clusters := clusterclient.NewForConfigOrDie(f.Hub.Config).ClusterV1().ManagedClusters()
	f.everySecond(ctx, func(ctx context.Context) error {
		list, err := clusters.List(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, cluster := range list.Items {
			if isOff := cluster.Labels["power"] == "off"; isOff != f.isOff(cluster.Name) {
				if err := f.setPower(ctx, cluster.Name, spokes[cluster.Name], isOff); err != nil {
					return fmt.Errorf("switch %s: %w", cluster.Name, err)
				}
				f.off.Store(cluster.Name, isOff)
			}
		}
		return nil
	})
}

func (f *Fleet) isOff(cluster string) bool {
	isOff, _ := f.off.Load(cluster)
	return isOff == true
}

// setPower takes a nil spoke for a cluster that is only an object on the hub.
func (f *Fleet) setPower(ctx context.Context, name string, spoke *Spoke, isOff bool) error {
	switch {
	case spoke == nil:
		return f.markAvailable(ctx, name, !isOff)
	case isOff:
		return spoke.Disconnect(ctx)
	}
	return spoke.Connect(ctx)
}

func (f *Fleet) markAvailable(ctx context.Context, name string, isAvailable bool) error {
	condition := metav1.Condition{
		Type: clusterv1.ManagedClusterConditionAvailable, Status: metav1.ConditionUnknown,
		Reason: "ManagedClusterLeaseUpdateStopped",
	}
	if isAvailable {
		condition.Status, condition.Reason = metav1.ConditionTrue, "ManagedClusterAvailable"
	}
	clusters := clusterclient.NewForConfigOrDie(f.Hub.Config).ClusterV1().ManagedClusters()
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		cluster, err := clusters.Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		meta.SetStatusCondition(&cluster.Status.Conditions, condition)
		_, err = clusters.UpdateStatus(ctx, cluster, metav1.UpdateOptions{})
		return err
	})
}

// everySecond calls a function until the fleet is closed.
func (f *Fleet) everySecond(ctx context.Context, do func(context.Context) error) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() {
		wait.UntilWithContext(ctx, func(ctx context.Context) {
			if err := do(ctx); err != nil && ctx.Err() == nil {
				slog.Warn("A step of the fleet has failed, and will be tried again", "error", err)
			}
		}, time.Second)
	})
	f.onClose(func() {
		cancel()
		running.Wait()
	})
}
