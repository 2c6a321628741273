package proxied

import (
	"fmt"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// Markup is the name of an unmanaged client of south.
const Markup = `<img src=x onerror="alert(1)">`

// Sample has something for every view and command:
//
//	east, west        providers in a Regional-DR pair, as are their clients east-apps and west-apps
//	metro-a, metro-b  a Metro-DR pair, known from MCO's views
//	north, harbour    free to pair
//	edge              down, with a client
//	south             has an unmanaged client
//	lab               has no storage
func Sample() story.Parts {
	south := story.Provider("south")
	south.Storage[0].Clients = append(south.Storage[0].Clients,
		odf.Client{Name: Markup, ClusterID: story.ID("elsewhere"), ClientID: story.ID("markup")})
	return story.Parts{
		story.MCO(story.Version),
		story.Provider("east", "east-apps", "east-test"), story.Provider("west", "west-apps"),
		story.Plain("east-apps"), story.Plain("east-test"), story.Plain("west-apps"),
		pair("east", "west", story.Peering("east", "west"), "5m"),
		pair("east-apps", "west-apps", story.Peering("east-apps", "west-apps"), "5m"),
		story.External("metro-a", story.ID("ceph")).With(story.ByView),
		story.External("metro-b", story.ID("ceph")).With(story.ByView),
		pair("metro-a", "metro-b", story.MetroPeering("metro-a", "metro-b"), "0m"),
		story.Application("billing", "east", "west"), story.Application("orders", "east-apps", "west-apps"),
		story.Application("ledger", "metro-a", "metro-b"),
		story.Provider("north"), story.Provider("harbour").With(story.NoEndpoint),
		story.Provider("edge", "edge-apps").With(story.Down), story.Plain("edge-apps"),
		south, story.Plain("lab"),
	}
}

func pair(a, b string, peering story.Thing, interval string) story.Parts {
	return story.Parts{peering, story.Policy(a, b, interval), story.DRCluster(a), story.DRCluster(b)}
}

// Large is 3,500 clusters: 100 providers in pairs, each with 34 clients of which 20 are paired. Every 25th provider is
// down.
func Large() story.Parts {
	parts := story.Parts{story.MCO(story.Version)}
	client := func(site, number int) string { return fmt.Sprintf("site-%03d-apps-%02d", site, number) }
	for site := range 100 {
		var clients []string
		for number := range 34 {
			clients, parts = append(clients, client(site, number)), append(parts, story.Plain(client(site, number)))
			if a, b := client(site-1, number), client(site, number); site%2 == 1 && number < 20 {
				parts = append(parts, pair(a, b, story.Peering(a, b), "5m"))
			}
		}
		provider := story.Provider(fmt.Sprintf("site-%03d", site), clients...)
		if site%25 == 3 {
			provider.With(story.Down)
		}
		parts = append(parts, provider)
	}
	return parts
}
