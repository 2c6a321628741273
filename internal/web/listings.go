package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
)

// listing says how a list is searched and sorted. It looks at the answers alone, so it tells nothing that is hidden.
type listing[T any] struct {
	names func(*T) []*string
	// keys has each value of sort, but for those that the list has already. A key is nil if it is not known.
	keys map[string]func(*T) *string
}

func (l listing[T]) rearranges(query url.Values) bool {
	return query.Get("q") != "" || l.keys[query.Get("sort")] != nil || query.Get("order") == string(api.SortOrderDesc)
}

// arrange applies q, sort and order.
func (l listing[T]) arrange(items []T, query url.Values) []T {
	if !l.rearranges(query) {
		return items
	}
	wanted, key := strings.ToLower(strings.TrimSpace(query.Get("q"))), l.keys[query.Get("sort")]
	type row struct {
		item *T
		key  *string
	}
	var rows []row
	for i := range items {
		item := &items[i]
		if wanted != "" && !slices.ContainsFunc(l.names(item), func(name *string) bool {
			return name != nil && strings.Contains(strings.ToLower(*name), wanted)
		}) {
			continue
		}
		rows = append(rows, row{item: item})
		if key != nil {
			rows[len(rows)-1].key = key(item)
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int {
		const last = "\xff"
		return cmp.Compare(ptr.Deref(a.key, last), ptr.Deref(b.key, last))
	})
	if query.Get("order") == string(api.SortOrderDesc) {
		slices.Reverse(rows)
	}
	arranged := make([]T, len(rows))
	for i, row := range rows {
		arranged[i] = *row.item
	}
	return arranged
}

func pointers(texts []string) (all []*string) {
	for i := range texts {
		all = append(all, &texts[i])
	}
	return all
}

func numberKey(n int) *string { return new(fmt.Sprintf("%010d", n)) }

// rankKey sorts by a place in a list, and is nil for what is not in it.
func rankKey[T comparable](value T, order ...T) *string {
	if rank := slices.Index(order, value); rank >= 0 {
		return numberKey(rank)
	}
	return nil
}

func healthKey(health *string) *string {
	return rankKey(ptr.Deref(health, ""), "HEALTH_ERR", "HEALTH_WARN", "HEALTH_OK")
}

// versionKey puts 4.9 before 4.10.
func versionKey(text *string) *string {
	parsed, err := version.ParseGeneric(ptr.Deref(text, ""))
	if err != nil {
		return nil
	}
	return new(fmt.Sprintf("%010d", parsed.Components()))
}

func namesOfCluster(c *api.Cluster) []*string { return []*string{&c.Name, c.ClientName, c.ID} }

var clusterListing = listing[api.Cluster]{namesOfCluster, map[string]func(*api.Cluster) *string{
	"version":  func(c *api.Cluster) *string { return versionKey(c.Version) },
	"provider": func(c *api.Cluster) *string { return ptr.Deref(c.Provider, api.ProviderRef{}).Cluster },
	"partner":  func(c *api.Cluster) *string { return cmp.Or(pointers(c.Partners)...) },
	"health":   func(c *api.Cluster) *string { return healthKey(c.Health) },
}}

var candidateListing = listing[api.Candidate]{
	func(c *api.Candidate) []*string { return namesOfCluster(&c.Details) },
	map[string]func(*api.Candidate) *string{
		"cluster": func(c *api.Candidate) *string { return &c.Cluster },
		"site":    func(c *api.Candidate) *string { return c.Site },
		"version": func(c *api.Candidate) *string { return versionKey(c.Details.Version) },
	},
}

var providerListing = listing[api.Provider]{
	func(p *api.Provider) []*string { return []*string{&p.Cluster, &p.Name, p.FSID} },
	map[string]func(*api.Provider) *string{
		"name":    func(p *api.Provider) *string { return &p.Name },
		"version": func(p *api.Provider) *string { return versionKey(p.Version) },
		"health":  func(p *api.Provider) *string { return healthKey(p.Health) },
	},
}

var clientListing = listing[api.Client]{
	func(c *api.Client) []*string {
		return []*string{c.Name, c.Cluster, c.ClusterID, c.ClientID, c.Provider.Cluster}
	},
	map[string]func(*api.Client) *string{
		"cluster": func(c *api.Client) *string { return c.Cluster },
		"name":    func(c *api.Client) *string { return c.Name },
	},
}

var pairListing = listing[api.Pair]{
	func(p *api.Pair) []*string { return pointers(slices.Concat(p.Clusters, p.MirrorPeers, p.Policies)) },
	map[string]func(*api.Pair) *string{
		"mode":         func(p *api.Pair) *string { return new(string(p.Mode)) },
		"applications": func(p *api.Pair) *string { return numberKey(p.Applications) },
		"ready": func(p *api.Pair) *string {
			if p.Ready == nil {
				return nil
			}
			return rankKey(*p.Ready, false, true)
		},
	},
}

// findingListing searches the message too, which has the names of clients and applications.
var findingListing = listing[api.Finding]{
	func(f *api.Finding) []*string {
		return append(pointers(f.Clusters), new(string(f.Code)), &f.Message, &f.Remedy)
	},
	map[string]func(*api.Finding) *string{
		"code":         func(f *api.Finding) *string { return new(string(f.Code)) },
		"applications": func(f *api.Finding) *string { return numberKey(f.Applications) },
	},
}

var applicationListing = listing[api.Application]{
	func(a *api.Application) []*string {
		return []*string{new(a.Namespace + "/" + a.Name), a.Cluster, a.Policy}
	},
	map[string]func(*api.Application) *string{
		"cluster": func(a *api.Application) *string { return a.Cluster },
		"protection": func(a *api.Application) *string {
			return rankKey(a.Protection,
				api.ProtectionUnprotected, api.ProtectionUnknown, api.ProtectionAtRisk, api.ProtectionProtected)
		},
	},
}

var policyListing = listing[api.Policy]{
	func(p *api.Policy) []*string { return append(pointers(p.Clusters), &p.Name) },
	map[string]func(*api.Policy) *string{
		"mode":  func(p *api.Policy) *string { return new(string(p.Mode)) },
		"state": func(p *api.Policy) *string { return new(string(p.State)) },
	},
}

var coverageListing = listing[api.Coverage]{
	func(c *api.Coverage) []*string { return append(pointers(c.Applications), &c.Cluster, c.Namespace) },
	map[string]func(*api.Coverage) *string{"namespace": func(c *api.Coverage) *string { return c.Namespace }},
}

var actionListing = listing[api.RecordedAction]{
	names: func(a *api.RecordedAction) []*string { return []*string{&a.Namespace, &a.Name, a.From, a.To} },
}
