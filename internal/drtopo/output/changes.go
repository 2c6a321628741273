package output

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/api"
)

const changeHeadings = "TIME REVISION ACTION KIND KEY FIELDS"

// changeWidths suit most changes, since a stream cannot be measured first.
var changeWidths = []int{20, 20, 8, 11, 44}

// Changes prints a table.
func (p *Printer) Changes(list api.ChangeList) {
	p.table(changeHeadings, mapped(list.Items, changeRow))
}

// ChangeHeadings begins a table that Change goes on with.
func (p *Printer) ChangeHeadings() {
	p.row(changeWidths, mapped(strings.Fields(changeHeadings), func(heading string) cell {
		return cell{text: heading}
	}))
}

// Change prints one row.
func (p *Printer) Change(change api.Change) { p.row(changeWidths, mapped(changeRow(change), describe)) }

func changeRow(c api.Change) []any {
	return []any{c.Time.UTC().Format(time.RFC3339), c.Revision, c.Action, c.Kind, c.Key, changedFields(c)}
}

func changedFields(c api.Change) []string {
	var before, after map[string]json.RawMessage
	if c.Before == nil || c.After == nil || json.Unmarshal(*c.Before, &before) != nil ||
		json.Unmarshal(*c.After, &after) != nil {
		return nil
	}
	maps.DeleteFunc(after, func(field string, value json.RawMessage) bool { return bytes.Equal(value, before[field]) })
	return slices.Sorted(maps.Keys(after))
}
