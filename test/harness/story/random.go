package story

import (
	"flag"
	"slices"

	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/internal/odf"
)

// Names are the clusters that a random story draws from. None is part of another, or of a word in a message.
var Names = []string{"alfa7", "bravo7", "charlie7", "delta7", "echo7", "foxtrot7", "golf7"}

// Seed makes property tests repeat. Call it from TestMain; -rapid.seed and -rapid.checks still override it.
func Seed() {
	if err := flag.Set("rapid.seed", "20260301"); err != nil {
		panic(err)
	}
}

// Random draws a small fleet with much that is wrong in it.
func Random(t *rapid.T) Parts {
	var parts Parts
	for _, name := range Names {
		if !rarely(t, "absent") {
			parts = append(parts, randomCluster(t, name))
		}
	}
	pairs := rapid.SliceOfNDistinct(rapid.SliceOfNDistinct(anyName, 2, 2, rapid.ID), 0, 3, func(two []string) string {
		return two[0] + two[1]
	})
	for _, two := range pairs.Draw(t, "pairs") {
		a, b := two[0], two[1]
		if !rarely(t, "no peering") {
			parts = append(parts,
				rapid.SampledFrom([]Thing{Peering(a, b), MetroPeering(a, b), Peering(a, b).Restored()}).
					Draw(t, "peering"))
		}
		if !rarely(t, "no policy") {
			parts = append(parts, Policy(a, b, rapid.SampledFrom([]string{"5m", "0m"}).Draw(t, "interval")),
				Application("app-"+a+"-"+b, a, b))
		}
	}
	if rarely(t, "fence") {
		parts = append(parts, Fenced(anyName.Draw(t, "fenced")))
	}
	if !rarely(t, "no MCO") {
		parts = append(parts, MCO(Version))
	}
	if rarely(t, "client-info") {
		parts = append(parts, MCOKnows(Names[0]+"_client", Names[1]+"_client", Names[2]+"_external"))
	}
	return parts
}

var anyName = rapid.SampledFrom(Names)

// rarely is true about one time in eight. rapid favours the ends of a range, so the middle is taken.
func rarely(t *rapid.T, label string) bool { return rapid.IntRange(0, 7).Draw(t, label) == 4 }

func randomCluster(t *rapid.T, name string) *Cluster {
	var c *Cluster
	switch rapid.SampledFrom([]string{"provider", "provider", "plain", "plain", "external", "legacy"}).Draw(t, "kind") {
	case "provider":
		remote := rapid.SliceOfNDistinct(anyName, 0, 2, rapid.ID).Draw(t, "clients")
		c = Provider(name, slices.DeleteFunc(remote, func(client string) bool { return client == name })...)
		for _, edit := range []func(*Cluster){
			NoLocalClient, NoEndpoint, At("4.20.0"), OnCeph("shared"), Key("stray", "{"), blankClient,
		} {
			if rarely(t, "fault") {
				edit(c)
			}
		}
	case "external":
		c = External(name, rapid.SampledFrom([]string{"shared", "other"}).Draw(t, "fsid"))
	case "legacy":
		c = Legacy(name)
	default:
		c = Plain(name)
	}
	c.ByView, c.NoIDLabel, c.NotJoined = rapid.Bool().Draw(t, "by view"), rarely(t, "no label"), rarely(t, "not joined")
	if rarely(t, "down") {
		Down(c)
	}
	if rarely(t, "twin") {
		c.ID = ID(anyName.Draw(t, "twin of"))
	}
	return c
}

func blankClient(c *Cluster) { c.Storage[0].Clients = append(c.Storage[0].Clients, odf.Client{}) }
