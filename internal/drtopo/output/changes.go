package output

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
)

// changeHeadings leaves out, on a terminal, the columns that only a script wants.
func (p *Printer) changeHeadings() string {
	if p.Terminal && !p.NamesOnly {
		return "TIME REVISION+ ACTION+ KIND+ KEY+ FIELDS+ SUMMARY~"
	}
	return "TIME REVISION ACTION KIND* KEY* FIELDS SUMMARY~"
}

// Changes prints a table.
func (p *Printer) Changes(list api.ChangeList) {
	p.table(p.changeHeadings(), mapped(list.Items, changeRow))
}

// Gap words a time in which nothing was collected.
func Gap(gap api.Gap) string {
	if gap.To == nil {
		return "nothing has been collected since " + syncTime(&gap.From)
	}
	return "nothing was collected from " + syncTime(&gap.From) + " to " + syncTime(gap.To)
}

// streamLayout has widths that suit most changes, since a stream cannot be measured first.
func (p *Printer) streamLayout() layout {
	widths := []int{20, 20, 8, 11, 44, 24, p.Width}
	l := layout{columns: p.shownColumns(p.changeHeadings())}
	for i, c := range l.columns {
		l.columns[i].width = widths[c.at]
	}
	p.fit(&l)
	return l
}

// ChangeHeadings begins a table that Change goes on with.
func (p *Printer) ChangeHeadings() { p.headings(p.streamLayout()) }

// Change prints one row.
func (p *Printer) Change(change api.Change) {
	p.row(p.streamLayout(), mapped(changeRow(change), describe))
}

func changeRow(c api.Change) []any {
	return []any{c.Time.UTC().Format(time.RFC3339), c.Revision, c.Action, c.Kind, c.Key, changedFields(c), c.Summary}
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
