package output

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
)

func nodeName(node api.Node) string {
	if node.Hidden {
		return hidden
	}
	return ptr.Deref(node.Name, "<unnamed>")
}

// nodeTroubles lists what a reader must not miss about a node.
func nodeTroubles(node api.Node) []string {
	troubles := map[api.NodeKind][]string{
		api.NodeKindUnmanagedClient: {"unmanaged"}, api.NodeKindAmbiguousClient: {"ambiguous"},
		api.NodeKindMissingCluster: {"not on the hub"},
	}[node.Kind]
	if !ptr.Deref(node.Available, true) {
		troubles = append(troubles, "unavailable")
	}
	if node.Stale {
		troubles = append(troubles, "stale")
	}
	return troubles
}

func nodeRole(node api.Node) string {
	switch {
	case slices.Contains(node.Roles, api.RoleProvider):
		return "provider"
	case slices.Contains(node.Roles, api.RoleClient):
		return "client"
	}
	return string(ptr.Deref(node.State, "cluster"))
}

func linkName(edge api.Edge) string {
	if edge.Kind == api.EdgeKindProviderLink {
		return "mirrors for clients"
	}
	name := string(ptr.Deref(edge.Mode, "DR")) + " pair"
	if !ptr.Deref(edge.Ready, true) {
		name += ", not ready"
	}
	return name
}

// edgesToDraw leaves out that two providers mirror if they are a pair themselves, which says as much.
func edgesToDraw(topology api.Topology) []api.Edge {
	paired := map[[2]string]bool{}
	for _, edge := range topology.Edges {
		if edge.Kind == api.EdgeKindPair {
			paired[[2]string{edge.From, edge.To}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(topology.Edges), func(edge api.Edge) bool {
		return edge.Kind == api.EdgeKindProviderLink && paired[[2]string{edge.From, edge.To}]
	})
}

// Tree prints each provider with its clients below it, and beside each cluster its DR links.
func (p *Printer) Tree(topology api.Topology) {
	nodes := map[string]api.Node{}
	clients := map[string][]string{}
	links := map[string][]string{}
	isClient := map[string]bool{}
	for _, node := range topology.Nodes {
		nodes[node.ID] = node
	}
	for _, edge := range edgesToDraw(topology) {
		if edge.Kind == api.EdgeKindClient {
			clients[edge.From], isClient[edge.To] = append(clients[edge.From], edge.To), true
			continue
		}
		links[edge.From] = append(links[edge.From],
			fmt.Sprintf("<-> %s (%s)", nodeName(nodes[edge.To]), linkName(edge)))
		links[edge.To] = append(links[edge.To], fmt.Sprintf("<-> %s (%s)", nodeName(nodes[edge.From]), linkName(edge)))
	}
	line := func(branch string, node api.Node) {
		parts := []string{p.paint(cell{nodeName(node), bold}), Escape(nodeRole(node))}
		if troubles := nodeTroubles(node); len(troubles) > 0 {
			parts = append(parts, p.paint(cell{"[" + strings.Join(troubles, ", ") + "]", yellow}))
		}
		p.printf("%s%s\n", branch, strings.Join(append(parts, mapped(links[node.ID], Escape)...), "  "))
	}
	for _, node := range topology.Nodes {
		if isClient[node.ID] && !slices.Contains(node.Roles, api.RoleProvider) {
			continue
		}
		line("", node)
		for i, id := range clients[node.ID] {
			if i < len(clients[node.ID])-1 {
				line("├── ", nodes[id])
			} else {
				line("└── ", nodes[id])
			}
		}
	}
}

// Mermaid prints a flowchart. RDR links are dotted and MDR links thick.
func (p *Printer) Mermaid(topology api.Topology) {
	p.printf("flowchart TB\n  classDef troubled stroke-dasharray: 4 3\n")
	// A cluster may be called "end", so its name cannot be its ID.
	ids := map[string]string{}
	for i, node := range topology.Nodes {
		ids[node.ID] = fmt.Sprintf("n%d", i)
		shape, troubles := `["%s"]`, nodeTroubles(node)
		if slices.Contains(node.Roles, api.RoleProvider) {
			shape = `[("%s")]`
		}
		label := nodeName(node)
		if len(troubles) > 0 {
			label, shape = label+" ("+strings.Join(troubles, ", ")+")", shape+":::troubled"
		}
		p.printf("  %s"+shape+"\n", ids[node.ID], mermaidText(label))
	}
	for _, edge := range edgesToDraw(topology) {
		arrow := "-->"
		if edge.Kind != api.EdgeKindClient {
			line := "<-.->"
			if ptr.Deref(edge.Mode, "") == api.ModeMDR {
				line = "<==>"
			}
			arrow = fmt.Sprintf(`%s|"%s"|`, line, mermaidText(linkName(edge)))
		}
		p.printf("  %s %s %s\n", ids[edge.From], arrow, ids[edge.To])
	}
}

// mermaidText writes as entities all that Mermaid, Markdown or HTML could act on.
func mermaidText(text string) string {
	var safe strings.Builder
	for _, r := range Escape(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -.,()", r) {
			safe.WriteRune(r)
		} else {
			fmt.Fprintf(&safe, "#%d;", r)
		}
	}
	return safe.String()
}
