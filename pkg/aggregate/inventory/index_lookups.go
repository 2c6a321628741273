package inventory

import "iter"

// The look-ups of one fact give nil if there is none. Lists are sorted by key, and are the caller's to edit.

func (f *Fleet) Cluster(name string) *Cluster        { return f.clusters.get(name, "") }
func (f *Fleet) MirrorPeer(name string) *MirrorPeer  { return f.mirrorPeers.get(name, "") }
func (f *Fleet) Policy(name string) *DRPolicy        { return f.policies.get(name, "") }
func (f *Fleet) DRCluster(name string) *DRCluster    { return f.drClusters.get(name, "") }
func (f *Fleet) Application(key string) *Application { return f.applications.get(key, "") }
func (f *Fleet) MCOEntry(key string) *MCOEntry       { return f.mcoEntries.get(key, "") }
func (f *Fleet) MCO() *MCO                           { return f.mco }

func (f *Fleet) Condition(conditionType, subject string) *CollectorCondition {
	return f.conditions.get(conditionType, subject)
}

func (f *Fleet) ConditionsOf(conditionType string) []*CollectorCondition {
	return f.conditions.members(conditionType)
}

func (f *Fleet) ProvidersOn(cluster string) []*Provider { return f.providers.members(cluster) }
func (f *Fleet) ClientsOf(host string) []*Client        { return f.clients.members(host) }
func (f *Fleet) ClientsWithID(id string) []*Client      { return f.clientsByID.members(id) }
func (f *Fleet) ClustersWithID(id string) []*Cluster    { return f.clustersByID.members(id) }
func (f *Fleet) MirrorPeersOf(cluster string) []*MirrorPeer {
	return f.mirrorPeersByCluster.members(cluster)
}
func (f *Fleet) ApplicationsUnder(policy string) []*Application {
	return f.applicationsByPolicy.members(policy)
}
func (f *Fleet) ApplicationsOn(cluster string) []*Application {
	return f.applicationsByCluster.members(cluster)
}

func (f *Fleet) AllClusters() iter.Seq[*Cluster]         { return f.clusters.all() }
func (f *Fleet) AllDownClusters() iter.Seq[*Cluster]     { return f.downClusters.all() }
func (f *Fleet) AllProviders() iter.Seq[*Provider]       { return f.providers.all() }
func (f *Fleet) AllClients() iter.Seq[*Client]           { return f.clients.all() }
func (f *Fleet) AllPolicies() iter.Seq[*DRPolicy]        { return f.policies.all() }
func (f *Fleet) AllApplications() iter.Seq[*Application] { return f.applications.all() }

// UsesDR is true of a hub with any object that DR is set up with.
func (f *Fleet) UsesDR() bool {
	return f.policies.tree.Len()+f.drClusters.tree.Len()+f.mirrorPeers.tree.Len() > 0
}
