package fleet

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// application is a DRPlacementControl in a namespace of its own name.
type application struct {
	name, home, policy string
	// stalledFor is how long before the start it last synced. If it is zero, the application keeps syncing.
	stalledFor time.Duration
}

var sampleApplications = []application{
	{name: "billing", home: "east", policy: "east-west"},
	{name: "reports", home: "west", policy: "east-west", stalledFor: 9 * time.Hour},
	{name: "orders", home: "east-apps", policy: "east-apps-west-apps"},
	{name: "catalog", home: "east-apps", policy: "east-apps-west-apps"},
	{name: "ledger", home: "metro-a", policy: "metro-a-metro-b"},
	// Ramen calls it protected, but could not fence its cluster.
	{name: "payroll", home: "metro-b", policy: "metro-a-metro-b"},
}

// peer is the other cluster of its policy, whose name joins the two.
func (a application) peer() string {
	if peer, isFirst := strings.CutPrefix(a.policy, a.home+"-"); isFirst {
		return peer
	}
	return strings.TrimSuffix(a.policy, "-"+a.home)
}

// manifests has Ramen's views and the Placement too.
func (a application) manifests() string {
	home := strings.Replace(odftest.GroupView(a.name, a.name, a.home, true), "observedGeneration: 1",
		"observedGeneration: 1, protectedPVCs: [{name: data, storageClassName: ocs-storagecluster-ceph-rbd}]", 1)
	return odftest.Join(odftest.Placement(a.name, a.name), home, odftest.GroupView(a.name, a.name, a.peer(), false),
		a.manifest())
}

// addWorkloads gives a spoke the PVCs of its applications, and what protects them.
func addWorkloads(ctx context.Context, spoke *Spoke) error {
	manifests := []string{odftest.RamenOperator(true), odftest.Velero(true)}
	for _, app := range sampleApplications {
		if app.home == spoke.Name {
			manifests = append(manifests, odftest.PVC(app.name, "data"), odftest.Group(app.name, app.name, "data"))
		}
	}
	if spoke.Name == "east-apps" {
		manifests = append(manifests, odftest.PVC("wiki", "pages"))
	}
	return spoke.Apply(ctx, odftest.Join(manifests...))
}

func (a application) manifest() string {
	return fmt.Sprintf(`apiVersion: ramendr.openshift.io/v1alpha1
kind: DRPlacementControl
metadata:
  namespace: %[1]s
  name: %[1]s
  annotations: {drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster: %[2]s}
spec:
  drPolicyRef: {name: %[3]s}
  placementRef: {kind: Placement, name: %[1]s}
  pvcSelector: {}
  preferredCluster: %[2]s
status: {phase: Deployed, progression: Completed, conditions: [%[4]s, %[5]s, %[6]s]}`,
		a.name, a.home, a.policy, condition("Available", "Deployed"), condition("PeerReady", "Success"),
		condition("Protected", "Protected"))
}

// addApplications creates the applications, and plays Ramen for them until the fleet is closed.
func (f *Fleet) addApplications(ctx context.Context) error {
	for _, app := range sampleApplications {
		if err := f.Hub.Apply(ctx, app.manifests()); err != nil {
			return err
		}
		interval := intervals[app.policy]
		if interval == 0 {
			continue // Metro-DR has no syncs.
		}
		synced := time.Now().Add(-app.stalledFor).Truncate(interval)
		if err := f.recordSync(ctx, app, synced); err != nil {
			return err
		}
		if app.stalledFor == 0 {
			f.keepSyncing(ctx, app, synced)
		}
	}
	return nil
}

// keepSyncing records a sync at each multiple of the policy's interval, as Ceph schedules its snapshots. Nothing syncs
// while a cluster that it needs is off.
func (f *Fleet) keepSyncing(ctx context.Context, app application, synced time.Time) {
	needed := []string{"east", "west"}
	if app.policy != "east-west" {
		needed = append(needed, "east-apps", "west-apps")
	}
	f.everySecond(ctx, func(ctx context.Context) error {
		due := time.Now().Truncate(intervals[app.policy])
		if !due.After(synced) || slices.ContainsFunc(needed, f.isOff) {
			return nil
		}
		err := f.recordSync(ctx, app, due)
		if err == nil {
			synced = due
		}
		return err
	})
}

// recordSync patches only the times, so that what a person edits during the demo stays.
func (f *Fleet) recordSync(ctx context.Context, app application, at time.Time) error {
	patch := fmt.Appendf(nil, `{"status": {"lastGroupSyncTime": %q, "lastUpdateTime": %[1]q}}`,
		at.UTC().Format(time.RFC3339))
	_, err := f.Hub.Dynamic.Resource(apiserver.Resource("drplacementcontrols")).Namespace(app.name).
		Patch(ctx, app.name, types.MergePatchType, patch, metav1.PatchOptions{}, "status")
	if err != nil {
		return fmt.Errorf("record a sync of %s: %w", app.name, err)
	}
	return nil
}
