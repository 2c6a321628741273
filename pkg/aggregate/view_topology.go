package aggregate

import (
	"iter"
	"slices"
	"strconv"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// drawing is what the rules say of the clusters and pairs of a graph, before their nodes have IDs.
type drawing struct {
	clusters []*drawnCluster
	pairs    []*drawnPair
}

type drawnCluster struct {
	cluster                        *inventory.Cluster
	node                           api.Node
	hiddenProviders, hiddenClients int
	clients                        []string
	// unresolved are its clients that are no single ManagedCluster.
	unresolved []api.Node
}

type drawnPair struct {
	// shown are its visible clusters, and isMissing says which of them are no ManagedCluster.
	shown     []string
	isMissing [2]bool
	mode      api.Mode
	ready     *bool
	// providers are set if it makes two other clusters mirror, and all four are visible.
	providers [2]string
}

// graph builds a topology. Each link to something that is not a visible cluster ends in a node of its own,
// so that hidden clusters join nothing and cannot be told apart.
type graph struct {
	api.Topology
	missing map[string]bool
	linked  map[[2]string]bool
}

// Topology gives the fleet as a graph, or with a cluster the connected part that holds it. The caller fills in the
// revision.
func (v View) Topology(cluster *string) (api.Topology, error) {
	parts := v.fleet.Parts()
	if cluster != nil {
		if _, err := v.find(*cluster); err != nil {
			return api.Topology{}, err
		}
		// The IDs of anonymous nodes would tell others how large the part is.
		if v.seesEveryCluster() {
			parts = slices.Values([]*inventory.Part{v.fleet.PartOf(*cluster)})
		}
	}
	g := v.newGraph(parts)
	if cluster != nil {
		g.keepPartOf(*cluster)
	}
	return g.Topology, nil
}

func (v View) draw(part *inventory.Part) *drawing {
	d, m := &drawing{}, v.fleet.MembersOf(part)
	for _, cluster := range m.Clusters {
		if v.sees(cluster.Name) {
			d.clusters = append(d.clusters, v.drawCluster(v.fleet.Side(cluster)))
		}
	}
	for _, p := range m.Pairs {
		if v.seesAny(p.Names[:]...) {
			d.pairs = append(d.pairs, v.drawPair(p))
		}
	}
	return d
}

func (v View) drawCluster(s inventory.Side) *drawnCluster {
	drawn := &drawnCluster{cluster: s.Cluster, node: api.Node{
		ID: s.Name, Kind: api.NodeKindCluster, Name: &s.Name, Roles: s.Roles(), State: new(s.State()),
		Available: s.Availability(), Stale: s.IsStale(),
	}}
	for _, st := range s.Storage {
		if !v.sees(st.Host.Name) {
			drawn.hiddenProviders++
		}
	}
	if !s.IsProvider() {
		return drawn
	}
	remote := v.fleet.RemoteClientsOf(s.Cluster)
	drawn.clients = v.visible(remote)
	drawn.hiddenClients = len(remote) - len(drawn.clients)
	for _, client := range v.fleet.ClientsOf(s.Name) {
		if cluster, resolution := v.fleet.Resolve(client); cluster == nil {
			node := api.Node{
				Kind: api.NodeKindUnmanagedClient, Roles: []api.Role{api.RoleClient}, Stale: s.Stale,
				Hidden: !v.seesClient(client, nil),
			}
			if resolution == api.ResolutionAmbiguous {
				node.Kind = api.NodeKindAmbiguousClient
			}
			if !node.Hidden {
				node.Name = generic.NilIfEmpty(client.Name)
			}
			drawn.unresolved = append(drawn.unresolved, node)
		}
	}
	return drawn
}

func (v View) drawPair(p inventory.Pair) *drawnPair {
	drawn := &drawnPair{shown: v.visible(p.Names[:]), mode: p.Mode(), ready: causes.PairReady(v.fleet, p)}
	for i, name := range drawn.shown {
		drawn.isMissing[i] = v.fleet.Cluster(name) == nil
	}
	hosts, ok := v.fleet.MirroredHosts(p)
	slices.Sort(hosts[:])
	if ok && hosts != p.Names && v.seesAll(hosts[0], hosts[1], p.Names[0], p.Names[1]) {
		drawn.providers = hosts
	}
	return drawn
}

// newGraph puts drawings together, in the order of their clusters' names.
func (v View) newGraph(parts iter.Seq[*inventory.Part]) *graph {
	var pairs []*drawnPair
	clusters := make(map[*inventory.Cluster]*drawnCluster)
	for part := range parts {
		d := shared(v, &part.Memo, part.Mentions, func(v View) *drawing { return v.draw(part) })
		pairs = append(pairs, d.pairs...)
		for _, drawn := range d.clusters {
			clusters[drawn.cluster] = drawn
		}
	}
	g := &graph{missing: map[string]bool{}, linked: map[[2]string]bool{}}
	g.Nodes, g.Edges = make([]api.Node, 0, len(clusters)), make([]api.Edge, 0, len(clusters))
	for cluster := range v.fleet.AllClusters() {
		if drawn := clusters[cluster]; drawn != nil {
			g.addCluster(drawn)
		}
	}
	slices.SortStableFunc(pairs, func(a, b *drawnPair) int { return slices.Compare(a.shown, b.shown) })
	for _, p := range pairs {
		g.addPair(p)
	}
	return g
}

func (g *graph) addCluster(c *drawnCluster) {
	name := c.node.ID
	g.Nodes = append(g.Nodes, c.node)
	for range c.hiddenProviders {
		g.link(api.EdgeKindClient, g.addHidden(api.RoleProvider), name)
	}
	for _, client := range c.clients {
		g.link(api.EdgeKindClient, name, client)
	}
	for range c.hiddenClients {
		g.link(api.EdgeKindClient, name, g.addHidden(api.RoleClient))
	}
	for _, node := range c.unresolved {
		g.link(api.EdgeKindClient, name, g.addAnonymous("client/", node))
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

// nodeOf is the ID for one side of a pair.
func (g *graph) nodeOf(p *drawnPair, side int) string {
	if side == len(p.shown) {
		return g.addHidden()
	}
	if !p.isMissing[side] {
		return p.shown[side]
	}
	name := p.shown[side]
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

func (g *graph) addPair(p *drawnPair) {
	edge := g.link(api.EdgeKindPair, g.nodeOf(p, 0), g.nodeOf(p, 1))
	edge.Mode, edge.Ready = &p.mode, p.ready
	if p.providers != [2]string{} && !g.linked[p.providers] {
		g.linked[p.providers] = true
		g.link(api.EdgeKindProviderLink, p.providers[0], p.providers[1]).Mode = new(api.ModeRDR)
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
