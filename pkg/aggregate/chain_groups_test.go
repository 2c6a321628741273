package aggregate_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// groupOn sets a field of the application's group on a cluster.
func (c *chain) groupOn(cluster, path string, value any) {
	c.app.ViewOn(cluster, func(view Thing) { view.Set("status.result."+path, value) })
}

// viewFails keeps the old result, as ACM does.
func (c *chain) viewFails(message string) {
	c.app.ViewOn("b", func(view Thing) { view.Reports("Processing", "False", "GetResourceFailed", message, Morning) })
}

func (c *chain) volumeFails() {
	broken := Volume("till").Set("conditions", []Thing{Thing(Condition("DataReady", "False", Morning)).
		Set("message", upstreamWords)})
	c.groupOn("a", "status.protectedPVCs", []Thing{Volume("data"), broken})
}

func (c *chain) leavesOut(pvc string) {
	c.a.Report.Protection.Namespaces = []v1alpha1.NamespaceVolumes{
		{Name: "apps", Unprotected: 1, Examples: []string{pvc}},
	}
}

func (c *chain) selectsNothing() {
	c.app.Set("status.resourceConditions.resourceMeta.name", "shop").Set("spec.pvcSelector.matchLabels",
		Object{"app": "shpo"})
}

// Those of the target's group are for clients, whose shape came with such groups in 4.18.
var groupFaults = []fault{
	{
		"the Placement is missing", anyStorage,
		func(c *chain) { c.app.Set("spec.placementRef", Object{"kind": "Placement", "name": "gone"}) },
		"Unprotected false PlacementMissing", "error PlacementMissing a,b", "Do not fail over",
	},
	{
		"the Placement is being deleted", anyStorage, func(c *chain) { c.more = Parts{c.app.Placement().Deleting()} },
		"Unprotected false PlacementMissing", "error PlacementMissing a,b", "being deleted",
	},
	{
		"the target has no group", onlyClients, func(c *chain) { c.viewFails(`"shop" not found`) },
		"Unprotected false TargetGroupNotReady@b", "error TargetGroupNotReady a,b", "no VolumeReplicationGroup on b",
	},
	{
		"the view of the target fails", onlyClients, func(c *chain) { c.viewFails(upstreamWords) },
		"Unprotected false TargetGroupNotReady@b", "error TargetGroupNotReady a,b", upstreamWords,
	},
	{
		"the target's group is of an earlier generation", onlyClients,
		func(c *chain) { c.groupOn("b", "metadata.generation", 2) },
		"Unprotected false TargetGroupNotReady@b", "error TargetGroupNotReady a,b", "not Secondary at its generation",
	},
	{
		"the target's group is in a new state", onlyClients, func(c *chain) { c.groupOn("b", "status.state", "Novel") },
		"Unknown null ?EvidenceMissing", "warning EvidenceMissing a,b", "Novel",
	},
	{
		"there are no views", onlyClients, func(c *chain) { c.app = c.app.Alone() },
		"Unknown null ?EvidenceMissing", "warning EvidenceMissing a,b", "no view",
	},
	{
		"the target's group is being deleted", onlyClients, func(c *chain) {
			c.groupOn("b", "metadata.deletionTimestamp", Noon)
		},
		"Unprotected false TargetGroupNotReady@b", "error TargetGroupNotReady a,b", "being deleted",
	},
	{
		"the home's group has no status", anyStorage, func(c *chain) { c.groupOn("a", "status", nil) },
		"Unknown true ?EvidenceMissing", "warning EvidenceMissing a,b", "in state Primary",
	},
	{
		"Ramen on the hub no longer notes the captures", anyStorage,
		func(c *chain) {
			captured(c.app, time.Hour)
			c.groupOn("a", "status.kubeObjectProtection.captureToRecoverFrom.endTime", Noon)
		},
		"Unprotected false HubOperatorStopped", "error HubOperatorStopped a,b", "Ramen on the hub",
	},
	{
		"both groups are primary", onlyClients, func(c *chain) { c.groupOn("b", "spec.replicationState", "primary") },
		"AtRisk true ?TwoPrimaries@b", "warning TwoPrimaries a,b", "is primary",
	},
	{
		"the target lacks a volume's class", onlyClients,
		func(c *chain) {
			c.groupOn("a", "status.protectedPVCs", []Thing{Volume("till").Set("storageClassName", "gold")})
		},
		"Unprotected false ClassMissingOnTarget@b", "error ClassMissingOnTarget a,b", `"gold" of PVC apps/till`,
	},
	{
		"a volume has an error", mirrored,
		(*chain).volumeFails,
		"AtRisk true ?VolumeUnhealthy@a", "warning VolumeUnhealthy a,b", "PVC apps/till is not replicated: " +
			upstreamWords,
	},
	{
		"VolSync fails on the target", mirrored,
		func(c *chain) {
			c.groupOn("a", "status.protectedPVCs", []Thing{Volume("till")})
			c.b.Report.Protection.VolSyncErrors = []v1alpha1.VolSyncError{
				{Namespace: "apps", Name: "till", Message: upstreamWords},
			}
		},
		"AtRisk true ?VolumeUnhealthy@a", "warning VolumeUnhealthy a,b", "PVC apps/till is not replicated: " +
			upstreamWords,
	},
	{
		"one volume lags", mirrored,
		func(c *chain) {
			late := Noon.Add(-11 * time.Minute)
			c.app.SyncedAt(late)
			c.groupOn("a", "status.protectedPVCs", []Thing{Volume("data").Set("lastSyncTime", Noon), Volume("till").
				Set("lastSyncTime", late)})
		},
		"AtRisk true ?SyncBehind@a", "warning SyncBehind a,b", "The PVCs that lag: apps/till.",
	},
	{
		"the target's storage is left in maintenance mode", mirrored,
		func(c *chain) {
			c.app.SyncedAt(Morning)
			c.bDR.Set("status.maintenanceModes", []Object{{"targetID": "ceph"}})
		},
		"Unprotected true ?SyncBehind@a", "error SyncBehind a,b", "The storage of b is in maintenance mode",
	},
	{
		"Ramen on the hub has stopped", regional,
		func(c *chain) {
			c.app.SyncedAt(Morning)
			c.groupOn("a", "status.lastGroupSyncTime", Noon)
		},
		"Unprotected false HubOperatorStopped", "error HubOperatorStopped a,b", "Ramen on the hub",
	},
	{
		"a PVC is left out", onODF, func(c *chain) { c.leavesOut("logs") },
		"AtRisk true ?VolumeLeftOut@a", "warning VolumeLeftOut a,b", "apps/logs",
	},
	{
		"the selector matches none of the PVCs", onODF,
		func(c *chain) {
			c.selectsNothing()
			c.leavesOut("logs")
		},
		"Unprotected true ?NoVolumes@a", "error NoVolumes a,b", "app=shpo",
	},
	{
		"it has no volume, and no agent says why", []string{otherStorage}, (*chain).selectsNothing,
		"Unknown true ?NoVolumes@a", "warning NoVolumes a,b", "app=shpo",
	},
	{
		"its objects were never captured", anyStorage, func(c *chain) {
			c.app.Set("spec.kubeObjectProtection", Object{})
		},
		"Unprotected false NeverCaptured@a", "error NeverCaptured a,b", "never been captured",
	},
	{
		"its capture is late", anyStorage, func(c *chain) { captured(c.app, 11*time.Minute) },
		"AtRisk true ?CaptureBehind@a", "warning CaptureBehind a,b", "11:49:00",
	},
	{
		"its capture is of an earlier generation", anyStorage,
		func(c *chain) {
			captured(c.app, time.Minute)
			c.groupOn("a", "metadata.generation", 2)
			c.groupOn("a", "status.kubeObjectProtection.captureToRecoverFrom.startGeneration", 1)
		},
		"AtRisk true ?CaptureBehind@a", "warning CaptureBehind a,b", "since its group last changed",
	},
	{
		"it is discovered, and captures nothing", anyStorage,
		func(c *chain) { discovered(c.app, "apps").Set("spec.kubeObjectProtection", nil) },
		"AtRisk true ?ObjectsNotCaptured", "warning ObjectsNotCaptured a,b", "only its volumes",
	},
	{
		"Ramen's operator on the target is down", onODF,
		func(c *chain) { c.b.Report.Protection.Ramen = v1alpha1.ServiceUnavailable },
		"Unprotected false TargetServiceDown@b", "error TargetServiceDown b", "Ramen's operator on b",
	},
	{
		"the target has no Velero", onODF,
		func(c *chain) {
			captured(c.app, time.Minute)
			c.b.Report.Protection.Velero = v1alpha1.ServiceMissing
		},
		"Unprotected false TargetServiceDown@b", "error TargetServiceDown b", "Velero on b",
	},
	{
		"the target's Velero cannot restore a VM", onODF,
		func(c *chain) {
			discovered(c.app, "vms").Set("spec.kubeObjectProtection.recipeRef.name", "vm-recipe")
			c.b.Report.Protection.KubeVirtPlugin = false
		},
		"Unprotected false TargetServiceDown@b", "error TargetServiceDown b", "KubeVirt plugin",
	},
	{
		"the target's S3 store is down", onODF,
		func(c *chain) { c.bHost.Report.Protection.ObjectStore = v1alpha1.ServiceUnavailable },
		"Unprotected false TargetServiceDown@b", "error TargetServiceDown b", "S3 store for b",
	},
	{
		"the target serves no views", anyStorage, func(c *chain) {
			c.more = Parts{Addon("b", "work-manager", "False", Morning)}
		},
		"Unprotected false TargetServiceDown@b", "error TargetServiceDown b", "work-manager",
	},
	{
		"the target's StorageCluster is being deleted", onODF, func(c *chain) { reported(c.bHost).Phase = "Deleting" },
		"AtRisk true ?StorageUnhealthy@b", "warning StorageUnhealthy b", "phase Deleting",
	},
	{
		"the target's Ceph has failed under a name that odf-info lacks", []string{internalStorage},
		func(c *chain) { reported(c.b.With(cephHealth("HEALTH_ERR"))).Name = "other" },
		"Unprotected false TargetStorageDown@b",
		"error StorageUnhealthy b; warning InfoOutOfDate b; warning InfoOutOfDate b", "HEALTH_ERR",
	},
	{
		"the target's DRCluster was valid before its last edit", anyStorage, func(c *chain) {
			c.bDR.Set("metadata.generation", 2)
		},
		"Unknown true ?EvidenceMissing", "warning EvidenceMissing a,b", "earlier spec",
	},
	{
		"the MirrorPeer is of the other mode", mirrored, func(c *chain) { c.peering.Set("spec.type", "sync") },
		"AtRisk true ?PairModeMismatch", "error PairModeMismatch a,b", "type sync",
	},
	{
		"the policy has lost its interval and its classes", mirrored,
		func(c *chain) { c.policy.Set("spec.schedulingInterval", "0m").Set("status.async", nil) },
		"Unprotected false FenceFirst@a PairModeMismatch",
		"error PairModeMismatch a,b; warning PolicyWithoutPeerClasses a,b", "FSIDs differ",
	},
}

