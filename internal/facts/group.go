package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// groupViews are Ramen's views of VolumeReplicationGroups. One from before 4.19 has no label to select it by.
var groupViews = &Kind{
	Name: "ManagedClusterView", Subject: inventory.KindGroup, Group: views.Group, Versions: views.Versions,
	Resource: views.Resource, Namespaced: true, NameSuffix: "-vrg-mcv",
	Gives: api.FactKindApplication, Decode: erase(decodeGroupView),
}

// SpokeGroups is a group as it lies on its own cluster, which only files can hold. Nothing in it names that cluster.
var SpokeGroups = &Kind{
	Name: inventory.KindGroup, Group: ramenGroup, Versions: []string{"v1alpha1"}, Resource: "volumereplicationgroups",
	Namespaced: true, Decode: erase(decode[rawGroup]),
}

// groupView is what the rules use of one.
type groupView struct {
	application Owner
	group       inventory.Group
	isCapturing bool
}

// ApplicationOf gives the owner of a decoded view of a group. Its name would be ambiguous.
func ApplicationOf(decoded any) (owner Owner, isGroupView bool) {
	view, ok := decoded.(*groupView)
	if !ok {
		return owner, false
	}
	return view.application, true
}

type peerClasses struct {
	PeerClasses []struct{} `json:"peerClasses"`
}

type rawGroup struct {
	Metadata struct {
		deletable
		Generation int64 `json:"generation"`
	} `json:"metadata"`
	Spec struct {
		Role  text        `json:"replicationState"`
		Async peerClasses `json:"async"`
	} `json:"spec"`
	Status struct {
		State        text       `json:"state"`
		Generation   int64      `json:"observedGeneration"`
		Conditions   conditions `json:"conditions"`
		LastSyncTime instant    `json:"lastGroupSyncTime"`
		Objects      struct {
			Capture *struct {
				Generation int64   `json:"startGeneration"`
				EndTime    instant `json:"endTime"`
			} `json:"captureToRecoverFrom"`
		} `json:"kubeObjectProtection"`
		PVCs []struct {
			metadata
			StorageClass text       `json:"storageClassName"`
			LastSyncTime instant    `json:"lastSyncTime"`
			Conditions   conditions `json:"conditions"`
		} `json:"protectedPVCs"`
	} `json:"status"`
}

func decodeGroupView(object []byte) (*groupView, error) {
	raw, err := decode[struct {
		Metadata struct {
			metadata
			Annotations struct {
				Name      text `json:"drplacementcontrol.ramendr.openshift.io/drpc-name"`
				Namespace text `json:"drplacementcontrol.ramendr.openshift.io/drpc-namespace"`
			} `json:"annotations"`
		} `json:"metadata"`
		Spec struct {
			Scope struct {
				Kind string `json:"kind"`
			} `json:"scope"`
		} `json:"spec"`
		Status struct {
			Conditions conditions `json:"conditions"`
			Result     *rawGroup  `json:"result"`
		} `json:"status"`
	}](object)
	owner := raw.Metadata.Annotations
	if raw.Spec.Scope.Kind != inventory.KindGroup || owner.Name == "" {
		return nil, ErrIrrelevant
	} else if err != nil {
		return nil, err
	}
	view := &groupView{}
	// A view that fails keeps its old result.
	switch processing := raw.Status.Conditions.find("Processing"); {
	case processing.Status == "False" && strings.HasSuffix(processing.Message, "not found"):
		view.group.View = inventory.ViewNotFound
	case processing.Status == "False":
		view.group.View, view.group.Fault = inventory.ViewFailed, processing.stored()
	case processing.Status == "True" && raw.Status.Result != nil:
		view = raw.Status.Result.view()
	}
	view.group.Cluster = string(raw.Metadata.Namespace)
	view.application = Owner{api.FactKindApplication, string(owner.Namespace), string(owner.Name)}
	return view, nil
}

