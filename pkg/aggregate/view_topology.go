package aggregate

import (
	"slices"
	"strconv"

	"github.com/odf-topology/odf-topology/api"
)

// graph builds a topology. Each link to something that is not a visible cluster ends in a node of its own,
// so that hidden clusters join nothing and cannot be told apart.
type graph struct {
	View
	api.Topology
	missing map[string]bool
}

// Topology gives the fleet as a graph, or with a cluster the connected part that holds it. The caller fills in the
// revision.
func (v View) Topology(cluster *string) (api.Topology, error) {
	g := graph{
		View: v, Topology: api.Topology{Nodes: make([]api.Node, 0, v.fleet.clusters.tree.Len()), Edges: []api.Edge{}},
		missing: map[string]bool{},
	}
	if cluster != nil {
		if _, err := v.find(*cluster); err != nil {
			return api.Topology{}, err
		}
	}
	for c := range v.fleet.clusters.all() {
		if v.sees(c.Name) {
			g.addCluster(v.fleet.side(c))
		}
	}
	g.addPairs()
	if cluster != nil {
		g.keepPartOf(*cluster)
	}
	return g.Topology, nil
}

func (g *graph) addCluster(s side) {
	g.Nodes = append(g.Nodes, api.Node{
		ID: s.Name, Kind: api.NodeKindCluster, Name: &s.Name, Roles: s.roles(), State: new(s.state()),
		Available: s.availability(), Stale: s.isStale(),
	})
	for _, st := range s.storage {
		if !g.sees(st.host.Name) {
			g.link(api.EdgeKindClient, g.addHidden(api.RoleProvider), s.Name)
		}
	}
	if !s.isProvider() {
		return
	}
	remote := g.fleet.remoteClientsOf(s.Cluster)
	shown := g.visible(remote)
	for _, name := range shown {
		g.link(api.EdgeKindClient, s.Name, name)
	}
	for range len(remote) - len(shown) {
		g.link(api.EdgeKindClient, s.Name, g.addHidden(api.RoleClient))
	}
	for _, client := range g.fleet.clients.members(s.Name) {
		if cluster, resolution := g.fleet.resolve(client); cluster == nil {
			node := api.Node{
				Kind: api.NodeKindUnmanagedClient, Roles: []api.Role{api.RoleClient}, Stale: s.Stale,
				Hidden: !g.seesClient(client, nil),
			}
			if resolution == api.ResolutionAmbiguous {
				node.Kind = api.NodeKindAmbiguousClient
			}
			if !node.Hidden {
				node.Name = known(client.Name)
			}
			g.link(api.EdgeKindClient, s.Name, g.addAnonymous("client/", node))
		}
	}
}

func (g *graph) addAnonymous(prefix string, node api.Node) string {
	node.ID = prefix + strconv.Itoa(len(g.Nodes))
	g.Nodes = append(g.Nodes, node)
	return node.ID
}

func (g *graph) addHidden(roles ...api.Role) string {
	return g.addAnonymous("hidden/",
		api.Node{Kind: api.NodeKindCluster, Roles: append([]api.Role{}, roles...), Hidden: true})
}

// nodeOf is the ID for a name from a DR object.
func (g *graph) nodeOf(name string) string {
	if g.fleet.cluster(name) != nil {
		return name
	}
	id := "missing/" + name
	if !g.missing[id] {
		g.missing[id] = true
		g.Nodes = append(g.Nodes, api.Node{ID: id, Kind: api.NodeKindMissingCluster, Name: &name, Roles: []api.Role{}})
	}
	return id
}

func (g *graph) link(kind api.EdgeKind, from, to string) *api.Edge {
	g.Edges = append(g.Edges, api.Edge{Kind: kind, From: from, To: to})
	return &g.Edges[len(g.Edges)-1]
}

func (g *graph) addPairs() {
	pairs := g.fleet.pairs()
	if g.access.Sees != nil {
		slices.SortStableFunc(pairs, func(a, b pair) int {
			return slices.Compare(g.visible(a.names[:]), g.visible(b.names[:]))
		})
	}
	linked := map[[2]string]bool{}
	for _, p := range pairs {
		var edge *api.Edge
		switch shown := g.visible(p.names[:]); len(shown) {
		case 0:
			continue
		case 1:
			edge = g.link(api.EdgeKindPair, g.nodeOf(shown[0]), g.addHidden())
		default:
			edge = g.link(api.EdgeKindPair, g.nodeOf(shown[0]), g.nodeOf(shown[1]))
		}
		edge.Mode, edge.Ready = new(p.mode()), g.fleet.pairReady(p)

		hosts, ok := g.fleet.mirroredHosts(p)
		slices.Sort(hosts[:])
		if ok && hosts != p.names && !linked[hosts] && g.seesAll(hosts[0], hosts[1], p.names[0], p.names[1]) {
			linked[hosts] = true
			g.link(api.EdgeKindProviderLink, hosts[0], hosts[1]).Mode = new(api.ModeRDR)
		}
	}
}

func (g *graph) keepPartOf(cluster string) {
	neighbours := map[string][]string{}
	for _, edge := range g.Edges {
		neighbours[edge.From] = append(neighbours[edge.From], edge.To)
		neighbours[edge.To] = append(neighbours[edge.To], edge.From)
	}
	reached := map[string]bool{cluster: true}
	for queue := []string{cluster}; len(queue) > 0; queue = queue[1:] {
		for _, next := range neighbours[queue[0]] {
			if !reached[next] {
				reached[next], queue = true, append(queue, next)
			}
		}
	}
	g.Nodes = slices.DeleteFunc(g.Nodes, func(node api.Node) bool { return !reached[node.ID] })
	g.Edges = slices.DeleteFunc(g.Edges, func(edge api.Edge) bool { return !reached[edge.From] })
}
