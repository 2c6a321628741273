package aggregate

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/pkg/aggregate/script"
)

// maxSummary bounds a summary, in characters.
const maxSummary = 300

// trait is one thing about a fact that a summary tells of.
type trait struct{ name, value string }

// Summary says what changed, in one line and by name. The clusters are those that the change touches.
func (c Change) Summary(clusters []string) string {
	subject, added, removed := introduce(c.Fact(), clusters)
	var text string
	switch {
	case c.Before == nil:
		text = added
	case c.After == nil:
		text = removed
	default:
		text = subject + ": " + c.describeEdit()
	}
	if runes := []rune(text); len(runes) > maxSummary {
		text = string(runes[:maxSummary-1]) + "…"
	}
	return script.Printable(text)
}

// introduce gives a fact's name, and the sentences for its coming and its going.
func introduce(fact Fact, clusters []string) (subject, added, removed string) {
	var detail string
	switch fact := fact.(type) {
	case *Cluster:
		return fact.Name, fact.Name + " is now a managed cluster", fact.Name + " is no longer a managed cluster"
	case *Provider:
		storage := fact.Cluster + ": StorageCluster " + fact.Name
		return fact.Cluster, storage + " is now reported", storage + " is no longer reported"
	case *Client:
		name, role := fmt.Sprintf("%q", fact.Name), "a client of "+fact.ProviderCluster
		if i := slices.IndexFunc(clusters, func(c string) bool { return c != fact.ProviderCluster }); i >= 0 {
			name = clusters[i]
		}
		return name + ", " + role, name + " is now " + role, name + " is no longer " + role
	case *MCO:
		return "MCO", strings.TrimSpace("MCO "+fact.Version) + " was found", "MCO is no longer found"
	case *MCOEntry:
		subject = "odf-client-info key " + fact.Name
		return subject, subject + " was added", subject + " was removed"
	case *CollectorCondition:
		if fact.Type == ConditionThrottled {
			return fact.Subject, fact.Subject + ": its edits are stored late", fact.Subject + ": its edits are on time"
		}
		subject = fact.Subject + " objects"
		if fact.Type == ConditionNotServed {
			return subject, subject + " are not served: their CRD is missing", subject + " are served"
		}
		return subject, subject + " cannot be listed", subject + " can be listed again"
	case *Application:
		detail = " under " + fact.Policy
	case *MirrorPeer, *DRPolicy:
		detail = " for " + joinWithAnd(fact.Mentions())
	}
	subject = string(fact.Kind()) + " " + fact.Key()
	return subject, subject + " was created" + detail, subject + " was deleted"
}

func (c Change) describeEdit() string {
	var edits []string
	before, after := traitsOf(c.Before), traitsOf(c.After)
	for i := range after {
		if old, current := before[i].value, after[i].value; old != current {
			edit := after[i].name + " " + cmp.Or(old, "none") + " → " + cmp.Or(current, "none")
			edits = append(edits, strings.TrimSpace(edit))
		}
	}
	if cluster, ok := c.After.(*Cluster); ok {
		old := c.Before.(*Cluster)
		edits = slices.Concat(edits, describeMapEdits("label", old.Labels, cluster.Labels),
			describeMapEdits("claim", old.Claims, cluster.Claims))
	}
	if len(edits) > 0 {
		return strings.Join(edits, "; ")
	}
	fields := c.changedFields()
	if slices.Equal(fields, []string{"observedAt"}) {
		return "it reported a change to its storage"
	}
	return joinWithAnd(fields) + " changed"
}

func describeMapEdits(what string, before, after map[string]string) (edits []string) {
	for _, key := range distinct(slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))...) {
		if before[key] != after[key] {
			edits = append(edits,
				fmt.Sprintf("%s %s %s → %s", what, key, cmp.Or(before[key], "none"), cmp.Or(after[key], "none")))
		}
	}
	return edits
}

// changedFields gives the JSON names, for an edit of something that is no trait.
func (c Change) changedFields() (names []string) {
	before, after := reflect.ValueOf(c.Before).Elem(), reflect.ValueOf(c.After).Elem()
	for i := range after.NumField() {
		if !reflect.DeepEqual(before.Field(i).Interface(), after.Field(i).Interface()) {
			names = append(names, after.Type().Field(i).Tag.Get("json"))
		}
	}
	if len(names) == 0 {
		return []string{"a message"} // It was taken out for this caller.
	}
	return names
}
