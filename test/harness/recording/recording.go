// Package recording holds what the real Ramen did in each scenario of test/ramen, for tests that run without it.
// `make record-ramen` writes the files. It must not import the product's packages, whose answers it judges.
package recording

import (
	"encoding/json"
	"slices"
	"time"
)

// The lab's two clusters. Every application begins on East.
const (
	East = "east"
	West = "west"
)

// Outcome is how a failover ended.
type Outcome string

const (
	// Whole means that the workload runs on the target, and each of its volumes has its data.
	Whole Outcome = "Whole"
	// WithoutVolume means that the workload runs on the target, and a volume is empty.
	WithoutVolume Outcome = "WithoutVolume"
	// WithoutWorkload means that the target's group is primary and has the data, and nothing runs there.
	WithoutWorkload Outcome = "WithoutWorkload"
	// Refused means that nothing moved, and Ramen has seen the request and not begun.
	Refused Outcome = "Refused"
	// Stalled is any other end.
	Stalled Outcome = "Stalled"
)

// Stage says how far a scenario has come. A scenario leaves out those that do not apply to it.
type Stage string

// The stages, in order.
const (
	// Enrolling begins with the creation of the DRPlacementControl.
	Enrolling Stage = "enrolling"
	// Steady is one state: the application is protected, and nothing is broken yet.
	Steady Stage = "steady"
	// Breaking lasts until the fault has had time to show.
	Breaking Stage = "breaking"
	// Broken is the one state just before the outage. Every recording has it, also those in which nothing is broken.
	Broken Stage = "broken"
	// Down begins once the hub has marked the lost cluster.
	Down Stage = "down"
	// Deciding is the one state just before the failover is asked for. Every recording has it.
	Deciding Stage = "deciding"
	// Asked lasts from the start of the script, or from the patch, until the outcome.
	Asked Stage = "asked"
	// Ended is the one state from which the outcome was read. Every recording has it.
	Ended Stage = "outcome"
	// Repairing begins when the fault is removed.
	Repairing Stage = "repairing"
	// Repaired is one state: the failover has gone through after all.
	Repaired Stage = "repaired"
	// Returning begins when the lost cluster is up again.
	Returning Stage = "returning"
	// Returned is one state: the application is protected on its first cluster again.
	Returned Stage = "returned"
)

// Recording is one run of one scenario, on one release.
type Recording struct {
	Scenario string `json:"scenario"`
	// Fault says what was broken. It is empty if nothing was.
	Fault string `json:"fault"`
	// Release, such as 4.22, and Commit are Ramen's.
	Release string `json:"release"`
	Commit  string `json:"commit"`
	// Namespace and Name are those of the one DRPlacementControl.
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// From and To are the clusters of the failover whose Outcome this is.
	From    string  `json:"from"`
	To      string  `json:"to"`
	Outcome Outcome `json:"outcome"`
	// States are in the order of time. Two in a row differ in their stage, or in more than their times.
	States []State `json:"-"`
}

// String names the recording, as in 4.22/healthy-managed.
func (r *Recording) String() string { return r.Release + "/" + r.Scenario }

// Last returns the last state of a stage, if the recording has that stage.
func (r *Recording) Last(stage Stage) (State, bool) {
	for _, state := range slices.Backward(r.States) {
		if state.Stage == stage {
			return state, true
		}
	}
	return State{}, false
}

// State is one moment.
type State struct {
	Time  time.Time `json:"time"`
	Stage Stage     `json:"stage"`
	// Hub has the hub's objects of each of Kinds, as they were served. States share them, so do not change them.
	Hub   []json.RawMessage `json:"-"`
	Truth Truth             `json:"truth"`
}

// Kinds are those that a State has all objects of.
var Kinds = []string{
	"ManagedCluster", "ManagedClusterAddOn", "ManagedClusterView", "StorageReport", "ClusterServiceVersion",
	"MirrorPeer", "DRPolicy", "DRCluster", "DRPlacementControl", "Placement", "PlacementDecision",
}

// Truth is where the application really is. No part of it comes from the product or from the DRPlacementControl.
type Truth struct {
	// Placement is the cluster that the PlacementDecision names, and Retained one that it keeps during a failover.
	Placement string `json:"placement,omitempty"`
	Retained  string `json:"retained,omitempty"`
	// Clusters has East and West, as read from their own API servers.
	Clusters map[string]Cluster `json:"clusters"`
}

// Cluster is what one spoke has of the application. One that is down keeps what it had.
type Cluster struct {
	Up bool `json:"up"`
	// Fenced is true while a NetworkFence on its peer has cut it off.
	Fenced bool `json:"fenced"`
	// Group is nil if there is no VolumeReplicationGroup.
	Group *Group `json:"group"`
	PVCs  []PVC  `json:"pvcs"`
	// Workload is the phase of the application's pod, Pending or Running. It is empty if there is none.
	Workload string `json:"workload"`
}

// Group is a VolumeReplicationGroup.
type Group struct {
	// Spec is primary or secondary. State is Primary, Secondary or Unknown, or empty if there is no status.
	Spec   string `json:"spec"`
	State  string `json:"state"`
	DryRun bool   `json:"dryRun,omitempty"`
}

// PVC is one of the application's claims.
type PVC struct {
	Name  string `json:"name"`
	Phase string `json:"phase"`
	// HasData is true if its volume holds what the application wrote on East, and false for a new, empty one.
	HasData  bool `json:"hasData"`
	Deleting bool `json:"deleting,omitempty"`
}

// Gathered returns the hub's objects as a file of `drtopo gather` has them, so that `drtopo --from` needs no --at.
func (s State) Gathered() []byte {
	record, _ := json.Marshal(map[string]any{ // These types always encode.
		"apiVersion": "odftopology.open-cluster-management.io/v1", "kind": "Gather",
		"metadata": map[string]string{"name": "gather"}, "hub": "https://hub.example.com:6443", "time": s.Time,
		// The lab's hub has none of the ConfigMaps that drtopo reads.
		"listed": append([]string{"ConfigMap"}, Kinds...),
	})
	file := []byte(`{"apiVersion":"v1","kind":"List","items":[` + "\n")
	for _, object := range s.Hub {
		file = append(append(file, object...), ",\n"...)
	}
	return append(append(file, record...), "\n]}\n"...)
}
