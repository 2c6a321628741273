package output

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const (
	columnGap = 3
	// minProseWidth is the least that a sentence needs beside other columns. With less, it goes below them.
	minProseWidth = 40
	proseIndent   = 4
)

// column is one heading of a table. A mark after it says more: * for a part of the row's name, ? for a column that a
// narrow terminal goes without, + for one that only -o wide has, and ~ for a sentence at the end of the row.
type column struct {
	heading, mark string
	// at is the place of its values in a row.
	at    int
	width int
}

func columnsOf(headings string) (columns []column) {
	for i, field := range strings.Fields(headings) {
		heading := strings.TrimRight(field, "*?+~")
		columns = append(columns, column{heading: heading, mark: field[len(heading):], at: i, width: len(heading)})
	}
	return columns
}

func totalWidth(columns []column) int {
	total := columnGap * (len(columns) - 1)
	for _, c := range columns {
		total += c.width
	}
	return total
}

// layout is how one table is printed.
type layout struct {
	columns []column
	// below is the sentence that found no room beside the others, if any.
	below   []column
	leftOut []string
	wraps   bool
}

// table aligns columns as kubectl does. A row's values are cells, or anything that describe takes.
func (p *Printer) table(headings string, values [][]any) {
	rows := mapped(values, func(row []any) []cell { return mapped(row, describe) })
	columns := p.shownColumns(headings)
	for _, row := range rows {
		for i, c := range columns {
			columns[i].width = max(c.width, ansi.StringWidth(Escape(row[c.at].text)))
		}
	}
	l := layout{columns: columns}
	p.fit(&l)
	p.headings(l)
	for _, row := range rows {
		p.row(l, row)
	}
	if len(l.leftOut) > 0 && !p.NoHeaders {
		p.printf("%s\n", ansi.Wrap("(-o wide adds "+strings.Join(l.leftOut, ", ")+")", p.Width, ""))
	}
}

func (p *Printer) shownColumns(headings string) []column {
	return slices.DeleteFunc(columnsOf(headings), func(c column) bool {
		return c.mark == "+" && !p.Wide || p.NamesOnly && c.mark != "*"
	})
}

// fit leaves out what it may, and wraps the rest. It cuts nothing, since names often differ only at their end.
func (p *Printer) fit(l *layout) {
	width := p.Width
	if width == 0 || p.Wide || p.NamesOnly {
		return
	}
	l.wraps = true
	for i, c := range slices.Backward(l.columns) {
		if c.mark == "?" && l.narrowest() > width {
			l.columns, l.leftOut = slices.Delete(l.columns, i, i+1), slices.Insert(l.leftOut, 0, c.heading)
		}
	}
	if last := len(l.columns) - 1; l.columns[last].mark == "~" && last > 0 && l.narrowest() > width {
		l.columns, l.below = l.columns[:last], []column{l.columns[last]}
		l.below[0].width = max(width-proseIndent, 1)
	}
	if last := &l.columns[len(l.columns)-1]; last.mark == "~" {
		last.width = max(min(last.width, width-totalWidth(l.columns)+last.width), 1)
	}
	for totalWidth(l.columns) > width {
		widest := slices.MaxFunc(l.columns, func(a, b column) int { return a.width - b.width })
		if widest.width == 1 {
			return
		}
		l.columns[slices.Index(l.columns, widest)].width--
	}
}

// narrowest is the width that the table needs if only its sentence is wrapped.
func (l *layout) narrowest() int {
	if last := l.columns[len(l.columns)-1]; last.mark == "~" {
		return totalWidth(l.columns) - last.width + min(last.width, minProseWidth)
	}
	return totalWidth(l.columns)
}

func (p *Printer) headings(l layout) {
	if p.NoHeaders || p.NamesOnly {
		return
	}
	cells := make([]cell, l.columns[len(l.columns)-1].at+1)
	for _, c := range l.columns {
		cells[c.at].text = c.heading
	}
	l.below = nil
	p.row(l, cells)
}

func (p *Printer) row(l layout, cells []cell) {
	shown := mapped(l.columns, func(c column) cell { return cells[c.at] })
	switch {
	case p.csv:
		p.csvRow(shown)
	case p.NamesOnly:
		p.printf("%s\n", strings.Join(mapped(shown, func(c cell) string { return Escape(c.text) }), "/"))
	default:
		p.lines("", l.columns, cells, l.wraps)
		p.lines(strings.Repeat(" ", proseIndent), l.below, cells, l.wraps)
	}
}

// lines prints cells side by side, each on as many lines as it takes.
func (p *Printer) lines(indent string, columns []column, cells []cell, wraps bool) {
	height := 0
	texts := mapped(columns, func(c column) []string {
		text := Escape(cells[c.at].text)
		if wraps {
			text = wrap(text, c.width)
		}
		height = max(height, 1+strings.Count(text, "\n"))
		return strings.Split(text, "\n")
	})
	for number := range height {
		padding := indent
		for i, c := range columns {
			text := ""
			if number < len(texts[i]) && texts[i][number] != "" {
				text = texts[i][number]
				p.printf("%s%s", padding, p.paint(cell{text, cells[c.at].tone}))
				padding = ""
			}
			padding += strings.Repeat(" ", max(c.width-ansi.StringWidth(text), 0)+columnGap)
		}
		p.printf("\n")
	}
}

// wrap breaks at spaces, hyphens and commas, and inside a word that is too long.
func wrap(text string, width int) string {
	return ansi.Hardwrap(ansi.Wrap(text, width, ","), width, false)
}

// paragraph keeps its indent on a terminal that it is too long for.
func (p *Printer) paragraph(indent int, text string) {
	p.lines(strings.Repeat(" ", indent), []column{{width: p.Width - indent}}, []cell{{text: text}}, p.Width > indent)
}