func TestWhatIsNoFaultOfAGroup(t *testing.T) {
	for name, edit := range map[string]func(*chain){
		"it has no volume, and its namespace no PVC": (*chain).selectsNothing,
		"a PVC is left out on purpose": func(c *chain) {
			c.leavesOut("cache")
			c.app.States("accept", "NoVolumes, VolumeLeftOut=2026-03-02")
		},
		"Velero is missing, and nothing is captured": func(c *chain) {
			c.b.Report.Protection.Velero = v1alpha1.ServiceMissing
		},
		"the agents are older, and report none of it": func(c *chain) {
			c.a.Report.Protection, c.b.Report.Protection = nil, nil
		},
		"a routine capture is under way": func(c *chain) {
			fails(captured(c.app, 5*time.Minute), "Protected", "Progressing")
			c.groupOn("a", "status.conditions", []Thing{Thing(Condition("ClusterDataProtected", "False", Noon)).
				Set("reason", "Uploading")})
		},
		"4.17 keeps no group on the target": func(c *chain) {
			*c = *healthy(shape{internalStorage, "4.17.5"})
			c.viewFails(`"shop" not found`)
		},
	} {
		c := healthy(shape{internalStorage, Version})
		edit(c)
		require.Equal(t, api.ProtectionProtected, c.shop(t).Protection, name)
		require.NotRegexp(t, "error|warning", strings.Join(findings(c.view()), "; "), name)
	}
}

