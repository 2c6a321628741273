package output

import (
	"encoding/csv"
	"strings"
)

// UseCSV makes every table CSV.
func (p *Printer) UseCSV() { p.csv, p.Terminal, p.Width = true, false, 0 }

func (p *Printer) csvRow(cells []cell) {
	writer := csv.NewWriter(p.out)
	_ = writer.Write(mapped(cells, csvField)) // The printer keeps the error.
	writer.Flush()
}

// csvField puts an apostrophe before what a spreadsheet would run as a formula. That goes for what follows a semicolon
// too, since many locales split a line there.
func csvField(c cell) string {
	if c.text == none {
		return ""
	}
	parts := strings.Split(Escape(c.text), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, `" `), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
