package facts

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// PlacementControls are the protected applications.
var PlacementControls = &Kind{
	Name: "DRPlacementControl", Group: ramenGroup, Versions: []string{"v1alpha1"}, Resource: "drplacementcontrols",
	Namespaced: true,
	Gives:      api.FactKindApplication, Decode: erase(decodeApplication),
}

// placementControl is what is read of a DRPlacementControl.
type placementControl struct {
	Metadata struct {
		deletable
		Generation  int64           `json:"generation"`
		CreatedAt   instant         `json:"creationTimestamp"`
		Labels      map[string]text `json:"labels"`
		Annotations struct {
			ownAnnotations
			Home           text `json:"odftopology.open-cluster-management.io/home"`
			Test           text `json:"drplacementcontrol.ramendr.openshift.io/test-failover-dryrun"`
			LastAction     text `json:"drplacementcontrol.ramendr.openshift.io/last-action"`
			LastDeployedOn text `json:"drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster"`
			Namespace      text `json:"drplacementcontrol.ramendr.openshift.io/app-namespace"`
		} `json:"annotations"`
	} `json:"metadata"`
	Spec struct {
		DRPolicyRef  metadata `json:"drPolicyRef"`
		PlacementRef struct {
			metadata
			Kind text `json:"kind"`
		} `json:"placementRef"`
		PVCSelector          labelSelector `json:"pvcSelector"`
		PreferredCluster     text          `json:"preferredCluster"`
		FailoverCluster      text          `json:"failoverCluster"`
		Action               text          `json:"action"`
		DryRun               bool          `json:"dryRun"`
		ProtectedNamespaces  []text        `json:"protectedNamespaces"`
		KubeObjectProtection *struct {
			CaptureInterval  duration          `json:"captureInterval"`
			RecipeRef        metadata          `json:"recipeRef"`
			RecipeParameters map[string][]text `json:"recipeParameters"`
		} `json:"kubeObjectProtection"`
	} `json:"spec"`
	Status struct {
		Phase           text       `json:"phase"`
		Progression     text       `json:"progression"`
		ActionStartTime instant    `json:"actionStartTime"`
		ActionDuration  duration   `json:"actionDuration"`
		LastSyncTime    instant    `json:"lastGroupSyncTime"`
		LastCaptureTime instant    `json:"lastKubeObjectProtectionTime"`
		Conditions      conditions `json:"conditions"`
		// Group is copied from the VolumeReplicationGroup that is primary, or is to become so.
		Group struct {
			Conditions conditions `json:"conditions"`
			Meta       struct {
				Name text   `json:"name"`
				PVCs []text `json:"protectedpvcs"`
			} `json:"resourceMeta"`
		} `json:"resourceConditions"`
	} `json:"status"`
}

var refusals = regexp.MustCompile(inventory.RefusalPattern)

