package lab

import (
	"encoding/json"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/recording"
)

// State returns the present moment, with no stage.
func (l *Lab) State() recording.State {
	hub, state := l.Hub(), recording.State{}
	for _, kind := range recording.Kinds {
		for _, o := range hub.list(kind) {
			state.Hub = append(state.Hub, json.RawMessage(odftest.JSON(o.Object)))
		}
	}
	// Ramen acts on the spokes before it says so on the hub. Read in this order, the hub is never ahead of them.
	state.Truth, state.Time = l.Truth(), time.Now().UTC().Truncate(time.Second)
	return state
}

// Truth reads the spokes, and the PlacementDecision.
func (l *Lab) Truth() recording.Truth {
	truth := recording.Truth{Clusters: map[string]recording.Cluster{}}
	for _, decision := range l.decisions(ApplicationName) {
		if decision.text("reason") == "RetainedForFailover" {
			truth.Retained = decision.text("clusterName")
		} else {
			truth.Placement = decision.text("clusterName")
		}
	}
	for _, site := range l.sites() {
		truth.Clusters[site.Name] = site.Truth()
	}
	return truth
}

// Truth reads what the cluster has of the application.
func (s *Site) Truth() recording.Cluster {
	truth := recording.Cluster{Up: s.isUp(), Fenced: s.isFenced(), Workload: s.pod().text("status.phase")}
	for _, group := range s.list("VolumeReplicationGroup") {
		if group.GetName() != ApplicationName {
			continue
		}
		truth.Group = &recording.Group{
			Spec: group.text("spec.replicationState"), State: group.text("status.state"),
			DryRun: group.field("spec.dryRun") == true,
		}
	}
	for _, name := range Claims {
		if pvc := s.pvc(ApplicationName, name); pvc.exists() {
			truth.PVCs = append(truth.PVCs, recording.PVC{
				Name: name, Phase: pvc.text("status.phase"), HasData: s.lab.volumes.hasData(s.volumeOf(pvc)),
				Deleting: pvc.GetDeletionTimestamp() != nil,
			})
		}
	}
	return truth
}

// Status is what Ramen says in the DRPlacementControl.
type Status struct {
	Phase, Progression                                               string
	ActionStartTime, LastGroupSyncTime, LastKubeObjectProtectionTime *metav1.Time
	Conditions                                                       []metav1.Condition
	// IsCurrent is true once Ramen has written the status for the present spec.
	IsCurrent bool `json:"-"`
}

// Is reports whether a condition is true.
func (s Status) Is(condition string) bool { return meta.IsStatusConditionTrue(s.Conditions, condition) }

// Status reads the DRPlacementControl.
func (l *Lab) Status() (status Status) {
	control := l.placementControl()
	require.NoError(l.t, json.Unmarshal([]byte(odftest.JSON(control.field("status"))), &status))
	available := meta.FindStatusCondition(status.Conditions, "Available")
	status.IsCurrent = available != nil && available.ObservedGeneration == control.GetGeneration()
	return status
}

// Count returns how many objects of a kind the cluster has.
func (s *Site) Count(kind string) int { return len(s.list(kind)) }
