package inventory

import (
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// Application is a DRPlacementControl.
type Application struct {
	Namespace        string `json:"namespace"`
	Name             string `json:"name"`
	Policy           string `json:"policy"`
	PreferredCluster string `json:"preferredCluster"`
	FailoverCluster  string `json:"failoverCluster"`
	LastDeployedOn   string `json:"lastDeployedOn"`
	DryRun           bool   `json:"dryRun"`
	Phase            string `json:"phase"`

	DeletedAt *time.Time `json:"deletedAt"`
	// Workload is nil in what an earlier release stored.
	Workload        *Workload  `json:"workload"`
	Action          string     `json:"action"`
	Progression     string     `json:"progression"`
	ActionStartTime *time.Time `json:"actionStartTime"`
	ActionEndTime   *time.Time `json:"actionEndTime"`
	Available       *Condition `json:"available"`
	// PeerReadiness is the condition PeerReady.
	PeerReadiness *Condition `json:"peerReadiness"`
	Protected     *Condition `json:"protected"`
	HasSynced     bool       `json:"hasSynced"`
	// LastSyncTime is not stored while syncs are on time. SyncTimes has it then.
	LastSyncTime *time.Time `json:"lastSyncTime"`

	UID string `json:"uid"`
	// IsOutdated is true if its conditions are about an earlier generation of its spec.
	IsOutdated bool `json:"isOutdated"`
	// Refusal is the message of Available while it says that Ramen cannot begin the action.
	Refusal string `json:"refusal"`
	// DataReady is its group's condition of that name, or ClusterDataReady if only that has failed.
	DataReady *Condition `json:"dataReady"`
	// ObjectsReady is its group's condition KubeObjectsReady. It is nil if no objects are captured, and before 4.18.
	ObjectsReady *Condition `json:"objectsReady"`
	// Volumes are the names of the protected PVCs.
	Volumes []string `json:"volumes"`
	// HasGroup is true once its status tells of a group, so that no Volumes means none.
	HasGroup bool `json:"hasGroup"`
	// Groups are sorted by cluster.
	Groups []Group `json:"groups"`
	// Capture is nil in what an earlier release stored.
	Capture   *Capture `json:"capture"`
	Placement string   `json:"placement"`
	// ReplicationGroup names the applications that Ramen moves only together.
	ReplicationGroup string `json:"replicationGroup"`

	Labels      map[string]string `json:"labels"`
	Annotations *Annotations      `json:"annotations"`
	CreatedAt   *time.Time        `json:"createdAt"`
	// Home is where a runbook of ours has last said that it belongs, or else its preferred cluster of before any
	// relocation. It is empty if that was not seen.
	Home string `json:"home"`
	// HasTestCopy is true from the start of a test failover until Ramen has removed or promoted its copy. LastAction is
	// the one before it.
	HasTestCopy bool   `json:"hasTestCopy"`
	LastAction  string `json:"lastAction"`

	// SyncedBeforeAction is its last sync before an unfinished action, which clears LastSyncTime. LastTestedAt is when
	// a test failover last served. Both are set by Remembering.
	SyncedBeforeAction *time.Time `json:"syncedBeforeAction"`
	LastTestedAt       *time.Time `json:"lastTestedAt"`

	// ActionSeenAt stands in for the start of an action that has not begun, or has no usable ActionStartTime. It is set
	// by SeenAt.
	ActionSeenAt *time.Time `json:"actionSeenAt"`

	// The rest depends on the time, and is set by At.

	RPO api.RPO `json:"rpo"`
	// HubIsBehind is true if the view of its home has a sync or a capture that is over two intervals later than its own
	// status says.
	HubIsBehind bool `json:"hubIsBehind"`
	// Settling is true in the first minutes after an enrolment or an action, while Ramen sets up replication.
	Settling bool `json:"settling"`
	// ActionMinutes is the highest of the time limits that an unfinished action has passed, or zero.
	ActionMinutes int `json:"actionMinutes"`
}

// Workload is what an application protects.
type Workload struct {
	Namespaces []string `json:"namespaces"`
	// Discovered is true if the DRPlacementControl lists its namespaces, and ACM does not deploy the application.
	Discovered bool `json:"discovered"`
	// VMRecipe is true if it protects virtual machines. VMSelectors then has each NAME=value that selects them.
	VMRecipe    bool     `json:"vmRecipe"`
	VMSelectors []string `json:"vmSelectors"`
	// Placement is the name in spec.placementRef, which may leave out the kind and the namespace.
	Placement          string `json:"placement"`
	PlacementKind      string `json:"placementKind"`
	PlacementNamespace string `json:"placementNamespace"`
	PVCSelector        string `json:"pvcSelector"`
}

func (*Application) Kind() api.FactKind { return api.FactKindApplication }

func (a *Application) Key() string { return a.Namespace + "/" + a.Name }

func (a *Application) Mentions() []string {
	return generic.Distinct(a.PreferredCluster, a.FailoverCluster, a.LastDeployedOn)
}

// links keeps empty names, since applications with no cluster or no policy can share a finding.
func (a *Application) links() []link {
	return []link{{linkPolicy, a.Policy}, {linkCluster, a.RunsOn()}}
}

func (a *Application) index(f *Fleet, present bool) {
	key := a.Key()
	f.applications.set(key, "", a, present)
	f.applicationsByPolicy.set(a.Policy, key, a, present)
	f.applicationsByCluster.set(a.RunsOn(), key, a, present)
}

func (a *Application) WorkloadNamespaces() []string {
	if a.Workload == nil {
		return nil
	}
	return a.Workload.Namespaces
}

// IsBehind reports whether the last sync is older than the RPO allows.
func (a *Application) IsBehind() bool { return a.RPO == api.RPOWarning || a.RPO == api.RPOCritical }

// CompareLag sorts by stored facts alone, so that all pages of a revision agree: those behind with the oldest sync
// first, then those whose RPO is not known, then the rest.
func CompareLag(a, b *Application) int {
	rank := func(app *Application) int {
		switch {
		case app.IsBehind() && app.LastSyncTime != nil:
			return 0
		case app.RPO == api.RPOMet || app.RPO == api.RPONotApplicable:
			return 2
		}
		return 1
	}
	if rank(a) == 0 && rank(b) == 0 {
		return a.LastSyncTime.Compare(*b.LastSyncTime)
	}
	return rank(a) - rank(b)
}

func CompareApplications(a, b *Application) int {
	if a.Namespace != b.Namespace {
		return strings.Compare(a.Namespace, b.Namespace)
	}
	return strings.Compare(a.Name, b.Name)
}
