package aggregate

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
	"github.com/odf-topology/odf-topology/pkg/aggregate/runbook/script"
)

// maxSummary bounds a summary, in characters.
const maxSummary = 300

// trait is one thing about a fact that a summary tells of.
type trait struct{ name, value string }

// Summarize says what changed, in one line and by name. The clusters are those that the change touches.
func Summarize(c inventory.Change, clusters []string) string {
	subject, added, removed := introduce(c.Fact(), clusters)
	var text string
	switch {
	case c.Before == nil:
		text = added
	case c.After == nil:
		text = removed
	default:
		text = subject + ": " + describeEdit(c)
	}
	if runes := []rune(text); len(runes) > maxSummary {
		text = string(runes[:maxSummary-1]) + "…"
	}
	return script.Printable(text)
}

// introduce gives a fact's name, and the sentences for its coming and its going.
func introduce(fact inventory.Fact, clusters []string) (subject, added, removed string) {
	var detail string
	switch fact := fact.(type) {
	case *inventory.Cluster:
		return fact.Name, fact.Name + " is now a managed cluster", fact.Name + " is no longer a managed cluster"
	case *inventory.Provider:
		storage := fact.Cluster + ": StorageCluster " + fact.Name
		return fact.Cluster, storage + " is now reported", storage + " is no longer reported"
	case *inventory.Client:
		name, role := fmt.Sprintf("%q", fact.Name), "a client of "+fact.ProviderCluster
		if i := slices.IndexFunc(clusters, func(c string) bool { return c != fact.ProviderCluster }); i >= 0 {
			name = clusters[i]
		}
		return name + ", " + role, name + " is now " + role, name + " is no longer " + role
	case *inventory.MCO:
		return "MCO", strings.TrimSpace("MCO "+fact.Version) + " was found", "MCO is no longer found"
	case *inventory.MCOEntry:
		subject = "odf-client-info key " + fact.Name
		return subject, subject + " was added", subject + " was removed"
	case *inventory.CollectorCondition:
		if fact.Type == inventory.ConditionThrottled {
			return fact.Subject, fact.Subject + ": its edits are stored late", fact.Subject + ": its edits are on time"
		}
		subject = fact.Subject + " objects"
		if fact.Type == inventory.ConditionNotServed {
			return subject, subject + " are not served: their CRD is missing", subject + " are served"
		}
		return subject, subject + " cannot be listed", subject + " can be listed again"
	case *inventory.Application:
		detail = " under " + fact.Policy
	case *inventory.MirrorPeer, *inventory.DRPolicy:
		detail = " for " + phrase.JoinWithAnd(fact.Mentions())
	}
	subject = string(fact.Kind()) + " " + fact.Key()
	return subject, subject + " was created" + detail, subject + " was deleted"
}

func describeEdit(c inventory.Change) string {
	var edits []string
	before, after := traitsOf(c.Before), traitsOf(c.After)
	for i := range after {
		if old, current := before[i].value, after[i].value; old != current {
			edit := after[i].name + " " + cmp.Or(old, "none") + " → " + cmp.Or(current, "none")
			edits = append(edits, strings.TrimSpace(edit))
		}
	}
	if cluster, ok := c.After.(*inventory.Cluster); ok {
		old := c.Before.(*inventory.Cluster)
		edits = slices.Concat(edits, describeMapEdits("label", old.Labels, cluster.Labels),
			describeMapEdits("claim", old.Claims, cluster.Claims))
	}
	fields := untoldFields(c)
	if len(edits) == 0 && slices.Equal(fields, []string{"observedAt"}) {
		return "it reported a change to its storage"
	}
	if len(edits) > 0 {
		fields = slices.DeleteFunc(fields, func(name string) bool { return slices.Contains(bookkeeping, name) })
	} else if len(fields) == 0 {
		fields = []string{"a message"} // It was taken out for this caller.
	}
	if len(fields) > 0 {
		edits = append(edits, phrase.JoinWithAnd(fields)+" changed")
	}
	return strings.Join(edits, "; ")
}

func describeMapEdits(what string, before, after map[string]string) (edits []string) {
	for _, key := range generic.Distinct(slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))...) {
		if before[key] != after[key] {
			edits = append(edits,
				fmt.Sprintf("%s %s %s → %s", what, key, cmp.Or(before[key], "none"), cmp.Or(after[key], "none")))
		}
	}
	return edits
}

// bookkeeping are the fields that only follow others, and so are not told beside them.
var bookkeeping = []string{
	"labels", "claims", "observedAt", "staleSince", "unavailableSince", "seenCurrent", "generation", "fenced",
	"actionStartTime", "actionEndTime", "actionSeenAt", "actionMinutes", "settling", "isOutdated", "lastSyncTime",
	"syncedBeforeAction", "lastTestedAt", "lastAction", "home",
}

// untoldFields gives the JSON names of the changed fields that move no trait, so a new field is told too.
func untoldFields(c inventory.Change) (names []string) {
	before, after := reflect.ValueOf(c.Before).Elem(), reflect.ValueOf(c.After).Elem()
	for i := range after.NumField() {
		if reflect.DeepEqual(before.Field(i).Interface(), after.Field(i).Interface()) {
			continue
		}
		undone := reflect.New(after.Type())
		undone.Elem().Set(after)
		undone.Elem().Field(i).Set(before.Field(i))
		if slices.Equal(traitsOf(undone.Interface().(inventory.Fact)), traitsOf(c.After)) {
			names = append(names, after.Type().Field(i).Tag.Get("json"))
		}
	}
	return names
}
