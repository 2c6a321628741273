package inventory

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// How a view of a group stands.
const (
	ViewCurrent  = "Current"
	ViewNotFound = "NotFound"
	ViewFailed   = "Failed"
	ViewDeleting = "Deleting"
)

// What is known of an application's Placement. It is empty if nothing is.
const (
	PlacementPresent  = "Present"
	PlacementMissing  = "Missing"
	PlacementDeleting = "Deleting"
)

// ReasonCapturing stands for Progressing in a condition Protected that only waits for a routine capture. At resolves
// it, so it is never stored.
const ReasonCapturing = "Capturing"

// Group is an application's VolumeReplicationGroup on one cluster, as Ramen's view has it.
type Group struct {
	Cluster string `json:"cluster"`
	// View says how the view stands. The fields below Fault are set only while it is current.
	View string `json:"view"`
	// Fault is why the view has failed, or else the group's condition DataReady or NoClusterDataConflict while that is
	// not True.
	Fault *Condition `json:"fault"`
	// Role is spec.replicationState, and State is status.state.
	Role  string `json:"role"`
	State string `json:"state"`
	// IsOutdated is true if the status is about an earlier generation, and CaptureIsOutdated if the last capture is.
	IsOutdated        bool `json:"isOutdated"`
	CaptureIsOutdated bool `json:"captureIsOutdated"`
	// UsesPeerClasses is true if Ramen has matched its volumes by the policy's peer classes.
	UsesPeerClasses bool `json:"usesPeerClasses"`
	// Volumes are those of a primary. A secondary's may be stale.
	Volumes []Volume `json:"volumes"`
	// LastSyncTime and LastCaptureTime tick, and are not stored.
	LastSyncTime, LastCaptureTime *time.Time `json:"-"`
}

// Volume is a protected PVC.
type Volume struct {
	Namespace    string `json:"namespace"`
	Name         string `json:"name"`
	StorageClass string `json:"storageClass"`
	// Fault is the first of its conditions that tells of one.
	Fault *Condition `json:"fault"`
	// IsBehind is set by At. LastSyncTime is stored only while it is true.
	IsBehind     bool       `json:"isBehind"`
	LastSyncTime *time.Time `json:"lastSyncTime"`
}

// Capture is the backup of an application's Kubernetes objects.
type Capture struct {
	IsEnabled       bool `json:"isEnabled"`
	IntervalSeconds int  `json:"intervalSeconds"`
	HasCaptured     bool `json:"hasCaptured"`
	// IsLate is set by At. LastTime is stored only while it is true.
	IsLate   bool       `json:"isLate"`
	LastTime *time.Time `json:"lastTime"`
}

func (g *Group) IsPrimary() bool { return g != nil && g.Role == "primary" }

// IsSecondary is Ramen's own test of a failover's target.
func (g *Group) IsSecondary() bool { return g != nil && g.State == "Secondary" && !g.IsOutdated }

// IsFaulty is true of a view that shows no group in a state of rest.
func (g *Group) IsFaulty() bool {
	return g.View != "" && !g.IsSecondary() && (!g.IsPrimary() || g.State != "Primary")
}

// GroupOn is nil if there is no view of it.
func (a *Application) GroupOn(cluster string) *Group {
	if at := slices.IndexFunc(a.Groups, func(g Group) bool { return g.Cluster == cluster }); at >= 0 {
		return &a.Groups[at]
	}
	return nil
}

// HomeVolumes are those of the group where it runs.
func (a *Application) HomeVolumes() []Volume {
	if home := a.GroupOn(a.RunsOn()); home != nil {
		return home.Volumes
	}
	return nil
}

// HasNoVolumes is false during an action, when Ramen lists none for a while.
func (a *Application) HasNoVolumes() bool {
	return a.HasGroup && len(a.Volumes) == 0 && len(a.HomeVolumes()) == 0 && a.IsDeployed()
}

func (a *Application) CapturesObjects() bool { return a.Capture != nil && a.Capture.IsEnabled }

// VirtualMachines names those that its recipe lists.
func (a *Application) VirtualMachines() []string {
	names := []string{}
	for _, selector := range cmp.Or(a.Workload, &Workload{}).VMSelectors {
		if name, found := strings.CutPrefix(selector, "PROTECTED_VMS="); found {
			names = append(names, name)
		}
	}
	return names
}
