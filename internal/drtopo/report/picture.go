package report

import (
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
)

// The sizes in the picture, whose font has a fixed width.
const (
	characterWidth = 8
	boxPadding     = 24
	linkWidth      = 190
)

// Picture has one row for each DR link, and one for each other cluster that has storage.
type Picture struct {
	Rows []Row
	// BoxWidth fits the longest label. The link starts there, and the right box at RightX.
	BoxWidth, MiddleX, RightX, Width int
}

// Row is a cluster, and its partner if it has one.
type Row struct {
	Left, Right *Box
	Link, Tone  string
}

// Box is one cluster. Its tone is a class of the style sheet.
type Box struct{ Name, Detail, Tone string }

// Picture lays out the topology.
func (r Report) Picture() Picture {
	boxes, picture, linked := boxesOf(r.Topology), Picture{}, map[string]bool{}
	for _, edge := range r.Topology.Edges {
		if edge.Kind != api.EdgeKindClient {
			row := Row{Left: boxes[edge.From], Right: boxes[edge.To]}
			row.Link, row.Tone = describeLink(edge)
			picture.Rows, linked[edge.From], linked[edge.To] = append(picture.Rows, row), true, true
		}
	}
	for _, node := range r.Topology.Nodes {
		if !linked[node.ID] && (len(node.Roles) > 0 || node.Kind != api.NodeKindCluster) {
			picture.Rows = append(picture.Rows, Row{Left: boxes[node.ID]})
		}
	}
	for _, box := range boxes {
		longest := max(utf8.RuneCountInString(box.Name), utf8.RuneCountInString(box.Detail))
		picture.BoxWidth = max(picture.BoxWidth, longest*characterWidth+boxPadding)
	}
	picture.MiddleX, picture.RightX = picture.BoxWidth+linkWidth/2, picture.BoxWidth+linkWidth
	picture.Width = picture.RightX + picture.BoxWidth
	return picture
}

func boxesOf(topology api.Topology) map[string]*Box {
	boxes, providers := map[string]*Box{}, map[string][]string{}
	for _, node := range topology.Nodes {
		boxes[node.ID] = &Box{Name: ptr.Deref(node.Name, "(hidden or unnamed)")}
	}
	for _, edge := range topology.Edges {
		if edge.Kind == api.EdgeKindClient {
			providers[edge.To] = append(providers[edge.To], "client of "+boxes[edge.From].Name)
		}
	}
	for _, node := range topology.Nodes {
		details, box := providers[node.ID], boxes[node.ID]
		if slices.Contains(node.Roles, api.RoleProvider) {
			details = append(details, "provider")
		}
		switch {
		case node.Kind != api.NodeKindCluster:
			details, box.Tone = append(details, "not managed"), "Unknown"
		case node.Available == nil:
			details, box.Tone = append(details, "availability unknown"), "Unknown"
		case !*node.Available:
			details, box.Tone = append(details, "down"), "error"
		case node.Stale:
			details, box.Tone = append(details, "stale"), "warning"
		}
		box.Detail = strings.Join(details, ", ")
	}
	return boxes
}

func describeLink(edge api.Edge) (text, tone string) {
	mode := string(ptr.Deref(edge.Mode, ""))
	switch {
	case edge.Kind == api.EdgeKindProviderLink:
		return "mirror for clients", ""
	case edge.Ready == nil:
		return mode + ", state unknown", "Unknown"
	case *edge.Ready:
		return mode + ", ready", ""
	}
	return mode + ", not ready", "error"
}
