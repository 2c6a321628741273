package aggregate_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// renamed gives the objects with a cluster's name replaced wherever it is a word of its own, but in IDs.
func renamed(t require.TestingT, parts Part, from, to string) (objects Parts) {
	word := regexp.MustCompile(`(^|[^a-zA-Z0-9])` + from + `($|[^a-zA-Z0-9])`)
	for _, object := range parts.Objects() {
		text, err := json.Marshal(object)
		require.NoError(t, err)
		text = regexp.MustCompile(`app-(\w+)-(\w+)`).ReplaceAll(text,
			[]byte("appOf${1}And${2}")) // Its owner chose that.
		var thing Thing
		require.NoError(t, json.Unmarshal(bytes.ReplaceAll(word.ReplaceAll(text, []byte("${1}"+to+"${2}")),
			[]byte("id-"+to), []byte("id-"+from)), &thing))
		objects = append(objects, thing)
	}
	return objects
}

func TestATenantsAnswerDoesNotChangeWhenAHiddenNameDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts, hidden := Part(Random(t)), rapid.SampledFrom(Names).Draw(t, "hidden")
		if rapid.Bool().Draw(t, "a broken chain") {
			parts, hidden = broken(t), rapid.SampledFrom([]string{"b", "q", "p"}).Draw(t, "hidden")
		}
		hides := rapid.Bool().Draw(t, "hides applications")
		answers := func(name string) string {
			view := aggregate.NewView(Fleet(renamed(t, parts, hidden, name)), aggregate.Access{
				Sees: func(other string) bool { return other != name && other != hidden }, HideApplications: hides,
			}).At(&Noon, inventory.SyncTimes{})
			app, _ := view.Application("apps", "shop")
			impact, _ := view.Impact("a")
			runbook, _ := view.Runbook(aggregate.RunbookRequest{Site: named("a"), Origin: "here"})
			text, err := json.Marshal([]any{app, impact, runbook, view.Digest()})
			require.NoError(t, err)
			return strings.ReplaceAll(everything(t, view)+string(text), "},", "},\n")
		}
		// One name sorts before all others, and one after.
		require.Equal(t, answers("0first"), answers("zlast"))
	})
}
