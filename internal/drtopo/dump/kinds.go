package dump

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/odf-topology/odf-topology/internal/facts"
)

// fileKinds are the hub's kinds, a spoke's own odf-info and groups, and the record of a gather.
var fileKinds = append(slices.Clone(facts.Kinds), facts.SpokeInfos, facts.SpokeGroups, facts.Gathers)

// kinds holds them by their Kubernetes names, in lower case. Several may share a name, as the addons do.
var kinds = func() map[string][]*facts.Kind {
	byName := map[string][]*facts.Kind{}
	for _, kind := range fileKinds {
		name := strings.ToLower(kind.Name)
		byName[name] = append(byName[name], kind)
	}
	return byName
}()

// candidatesFor is nil for an object of no kind that is read. Its apiVersion may be missing.
func candidatesFor(object facts.Object) []*facts.Kind {
	candidates := kinds[strings.ToLower(object.Kind)]
	group, _, _ := strings.Cut(object.APIVersion, "/")
	if candidates != nil && (group == "" || strings.EqualFold(group, cmp.Or(candidates[0].Group, "v1"))) {
		return candidates
	}
	return nil
}

// describeKind is its name, with the name of its objects if they have one.
func describeKind(kind *facts.Kind) string {
	return strings.TrimSpace(kind.Name + " " + kind.ObjectName)
}

func kindNames() string {
	var names []string
	for _, kind := range fileKinds {
		if kind != facts.Gathers {
			names = append(names, describeKind(kind))
		}
	}
	return strings.Join(names, ", ")
}

// isOnHubOnly is false for the kinds that a spoke has too, and that any file may speak of.
func isOnHubOnly(kind *facts.Kind) bool {
	return kind.Group != "" && kind.Name != "ClusterServiceVersion"
}

// isMistyped is true of a kind that would be read but for its punctuation, which no kind has.
func isMistyped(object facts.Object) bool {
	object.Kind = strings.TrimFunc(object.Kind, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return candidatesFor(object) != nil
}
