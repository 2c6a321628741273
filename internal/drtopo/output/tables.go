package output

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
)

const (
	none    = "<none>"
	unknown = "<unknown>"
	hidden  = "<hidden>"
)

func describe(value any) cell {
	switch value := value.(type) {
	case cell:
		return value
	case *string:
		return describe(ptr.Deref(value, ""))
	case *bool:
		if value == nil {
			return cell{text: unknown}
		}
		return flag(*value, true)
	case []string:
		return describe(strings.Join(value, ","))
	}
	return cell{text: cmp.Or(fmt.Sprint(value), none)}
}

// flag stands out when it is not the usual value.
func flag(value, usual bool) cell {
	c := cell{text: "False"}
	if value {
		c.text = "True"
	}
	if value != usual {
		c.tone = yellow
	}
	return c
}

func unlessHidden(isHidden bool, value any) any {
	if isHidden {
		return hidden
	}
	return value
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func roleNames(roles []api.Role) []string {
	return mapped(roles, func(role api.Role) string { return string(role) })
}

func reasonCodes(reasons []api.Reason) []string {
	return slices.Compact(mapped(reasons, func(reason api.Reason) string { return string(reason.Code) }))
}

// Clusters prints a table.
func (p *Printer) Clusters(list api.ClusterList) {
	const headings = "NAME* AVAILABLE ROLES? STATE SOURCE? STALE VERSION+ PROVIDER+ PARTNERS+ HEALTH+"
	p.table(headings, mapped(list.Items, func(c api.Cluster) []any {
		return []any{
			c.Name, availability(c), roleNames(c.Roles), c.State, c.Source, staleness(c),
			c.Version, providerOf(c), c.Partners, ptr.Deref(c.Health, unknown),
		}
	}))
}

func availability(c api.Cluster) *bool {
	if c.AvailabilityUnknown {
		return nil
	}
	return &c.Available
}

func staleness(c api.Cluster) cell {
	stale := flag(c.Stale, false)
	if c.StaleSince != nil {
		stale.text = "since " + c.StaleSince.UTC().Format(time.RFC3339)
	}
	return stale
}

func providerOf(c api.Cluster) any {
	if c.Provider == nil {
		return none
	}
	return unlessHidden(c.Provider.Hidden, c.Provider.Cluster)
}

// Providers prints a table.
func (p *Printer) Providers(list api.ProviderList) {
	p.table("CLUSTER* NAME* VERSION TYPE? FSID? PHASE HEALTH STALE", mapped(list.Items, func(s api.Provider) []any {
		return []any{
			s.Cluster, s.Name, s.Version, s.DeploymentType, s.FSID, ptr.Deref(s.Phase, unknown),
			ptr.Deref(s.Health, unknown), flag(s.Stale, false),
		}
	}))
}

// Clients prints a table.
func (p *Printer) Clients(list api.ClientList) {
	p.table("PROVIDER* CLUSTER* NAME* RESOLUTION LOCAL? CONFIRMED STALE", mapped(list.Items, func(c api.Client) []any {
		return []any{
			unlessHidden(c.Provider.Hidden, c.Provider.Cluster), unlessHidden(c.Hidden, c.Cluster),
			unlessHidden(c.Hidden, c.Name),
			c.Resolution, flag(c.Local, c.Local), c.Confirmed, flag(c.Stale, false),
		}
	}))
}

// Pairs prints a table.
func (p *Printer) Pairs(list api.PairList) {
	p.table("CLUSTERS* MODE READY MIRRORPEERS? POLICIES? APPLICATIONS", mapped(list.Items, func(pair api.Pair) []any {
		return []any{
			mapped(pair.Sides, func(side api.PairSide) string { return ptr.Deref(side.Cluster, hidden) }), pair.Mode,
			pair.Ready, pair.MirrorPeers, pair.Policies, pair.Applications,
		}
	}))
}

// Candidates prints a table.
func (p *Printer) Candidates(list api.CandidateList) {
	p.table("CLUSTER* MODE WARNINGS SITE", mapped(list.Items, func(c api.Candidate) []any {
		return []any{c.Cluster, c.Mode, reasonCodes(c.Reasons), c.Site}
	}))
}

const findingHeadings = "SEVERITY CODE* CLUSTERS APPLICATIONS MESSAGE~"

func findingRow(f api.Finding) []any {
	return []any{severity(string(f.Severity)), f.Code, f.Clusters, f.Applications, f.Message}
}

// Findings prints a table, and then each remedy once.
func (p *Printer) Findings(list api.FindingList) {
	if p.csv {
		p.table(findingHeadings+" REMEDY", mapped(list.Items, func(f api.Finding) []any {
			return append(findingRow(f), f.Remedy)
		}))
		return
	}
	p.table(findingHeadings, mapped(list.Items, findingRow))
	if p.NamesOnly || p.NoHeaders {
		return
	}
	p.printf("\n%s\n", p.paint(cell{"Remedies", bold}))
	told := map[string]bool{}
	for _, finding := range list.Items {
		if remedy := string(finding.Code) + ": " + finding.Remedy; !told[remedy] {
			told[remedy] = true
			p.paragraph(2, remedy)
		}
	}
}

func severity(name string) cell {
	return cell{name, map[string]tone{"error": red, "blocker": red, "warning": yellow}[name]}
}

// ClientInfo prints a table of the keys.
func (p *Printer) ClientInfo(info api.ClientInfo) {
	p.table("KEY* PROVIDER VERSION FSID? STALE", mapped(slices.Sorted(maps.Keys(info.Data)), func(key string) []any {
		var entry struct {
			Provider struct {
				Cluster string `json:"providerManagedClusterName"`
				Version string `json:"version"`
				FSID    string `json:"cephClusterFSID"`
			} `json:"providerInfo"`
		}
		_ = json.Unmarshal([]byte(info.Data[key]), &entry) // A value of another form still has a key to show.
		return []any{
			key, entry.Provider.Cluster, entry.Provider.Version, entry.Provider.FSID,
			flag(slices.Contains(info.StaleKeys, key), false),
		}
	}))
}
