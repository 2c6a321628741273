package dump

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/odf-topology/odf-topology/internal/facts"
)

var (
	// savedObject matches a line that only a saved object has. Any file may speak of a ConfigMap, so those go by name.
	savedObject = regexp.MustCompile(`^[\s>-]*"?kind"?: *["']?(` + hubKindNames + `)(?:List)?["']?,?\s*(?:#.*\s*)?$` +
		`|\bkind"?: *"?(` + hubKindNames + `)(?:List)?"?, *"?(?:metadata|apiVersion)"?:` +
		`|^[\s>]*"?name"?: *"?(odf-info|odf-client-info)"?,?\s*$`)
	// kindMention matches a reference too, and what kubectl describe prints.
	kindMention = regexp.MustCompile(`\b[Kk]ind"?: *["']?(` + hubKindNames + `)\b`)
	// promptOrFence matches the lines that come along when output is copied from a terminal or a Markdown file.
	promptOrFence = regexp.MustCompile("(?m)^(?:```|~~~|(?:[^\\s#].{0,80}?)?[$%#>❯] (?:kubectl|oc|k|cat) )")

	archiveName = regexp.MustCompile(`(?i)\.(?:zip|z\d\d|tar|t?gz|t?xz|t?zst|t?bz2|lz4|lzma|lz|br|z|7z|rar)$`)

	errNoArchive = errors.New("it is named as an archive, but cannot be read as one: fetch it again, or unpack it")
	errOtherText = errors.New("delete all that is not YAML or JSON, such as a shell prompt or a Markdown fence")
)

var hubKindNames = func() string {
	var names []string
	for _, kind := range facts.Kinds {
		if isOnHubOnly(kind) {
			names = append(names, kind.Name)
		}
	}
	return strings.Join(names, "|")
}()

// maxMentionLine is how much of a long line is looked at in one piece.
const maxMentionLine = 64 << 10

// mentions looks for the kinds that are read in a file's text, until it has what it needs.
type mentions struct {
	// kind is the first that is named. It is the saved object's, once savedAt has the line of one.
	kind    string
	savedAt int

	// gaveObject is set by an object of any kind, and isDone by one that is read or reported.
	gaveObject, isDone bool
	lines              int
	partial            []byte
}

func (m *mentions) Write(text []byte) (int, error) {
	for piece := range bytes.Lines(text) {
		if m.isDone || m.savedAt > 0 {
			break
		}
		m.partial = append(m.partial, piece...)
		if bytes.HasSuffix(piece, newline) {
			m.lookAtLine()
			m.lines++
		} else if len(m.partial) > maxMentionLine {
			m.lookAtLine()
		}
	}
	return len(text), nil
}

func (m *mentions) lookAtLine() {
	line := m.partial
	m.partial = m.partial[:0]
	if bytes.IndexByte(line, ansi.ESC) >= 0 {
		line = []byte(ansi.Strip(string(line))) // A recording of a terminal has its colours.
	}
	if !mayMention(line) {
		return
	}
	if match := savedObject.FindSubmatch(line); match != nil {
		m.kind, m.savedAt = string(bytes.Join(match[1:], nil)), m.lines+1
	} else if match := kindMention.FindSubmatch(line); match != nil && m.kind == "" {
		m.kind = string(match[1])
	}
}

// mayMention spares the patterns nearly all of a must-gather's logs.
func mayMention(line []byte) bool {
	return bytes.Contains(line, []byte("ind:")) || bytes.Contains(line, []byte(`ind":`)) ||
		bytes.Contains(line, []byte("odf-")) && bytes.Contains(line, []byte("-info"))
}

// nameIfPassedOver keeps a file that gave no object from being dropped in silence. Every must-gather has logs and
// descriptions beside the objects themselves, so those are no damage unless the user named them.
func (f *file) nameIfPassedOver() {
	found := &f.mentions
	found.lookAtLine()
	switch {
	case found.isDone || f.complaints > 0:
	case !found.gaveObject && !f.at.isDecompressed && !f.at.isLog() && archiveName.MatchString(f.at.name):
		f.fail(f.at, errNoArchive)
	case found.kind == "":
	case found.gaveObject:
		f.passedOver = append(f.passedOver, f.at.name)
	case found.savedAt > 0 && !f.at.isLog():
		f.complain(found.savedAt, fmt.Errorf("it mentions %s, but gave no object: %w", found.kind, errOtherText))
	case f.at.within == "":
		f.fail(f.at, fmt.Errorf("it mentions %s, but holds no object: save them with kubectl get -o yaml", found.kind))
	default:
		f.passedOver = append(f.passedOver, f.at.name)
	}
}

func (r *reader) notePassedOver() {
	if len(r.passedOver) > 0 {
		r.note("These mention a kind that is read, as a log or another object may, and gave no object of it: " +
			someOf(r.passedOver) + ".")
	}
}
