package aggregate

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
)

// protectionOrder goes from best to worst.
var protectionOrder = []api.Protection{
	api.ProtectionProtected, api.ProtectionAtRisk, api.ProtectionUnknown, api.ProtectionUnprotected,
}

// DiffFrom says what got worse and what got better since an earlier view. The caller fills in the revisions.
func (v View) DiffFrom(earlier View) api.Diff {
	before, after := earlier.Findings(FindingFilter{}), v.Findings(FindingFilter{})
	// Findings that are word for word the same must not be taken for the rewording of another.
	before, after = unmatched(before, after, exactKeys), unmatched(after, before, exactKeys)
	return api.Diff{
		Appeared: unmatched(after, before, causeKeys), Cleared: unmatched(before, after, causeKeys),
		Applications: diffApplications(earlier.Applications(ApplicationFilter{}), v.Applications(ApplicationFilter{})),
	}
}

// unmatched gives the findings with a key that none of the others has at the same severity or above.
func unmatched(list, others []api.Finding, keysOf func(api.Finding) []string) []api.Finding {
	rank := func(f api.Finding) int { return len(severityOrder) - slices.Index(severityOrder, f.Severity) }
	worst := map[string]int{}
	for _, other := range others {
		for _, key := range keysOf(other) {
			worst[key] = max(worst[key], rank(other))
		}
	}
	return slices.DeleteFunc(append([]api.Finding{}, list...), func(f api.Finding) bool {
		return !slices.ContainsFunc(keysOf(f), func(key string) bool { return worst[key] < rank(f) })
	})
}

func placeOf(f api.Finding) string { return string(f.Code) + " " + strings.Join(f.Clusters, ",") }

func exactKeys(f api.Finding) []string {
	return []string{placeOf(f) + " " + string(f.Severity) + " " + f.Message}
}

// causeKeys leave out the message, which may hold a lag or a count that changes while the fault stays.
func causeKeys(f api.Finding) []string {
	if len(f.Objects) == 0 {
		return []string{placeOf(f)}
	}
	keys := make([]string, len(f.Objects))
	for i, object := range f.Objects {
		keys[i] = placeOf(f) + " " + object.Kind + "/" + ptr.Deref(object.Namespace, "") + "/" + object.Name
	}
	return keys
}

func diffApplications(before, after []api.Application) []api.ApplicationDiff {
	byName := map[[2]string]*api.ApplicationDiff{}
	entry := func(app api.Application) *api.ApplicationDiff {
		key := [2]string{app.Namespace, app.Name}
		if byName[key] == nil {
			byName[key] = &api.ApplicationDiff{Namespace: app.Namespace, Name: app.Name}
		}
		return byName[key]
	}
	for _, app := range before {
		entry(app).Before = &api.ApplicationState{Cluster: app.Cluster, Protection: app.Protection}
	}
	for _, app := range after {
		entry(app).After = &api.ApplicationState{Cluster: app.Cluster, Protection: app.Protection}
	}
	diffs := []api.ApplicationDiff{}
	for _, diff := range byName {
		diff.Trend = trendOf(diff.Before, diff.After)
		if diff.Trend != "" {
			diffs = append(diffs, *diff)
		}
	}
	slices.SortFunc(diffs, func(a, b api.ApplicationDiff) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return diffs
}

// trendOf is empty if nothing differs.
func trendOf(before, after *api.ApplicationState) api.Trend {
	switch {
	case before == nil:
		return api.TrendAdded
	case after == nil:
		return api.TrendRemoved
	case slices.Index(protectionOrder, after.Protection) > slices.Index(protectionOrder, before.Protection):
		return api.TrendWorse
	case after.Protection != before.Protection:
		return api.TrendBetter
	case !ptr.Equal(before.Cluster, after.Cluster):
		return api.TrendMoved
	}
	return ""
}