func TestAnAcceptanceEnds(t *testing.T) {
	c := healthy(shape{internalStorage, Version})
	c.leavesOut("cache")
	c.app.States("accept", "VolumeLeftOut=2026-03-01")
	require.Equal(t, "AtRisk true ?VolumeLeftOut@a", verdictOf(c.shop(t)))
}

func TestADeadSubmarinerAddonProvesNoConnection(t *testing.T) {
	c := healthy(shape{internalStorage, Version})
	fails(c.bNet, "Available", "LeaseUpdateStopped")
	require.Equal(t, []api.Link{api.LinkNetwork}, c.shop(t).Unchecked)
}

func TestAReplicationGroupMovesWholeOrNotAtAll(t *testing.T) {
	c := healthy(shape{internalStorage, "4.22.0"})
	label := Object{"ramendr.openshift.io/global-vgr": "one"}
	pay := Application("pay", "a", "b").SyncedAt(Noon).Set("metadata.labels", label)
	c.app.Set("metadata.labels", label)
	c.more = Parts{pay}
	skipped := func() []string {
		runbook, err := c.view().Runbook(aggregate.RunbookRequest{Site: named("a")})
		require.NoError(t, err)
		return each(runbook.Skipped, func(s api.SkippedApplication) string { return s.Name + " " + summary(s.Reasons) })
	}
	require.Empty(t, skipped())
	fails(pay, "PeerReady", "Error")
	require.Equal(t, "Unprotected false ReplicationGroupSplit", verdictOf(c.shop(t)))
	require.ElementsMatch(t, []string{"pay PeerNotReady@b", "shop ReplicationGroupSplit"}, skipped())
}

