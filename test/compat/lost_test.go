//go:build integration

package compat

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// conditionOf gives the condition whose status a recorded field held. The value must be there now.
var conditionOf = map[string]string{"peerReady": "peerReadiness", "validated": "validation"}

// lost names each value of a recorded JSON document that today's lacks or has changed. Added fields are allowed.
func lost(path string, recorded, today any) (losses []string) {
	switch recorded := recorded.(type) {
	case map[string]any:
		fields, ok := today.(map[string]any)
		if !ok {
			return []string{fmt.Sprintf("%s: was an object, is %v", path, today)}
		}
		for _, name := range slices.Sorted(maps.Keys(recorded)) {
			value, present := fields[name]
			if condition, hasMoved := fields[conditionOf[name]]; hasMoved && !present {
				status, _ := condition.(map[string]any)
				value, present = map[any]any{"True": true, "False": false}[status["status"]], true
			}
			if !present {
				losses = append(losses, path+"."+name+": is gone")
				continue
			}
			losses = append(losses, lost(path+"."+name, recorded[name], value)...)
		}
	case []any:
		items, ok := today.([]any)
		if !ok || len(items) != len(recorded) {
			return []string{fmt.Sprintf("%s: had %d items, is %.300s", path, len(recorded), fmt.Sprint(today))}
		}
		for i := range recorded {
			losses = append(losses, lost(fmt.Sprintf("%s[%d]", path, i), recorded[i], items[i])...)
		}
	default:
		// A summary may tell of more fields.
		if strings.HasSuffix(path, ".summary") && strings.HasPrefix(fmt.Sprint(today), fmt.Sprint(recorded, "; ")) {
			return nil
		}
		if recorded != today {
			return []string{fmt.Sprintf("%s: was %#v, is %#v", path, recorded, today)}
		}
	}
	return losses
}

// without copies a JSON document, less the named fields at any depth.
func without(document any, names ...string) any {
	switch document := document.(type) {
	case map[string]any:
		kept := map[string]any{}
		for name, value := range document {
			if !slices.Contains(names, name) {
				kept[name] = without(value, names...)
			}
		}
		return kept
	case []any:
		kept := make([]any, len(document))
		for i, item := range document {
			kept[i] = without(item, names...)
		}
		return kept
	}
	return document
}

func TestOnlyAnAddedFieldIsNoLoss(t *testing.T) {
	recorded := decode[any](t, `{"items": [{"name": "east", "since": null}]}`)
	for today, want := range map[string][]string{
		`{"items": [{"name": "east", "since": null, "new": 1}]}`: nil,
		`{"items": [{"name": "west", "since": null}]}`:           {`.items[0].name: was "east", is "west"`},
		`{"items": [{"name": "east", "since": 1}]}`:              {`.items[0].since: was <nil>, is 1`},
		`{"items": [{"name": "east"}]}`:                          {".items[0].since: is gone"},
		`{"items": [null]}`:                                      {".items[0]: was an object, is <nil>"},
		`{"items": []}`:                                          {".items: had 1 items, is []"},
		`{"items": [1, 2]}`:                                      {".items: had 1 items, is [1 2]"},
	} {
		require.Equal(t, want, lost("", recorded, decode[any](t, today)), today)
	}
}