// decodeApplication leaves what depends on the time to inventory.Application.At.
func decodeApplication(object []byte) (inventory.Fact, error) {
	raw, err := decode[placementControl](object)
	if err != nil {
		return nil, err
	}
	spec, status := raw.Spec, raw.Status
	peerReady := status.Conditions.find("PeerReady")
	app := &inventory.Application{
		Namespace: string(raw.Metadata.Namespace), Name: string(raw.Metadata.Name),
		Policy:           string(spec.DRPolicyRef.Name),
		PreferredCluster: string(spec.PreferredCluster), FailoverCluster: string(spec.FailoverCluster),
		LastDeployedOn: string(raw.Metadata.Annotations.LastDeployedOn), DryRun: spec.DryRun,
		DeletedAt: raw.Metadata.DeletedAt.stored(), Workload: raw.workload(),
		Action: string(spec.Action), Phase: string(status.Phase), Progression: string(status.Progression),
		ActionStartTime: status.ActionStartTime.stored(), LastSyncTime: status.LastSyncTime.stored(),
		PeerReadiness: peerReady.storedFor(raw.Metadata.Generation),
		Available:     status.Conditions.find("Available").stored(),
		Protected:     status.Conditions.find("Protected").storedFor(raw.Metadata.Generation),
	}
	app.UID, app.Volumes = string(raw.Metadata.UID), texts(status.Group.Meta.PVCs)
	slices.Sort(app.Volumes)
	if message := status.Conditions.find("Available").Message; app.Action != "" && refusals.MatchString(message) {
		app.Refusal = Clean(message)
	}
	app.DataReady = status.Group.Conditions.find("DataReady").stored()
	if claims := status.Group.Conditions.find("ClusterDataReady"); claims.Status == "False" {
		app.DataReady = claims.stored()
	}
	app.HasGroup, app.ReplicationGroup = status.Group.Meta.Name != "",
		string(raw.Metadata.Labels["ramendr.openshift.io/global-vgr"])
	annotations := raw.Metadata.Annotations
	app.Labels, app.Annotations, app.CreatedAt = storedLabels(raw.Metadata.Labels), annotations.stored(),
		raw.Metadata.CreatedAt.stored()
	app.Home, app.HasTestCopy, app.LastAction = string(annotations.Home), annotations.Test == "true",
		string(annotations.LastAction)
	app.Capture = &inventory.Capture{}
	if spec.KubeObjectProtection != nil {
		last := status.LastCaptureTime.stored()
		app.Capture = &inventory.Capture{
			IsEnabled: true, HasCaptured: last != nil, LastTime: last,
			IntervalSeconds: int(cmp.Or(spec.KubeObjectProtection.CaptureInterval.Duration, defaultCaptureInterval).
				Seconds()),
		}
		app.ObjectsReady = status.Group.Conditions.find("KubeObjectsReady").stored()
	}
	// The status has a generation of its own, which lags after a test failover has been promoted.
	seen := status.Conditions.find("Available").ObservedGeneration
	app.IsOutdated = seen > 0 && seen < raw.Metadata.Generation
	app.HasSynced = app.LastSyncTime != nil
	if status.ActionDuration.Duration > 0 && app.ActionStartTime != nil {
		app.ActionEndTime = Timestamp(app.ActionStartTime.Add(status.ActionDuration.Duration))
	}
	if app.Action != "" && app.PeerReadiness != nil {
		// It says when the old home was cleaned up, and replication could start again.
		app.PeerReadiness.Since = peerReady.LastTransitionTime.stored()
	}
	if status.Group.Conditions.isCapturing() {
		markCapturing(app)
	}
	return app, nil
}

const defaultCaptureInterval = 5 * time.Minute

// vmParameters are those by which Ramen's recipe for virtual machines selects them.
var vmParameters = []string{"PROTECTED_VMS", "K8S_RESOURCE_SELECTOR", "PVC_RESOURCE_SELECTOR"}

func (c *placementControl) workload() *inventory.Workload {
	namespaces := slices.Compact(slices.Sorted(slices.Values(texts(c.Spec.ProtectedNamespaces))))
	workload := &inventory.Workload{
		Namespaces: namespaces, Discovered: len(namespaces) > 0,
		Placement: string(c.Spec.PlacementRef.Name), PVCSelector: c.Spec.PVCSelector.String(),
		PlacementKind: string(c.Spec.PlacementRef.Kind), PlacementNamespace: string(c.Spec.PlacementRef.Namespace),
	}
	if !workload.Discovered {
		workload.Namespaces = []string{string(cmp.Or(c.Metadata.Annotations.Namespace, c.Metadata.Namespace))}
	}
	recipe := c.Spec.KubeObjectProtection
	if recipe == nil || recipe.RecipeRef.Name != "vm-recipe" {
		return workload
	}
	workload.VMRecipe = true
	for _, parameter := range vmParameters {
		for _, value := range texts(recipe.RecipeParameters[parameter]) {
			workload.VMSelectors = append(workload.VMSelectors, parameter+"="+value)
		}
	}
	return workload
}