func TestOneApplicationListsItsVolumesAndMachines(t *testing.T) {
	c := healthy(shape{internalStorage, Version})
	discovered(c.app, "apps").Set("spec.kubeObjectProtection", Object{
		"recipeRef": Object{"name": "vm-recipe"}, "recipeParameters": Object{"PROTECTED_VMS": []string{"db", "web"}},
	})
	c.volumeFails()
	app := c.shop(t)
	require.Equal(t, []string{"db", "web"}, app.VirtualMachines)
	require.Equal(t, []string{"data", "till"}, each(app.Volumes, func(v api.Volume) string { return v.Name }))
	require.Nil(t, app.Volumes[0].Problem)
	require.Contains(t, *app.Volumes[1].Problem, upstreamWords)

	tenant := aggregate.NewView(Fleet(c), aggregate.Access{HideApplications: true}).At(&Noon, inventory.SyncTimes{})
	require.NotRegexp(t, "till|shop", everything(t, tenant))
}

func TestCoverage(t *testing.T) {
	c := healthy(shape{internalStorage, Version})
	c.a.Report.Protection.Namespaces = []v1alpha1.NamespaceVolumes{
		{Name: "apps", Protected: 2}, {Name: "wiki", Unprotected: 4, Examples: []string{"pages"}},
	}
	c.b.Report.Protection = nil
	require.Equal(t, []api.Coverage{
		{
			Cluster: "a", Namespace: new("apps"), Protected: new(2), Unprotected: new(0),
			Applications: []string{"apps/shop"}, Examples: []string{},
		},
		{
			Cluster: "a", Namespace: new("wiki"), Protected: new(0), Unprotected: new(4), Applications: []string{},
			Examples: []string{"pages"},
		},
		{Cluster: "b", Applications: []string{}, Examples: []string{}},
	}, c.view().Coverage(nil))
	require.Equal(t, &api.CoverageCounts{Protected: 2, Unprotected: 4, UnknownClusters: 1}, c.view().Summary().Coverage)
}

func TestATenantIsToldThatItsHiddenTargetIsDown(t *testing.T) {
	c := healthy(shape{internalStorage, Version})
	c.b.With(Down)
	view := aggregate.NewView(Fleet(c), aggregate.Access{Sees: func(name string) bool { return name == "a" }})
	require.Equal(t, []string{"error StaleCluster a"}, findings(view))
}
