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

// changeHeadings leaves out, on a terminal, the columns that only a script wants.
func (p *Printer) changeHeadings() string {
	if p.Terminal {
		return "TIME SUMMARY"
	}
	return "TIME REVISION ACTION KIND KEY FIELDS SUMMARY"
}

// changeWidths suit most changes, since a stream cannot be measured first.
var changeWidths = []int{20, 20, 8, 11, 44, 24}

// Changes prints a table.
func (p *Printer) Changes(list api.ChangeList) {
	p.table(p.changeHeadings(), mapped(list.Items, p.changeRow))
}

// ChangeHeadings begins a table that Change goes on with.
func (p *Printer) ChangeHeadings() {
	p.row(changeWidths, mapped(strings.Fields(p.changeHeadings()), func(heading string) cell {
		return cell{text: heading}
	}))
}

// Change prints one row.
func (p *Printer) Change(change api.Change) {
	p.row(changeWidths, mapped(p.changeRow(change), describe))
}

func (p *Printer) changeRow(c api.Change) []any {
	at := c.Time.UTC().Format(time.RFC3339)
	if p.Terminal {
		return []any{at, c.Summary}
	}
	return []any{at, c.Revision, c.Action, c.Kind, c.Key, changedFields(c), c.Summary}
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
