package inventory

import (
	"slices"
	"sync"

	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// Fleet is an immutable snapshot of all facts. It is safe for concurrent use.
type Fleet struct {
	clusters     index[Cluster]
	clustersByID index[Cluster]
	// clustersByAnyID also has the IDs that a cluster is not joined on.
	clustersByAnyID index[Cluster]
	clustersByHost  index[Cluster]
	hubs            index[Cluster]
	downClusters    index[Cluster]
	// unreportedClusters may be providers, and have no source to say so. unreportedAway are also not
	// available, or have stopped reporting.
	unreportedClusters, unreportedAway index[Cluster]

	providers   index[Provider] // By cluster.
	clients     index[Client]   // By their provider's cluster.
	clientsByID index[Client]

	mirrorPeers           index[MirrorPeer]
	mirrorPeersByCluster  index[MirrorPeer]
	policies              index[DRPolicy]
	policiesByCluster     index[DRPolicy]
	drClusters            index[DRCluster]
	applications          index[Application]
	applicationsByPolicy  index[Application]
	applicationsByCluster index[Application]
	mco                   *MCO
	mcoEntries            index[MCOEntry]
	conditions            index[CollectorCondition] // By type.

	parts partition

	// branching guards the trees' bookkeeping, which a copy writes to. Readers do not touch it.
	branching sync.Mutex

	// Memo keeps what rests on the whole of this snapshot.
	Memo
}

// NewFleet builds a snapshot at once.
func NewFleet(facts ...Fact) *Fleet {
	changes := make([]Change, len(facts))
	for i, fact := range facts {
		changes[i].After = fact
	}
	return new(Fleet).Apply(changes)
}

// Apply returns the snapshot after the changes. Each Before must be the fact that is there at that point.
// The two snapshots share all that is known about the parts of the fleet that did not change.
func (f *Fleet) Apply(changes []Change) *Fleet {
	next := f.branch()
	unreported := next.Unreported()
	for _, change := range changes {
		if change.Before != nil {
			change.Before.index(next, false)
		}
		if change.After != nil {
			change.After.index(next, true)
		}
	}
	next.parts.apply(changes)
	if next.Unreported() != unreported || slices.ContainsFunc(changes, Change.isOfAGlobal) {
		next.parts.forgetResults()
	}
	return next
}

// isOfAGlobal is true of MCO's version and of a kind that is not listed, which bear on every part.
func (c Change) isOfAGlobal() bool { return len(linksOf(c.Fact())) == 0 }

func (f *Fleet) branch() *Fleet {
	f.branching.Lock()
	defer f.branching.Unlock()
	return &Fleet{
		clusters: f.clusters.branch(), clustersByID: f.clustersByID.branch(),
		clustersByAnyID: f.clustersByAnyID.branch(), clustersByHost: f.clustersByHost.branch(), hubs: f.hubs.branch(),
		downClusters:       f.downClusters.branch(),
		unreportedClusters: f.unreportedClusters.branch(), unreportedAway: f.unreportedAway.branch(),
		providers: f.providers.branch(), clients: f.clients.branch(), clientsByID: f.clientsByID.branch(),
		mirrorPeers: f.mirrorPeers.branch(), mirrorPeersByCluster: f.mirrorPeersByCluster.branch(),
		policies: f.policies.branch(), policiesByCluster: f.policiesByCluster.branch(),
		drClusters: f.drClusters.branch(), applications: f.applications.branch(),
		applicationsByPolicy: f.applicationsByPolicy.branch(), applicationsByCluster: f.applicationsByCluster.branch(),
		mco: f.mco, mcoEntries: f.mcoEntries.branch(), conditions: f.conditions.branch(), parts: f.parts.branch(),
	}
}

// Facts lists every fact, by kind.
func (f *Fleet) Facts() []Fact {
	var facts []Fact
	facts = AppendFacts(facts, slices.Collect(f.AllClusters()))
	facts = AppendFacts(facts, slices.Collect(f.AllProviders()))
	facts = AppendFacts(facts, slices.Collect(f.AllClients()))
	facts = AppendFacts(facts, slices.Collect(f.mirrorPeers.all()))
	facts = AppendFacts(facts, slices.Collect(f.AllPolicies()))
	facts = AppendFacts(facts, slices.Collect(f.drClusters.all()))
	facts = AppendFacts(facts, slices.Collect(f.AllApplications()))
	facts = AppendFacts(facts, slices.Collect(f.mcoEntries.all()))
	facts = AppendFacts(facts, slices.Collect(f.conditions.all()))
	if f.mco != nil {
		facts = append(facts, f.mco)
	}
	return facts
}

// ClusterNames lists the ManagedClusters.
func (f *Fleet) ClusterNames() []string {
	var names []string
	for cluster := range f.AllClusters() {
		names = append(names, cluster.Name)
	}
	return names
}

// HubAddress is the URL of the hub's API server, as the hub's own ManagedCluster claims it, or empty.
func (f *Fleet) HubAddress() string {
	for hub := range f.hubs.all() {
		return hub.Claims["apiserverurl.openshift.io"]
	}
	return ""
}

// Touches lists the clusters that a change is about: those that its facts name, and the cluster that a client is.
func (f *Fleet) Touches(change Change) []string {
	var names []string
	for _, fact := range []Fact{change.Before, change.After} {
		if fact != nil {
			names = append(names, fact.Mentions()...)
		}
	}
	if client, ok := change.Fact().(*Client); ok {
		if cluster, _ := f.Resolve(client); cluster != nil {
			names = append(names, cluster.Name)
		}
	}
	return generic.Distinct(names...)
}

func AppendFacts[T Fact](facts []Fact, more []T) []Fact {
	for _, fact := range more {
		facts = append(facts, fact)
	}
	return facts
}