func (g *rawGroup) view() *groupView {
	if g.Metadata.DeletedAt.stored() != nil {
		return &groupView{group: inventory.Group{View: inventory.ViewDeleting}}
	}
	group := inventory.Group{
		View: inventory.ViewCurrent, Role: string(g.Spec.Role), State: string(g.Status.State),
		IsOutdated: g.Status.Generation != g.Metadata.Generation, Fault: g.Status.Conditions.firstFault("DataReady",
			"NoClusterDataConflict"),
	}
	if !group.IsPrimary() {
		return &groupView{group: group}
	}
	group.LastSyncTime, group.UsesPeerClasses = g.Status.LastSyncTime.stored(), len(g.Spec.Async.PeerClasses) > 0
	if capture := g.Status.Objects.Capture; capture != nil {
		group.LastCaptureTime = capture.EndTime.stored()
		group.CaptureIsOutdated = capture.Generation > 0 && capture.Generation < g.Metadata.Generation
	}
	for _, pvc := range firstItems(g.Status.PVCs) {
		group.Volumes = append(group.Volumes, inventory.Volume{
			Namespace: string(cmp.Or(pvc.Namespace, g.Metadata.Namespace)), Name: string(pvc.Name),
			StorageClass: string(pvc.StorageClass), LastSyncTime: pvc.LastSyncTime.stored(),
			// DataProtected is False on a healthy primary.
			Fault: pvc.Conditions.firstFault("DataReady", "ClusterDataProtected", "ReplicationSourceSetup"),
		})
	}
	slices.SortFunc(group.Volumes, func(a, b inventory.Volume) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return &groupView{group: group, isCapturing: g.Status.Conditions.isCapturing()}
}

// firstFault is nil if each of these conditions is True or absent.
func (list conditions) firstFault(types ...string) *inventory.Condition {
	for _, conditionType := range types {
		if condition := list.find(conditionType); condition.Type != "" && condition.Status != "True" {
			return condition.stored()
		}
	}
	return nil
}

// isCapturing is true of a group's conditions while nothing is amiss but that a capture has not ended.
func (list conditions) isCapturing() bool {
	saved := list.find("ClusterDataProtected")
	// Ramen makes Velero's storage location anew for each capture, and calls the wait for it an error.
	isUnderWay := saved.Reason == "KubeObjectsCaptureNotStarted" || saved.Reason == "Uploading" ||
		saved.Reason == "KubeObjectsWorkflowError" && strings.HasSuffix(saved.Message, "not yet available")
	return saved.Status == "False" && isUnderWay && list.firstFault("DataReady", "ClusterDataReady") == nil
}

// resolveApplication joins a DRPlacementControl to its Placement and its groups.
func (r Resolver) resolveApplication(owner Owner) []inventory.Fact {
	own := get[inventory.Application](r.Objects, PlacementControls, owner.Namespace, owner.Name)
	if own == nil {
		return nil
	}
	app := *own
	app.Placement = r.placementState(own)
	if r.Unlisted[groupViews.ID()] != nil {
		return []inventory.Fact{&app}
	}
	for _, object := range r.Objects.GroupsOf(owner) {
		view := object.(*groupView)
		app.Groups = append(app.Groups, view.group)
		if app.Action != "" && !isCapturedSinceAction(&app) {
			// That capture is the other cluster's, whose generations do not compare.
			app.Groups[len(app.Groups)-1].CaptureIsOutdated = false
		}
		if view.isCapturing && view.group.Cluster == app.RunsOn() {
			markCapturing(&app)
		}
	}
	slices.SortFunc(app.Groups, func(a, b inventory.Group) int { return cmp.Compare(a.Cluster, b.Cluster) })
	return []inventory.Fact{&app}
}

func isCapturedSinceAction(app *inventory.Application) bool {
	return app.Capture.LastTime != nil && app.ActionEndTime != nil && app.Capture.LastTime.After(*app.ActionEndTime)
}

func markCapturing(app *inventory.Application) {
	if app.CapturesObjects() && app.Protected.FailsWith(inventory.ReasonProgressing) &&
		app.Is(api.WorkloadStateRunning) {
		app.Protected = new(*app.Protected)
		app.Protected.Reason = inventory.ReasonCapturing
	}
}

// AddSpokeGroup puts a cluster's own group in the place of Ramen's view of it, unless that shows a fault. Call it after
// the hub's objects have been added. It reports whether the group is an application's.
func (s *Set) AddSpokeGroup(cluster string, decoded any) bool {
	raw := decoded.(*rawGroup)
	namespace, name := string(raw.Metadata.Namespace), string(raw.Metadata.Name)
	for _, owner := range s.applicationsNamed[name] {
		app := get[inventory.Application](s, PlacementControls, owner.Namespace, owner.Name)
		if app.IsDiscovered() && app.Namespace == namespace || !app.IsDiscovered() &&
			app.Workload.Namespaces[0] == namespace {
			if slices.ContainsFunc(s.GroupsOf(owner), func(view any) bool {
				return view.(*groupView).group.Cluster == cluster && view.(*groupView).group.IsFaulty()
			}) {
				return true // Ramen decides from the view.
			}
			view := raw.view()
			view.group.Cluster, view.application = cluster, owner
			s.Add(groupViews, cluster, namespace+"/"+name, view)
			return true
		}
	}
	return false
}
