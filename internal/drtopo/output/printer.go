// Package output writes the API's answers for a terminal: tables, verdicts, a tree, a script, Mermaid, CSV,
// JSON and YAML.
// Text from a cluster never reaches the terminal as a control character. It must not import HTTP or the rules.
package output

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"sigs.k8s.io/yaml"
)

// Printer buffers its output, and keeps the first error for Flush.
type Printer struct {
	// Terminal is true if a person reads the output, and no script.
	Terminal bool
	// Width is the terminal's, which tables are fitted to, or 0.
	Width int
	// Wide adds columns, and fits nothing. NamesOnly leaves of each row only its name.
	Wide, NamesOnly, NoHeaders bool

	out    *bufio.Writer
	colour bool
	csv    bool
}

// New makes a printer, which uses colour only if asked to.
func New(out io.Writer, colour bool) *Printer {
	return &Printer{out: bufio.NewWriter(out), colour: colour}
}

// Flush writes what has been printed.
func (p *Printer) Flush() error { return p.out.Flush() }

func (p *Printer) printf(format string, args ...any) { _, _ = fmt.Fprintf(p.out, format, args...) }

// Escape spells out what a terminal would act on, or hide.
func Escape(text string) string {
	return replaceUnprintable(text, func(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") })
}

func replaceUnprintable(text string, spell func(rune) string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(spell(r))
		}
	}
	return safe.String()
}

// An ANSI colour.
type tone string

const (
	plain  tone = ""
	bold   tone = "1"
	red    tone = "31"
	green  tone = "32"
	yellow tone = "33"
)

// cell is text that has yet to be escaped, and its colour.
type cell struct {
	text string
	tone tone
}

func (p *Printer) paint(c cell) string {
	if !p.colour || c.tone == plain {
		return Escape(c.text)
	}
	return "\x1b[" + string(c.tone) + "m" + Escape(c.text) + "\x1b[0m"
}

// JSON prints a value, indented.
func (p *Printer) JSON(value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err == nil {
		p.printf("%s\n", escapeJSON(text))
	}
	return err
}

// JSONLine prints a value on one line.
func (p *Printer) JSONLine(value any) error {
	text, err := json.Marshal(value)
	if err == nil {
		p.printf("%s\n", escapeJSON(text))
	}
	return err
}

// escapeJSON covers the control characters that JSON allows in a string.
func escapeJSON(text []byte) string {
	return replaceUnprintable(string(text), func(r rune) string {
		if r == '\n' {
			return "\n"
		}
		var spelled strings.Builder
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&spelled, `\u%04x`, unit)
		}
		return spelled.String()
	})
}

// YAML prints a value.
func (p *Printer) YAML(value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	// The converter reads JSON as YAML, which takes neither raw control characters nor surrogate pairs.
	flow := replaceUnprintable(string(text), func(r rune) string { return fmt.Sprintf(`\U%08x`, r) })
	converted, err := yaml.JSONToYAML([]byte(flow))
	if strings.ContainsFunc(string(converted), func(r rune) bool { return unicode.Is(unicode.Bidi_Control, r) }) {
		// The converter leaves in what reorders a line. Flow style is YAML too, and has it escaped.
		converted = []byte(flow + "\n")
	}
	p.printf("%s", converted)
	return err
}

// YAMLDocument prints a value as one of several documents.
func (p *Printer) YAMLDocument(value any) error {
	p.printf("---\n")
	return p.YAML(value)
}
