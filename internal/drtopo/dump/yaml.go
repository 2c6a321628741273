package dump

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
)

var (
	documentMark = regexp.MustCompile(`^(?:---|\.\.\.)(?:\s|$)`)
	itemsKey     = regexp.MustCompile(`^items:\s*$`)
	itemStart    = regexp.MustCompile(`^ *-(?: |$)`)
)

// chunk is some lines of a file that parse by themselves: a document, or one item of a List.
type chunk struct {
	text         []byte
	first, lines int
	// The items that were cut out after line gapAt of a document took up gap lines.
	gapAt, gap int
	tooLarge   bool
}

func (p *chunk) add(line []byte, number int) {
	p.lines++
	if p.lines == 1 {
		p.first = number
	}
	p.tooLarge = p.tooLarge || len(p.text)+len(line) > maxObjectBytes
	if !p.tooLarge {
		p.text = append(append(p.text, line...), '\n')
	}
}

// lineInFile converts a line of the chunk.
func (p *chunk) lineInFile(line int) int {
	if line > p.gapAt {
		line += p.gap
	}
	return p.first + line - 1
}

// splitter cuts YAML into chunks before it is parsed. The parser holds a whole document at many times its size and
// gives up at the first damage, and a gather writes thousands of objects as one List.
type splitter struct {
	*file
	document, item chunk
	inItems        bool
	// dash is how each item of the List begins, with its indentation.
	dash  []byte
	items itemQueue
}

func (f *file) readYAML(text io.Reader) {
	s, lines := &splitter{file: f, items: itemQueue{file: f}}, bufio.NewScanner(text)
	lines.Buffer(nil, maxObjectBytes)
	endsInNewline := true
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		length, line, err := bufio.ScanLines(data, atEOF)
		if length > 0 {
			endsInNewline = data[length-1] == '\n'
		}
		return length, line, err
	})
	number := 1
	for ; lines.Scan(); number++ {
		s.take(lines.Bytes(), number)
	}
	s.items.drain()
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		f.complain(number, errObjectTooLarge)
	case err != nil:
		f.complain(number, err)
	default:
		s.endFile(number-1, endsInNewline)
	}
}

func (s *splitter) endFile(lastLine int, newline bool) {
	end := fileEnd{text: s.document.text, newline: newline}
	complaintsBefore := s.complaints
	if s.item.lines > 0 {
		end.text, end.isItem = s.item.text, true
	}
	// Once a List has gone on past its items, only its kind can still be cut.
	pastItems := s.document.gapAt > 0 && !s.inItems
	s.endDocument()
	end.hasKnownKind = s.holdsOurs && !pastItems
	if err := end.truncation(); err != nil && s.complaints == complaintsBefore {
		s.complain(lastLine, err)
	}
}

func (s *splitter) take(line []byte, number int) {
	indented := len(line) > 0 && line[0] == ' ' // Most lines are, and need no pattern.
	if !indented && documentMark.Match(line) {
		s.endDocument()
		s.document.add(line[len("---"):], number)
		return
	}
	if s.inItems {
		taken := s.takeItemLine(line, number)
		if taken {
			return
		}
	}
	if bytes.HasPrefix(line, []byte("%")) {
		line = nil // A directive belongs to the next document, and changes nothing that is read.
	}
	s.document.add(line, number)
	if !indented && itemsKey.Match(line) {
		s.inItems, s.dash, s.document.gapAt = true, nil, s.document.lines
	}
}

// takeItemLine returns false for a line that belongs to the document itself.
func (s *splitter) takeItemLine(line []byte, number int) bool {
	if s.dash == nil && itemStart.Match(line) {
		s.dash = bytes.Clone(line[:bytes.IndexByte(line, '-')+1])
	}
	switch {
	case s.dash != nil && bytes.HasPrefix(line, s.dash):
		s.endItem()
	case len(line) > 0 && line[0] != ' ' && line[0] != '\t' && line[0] != '#':
		s.endItem()
		s.inItems = false
	}
	if !s.inItems || s.dash == nil {
		return false
	}
	s.item.add(line, number)
	return true
}

func (s *splitter) endItem() {
	item := s.item
	s.item = chunk{}
	if !item.tooLarge && definesAnchor(item.text) {
		// Later items may refer to the anchor, so from here on the List stays in one chunk.
		s.document.text = append(s.document.text, item.text...)
		s.document.lines += item.lines
		s.inItems = false
		return
	}
	s.document.gap += item.lines
	if item.lines > 0 {
		s.items.push(item, string(s.dash))
	}
}

func (s *splitter) endDocument() {
	s.endItem()
	s.items.drain()
	object, ok := s.accept(parse(s.document, ""))
	if ok {
		s.addDocument(object)
	}
	s.document, s.inItems, s.kindless, s.kindlessBytes = chunk{}, false, nil, 0
}
