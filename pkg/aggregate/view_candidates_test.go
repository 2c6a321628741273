package aggregate_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

const regionLabel = "topology.kubernetes.io/region"

func labelled(key, value string) func(*Cluster) {
	return func(c *Cluster) { c.Labels = map[string]string{key: value} }
}

func ranked(t *testing.T, view aggregate.View, name, siteLabel string) []string {
	t.Helper()
	candidates, err := view.Candidates(name, aggregate.CandidateFilter{SiteLabel: siteLabel})
	require.NoError(t, err)
	return each(candidates, func(c api.Candidate) string { return c.Cluster })
}

func TestCandidatesComeWithTheFewestWarningsFirst(t *testing.T) {
	view := whole(MCO(Version), Provider("me"), Provider("a").With(Down, NoEndpoint), Provider("b").With(Down),
		Provider("c"), External("d", "ceph"))
	candidates, err := view.Candidates("me", aggregate.CandidateFilter{})
	require.NoError(t, err)
	require.Equal(t, []string{"c", "b", "a"}, each(candidates, func(c api.Candidate) string { return c.Cluster }))

	candidates, err = view.Candidates("me", aggregate.CandidateFilter{Mode: new(api.ModeMDR)})
	require.NoError(t, err)
	require.Empty(t, candidates)
}

func TestAClientIsFirstOfferedTheClientsOfItsProvidersPeer(t *testing.T) {
	view := whole(MCO(Version),
		Provider("p", "me", "p-paired"), Provider("q", "z-peered", "q-paired"),
		Plain("me"), Plain("p-paired"), Plain("q-paired"), Plain("z-peered").With(Down),
		Peering("p-paired", "q-paired"))
	require.Equal(t, []string{"z-peered", "q"}, ranked(t, view, "me", ""))

	unpeered := whole(MCO(Version), Provider("p", "me"), Provider("a-provider", "z-client"), Plain("me"),
		Plain("z-client"))
	require.Equal(t, []string{"z-client", "a-provider"}, ranked(t, unpeered, "me", ""))
	require.Equal(t, []string{"p", "me"}, ranked(t, unpeered, "a-provider", ""))

	sharing := func(name string) *Cluster { return Plain(name).With(Classes(Class("rbd", "storage-p"))) }
	siblings := whole(MCO(Version), Provider("p", "me", "a-sibling"), sharing("me"), sharing("a-sibling"),
		Provider("q").With(Down))
	require.Equal(t, []string{"q", "a-sibling"}, ranked(t, siblings, "me", ""), "the two would fail together")
}

func TestAnotherSiteComesBeforeFewerWarnings(t *testing.T) {
	view := whole(MCO(Version),
		Provider("me").With(func(c *Cluster) { c.Labels = map[string]string{regionLabel: "north", "hall": "1"} }),
		Provider("a-same").With(func(c *Cluster) { c.Labels = map[string]string{regionLabel: "north", "hall": "2"} }),
		Provider("b-unknown"), Provider("c-far").With(labelled(regionLabel, "south"), NoEndpoint),
		Provider("d-claimed").With(func(c *Cluster) { c.Claims = map[string]string{regionLabel: "west"} }))
	require.Equal(t, []string{"d-claimed", "c-far", "b-unknown", "a-same"}, ranked(t, view, "me", ""))
	require.Equal(t, []string{"a-same", "b-unknown", "d-claimed", "c-far"}, ranked(t, view, "me", "hall"))
}
