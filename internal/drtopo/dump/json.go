package dump

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

var newline = []byte("\n")

// jsonStream reads values one after another, and a List item by item, so that only one object is in memory.
type jsonStream struct {
	*file
	decoder *json.Decoder
	input   limitReader
	lines   int
}

func (s *jsonStream) Read(buffer []byte) (int, error) {
	n, err := s.input.Read(buffer)
	s.lines += bytes.Count(buffer[:n], newline)
	return n, err
}

func (f *file) readJSON(text io.Reader) {
	s := &jsonStream{file: f, input: limitReader{in: text, exceeded: errObjectTooLarge}}
	s.decoder = json.NewDecoder(s)
	for {
		s.input.left = maxObjectBytes
		token, err := s.decoder.Token()
		switch {
		case errors.Is(err, io.EOF):
			return
		case token == json.Delim('{'):
			err = s.readObject()
		case token == json.Delim('['):
			err = s.readItems()
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			f.complain(s.lines+1, errCutShort)
			return
		}
		if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
			err = fmt.Errorf("it is not valid JSON: %w", err)
		}
		if err != nil {
			f.complain(s.lineOfError(), err)
			return
		}
	}
}

func (s *jsonStream) readObject() error {
	fields := map[string]json.RawMessage{}
	for s.decoder.More() {
		token, err := s.decoder.Token()
		if err != nil {
			return err
		}
		if key, _ := token.(string); strings.EqualFold(key, "items") {
			err = s.readItemsField()
		} else {
			var value json.RawMessage
			err = s.decoder.Decode(&value)
			fields[key] = value
		}
		if err != nil {
			return err
		}
	}
	if _, err := s.decoder.Token(); err != nil {
		return err
	}
	object, err := json.Marshal(fields)
	if err == nil {
		s.addDocument(located{json: object, line: func() int { line, _ := s.position(); return line }})
	}
	return err
}

func (s *jsonStream) readItemsField() error {
	token, err := s.decoder.Token()
	switch token {
	case json.Delim('['):
		return s.readItems()
	case json.Delim('{'):
		return errors.New("items is not a list")
	}
	return err
}

func (s *jsonStream) readItems() error {
	for s.decoder.More() {
		s.input.left = maxObjectBytes
		var item json.RawMessage
		if err := s.decoder.Decode(&item); err != nil {
			return err
		}
		firstLine := func() int { line, _ := s.position(); return line - bytes.Count(item, newline) }
		s.addItem(located{json: item, line: firstLine})
	}
	_, err := s.decoder.Token()
	return err
}

// position gives the line that the decoder has reached, and what it has read ahead.
func (s *jsonStream) position() (line int, ahead []byte) {
	ahead, _ = io.ReadAll(s.decoder.Buffered()) // It reads from memory.
	return 1 + s.lines - bytes.Count(ahead, newline), ahead
}

// lineOfError parses the failed value again, because a decoder's offsets leave out what Token has read.
func (s *jsonStream) lineOfError() int {
	line, ahead := s.position()
	err := json.NewDecoder(bytes.NewReader(ahead)).Decode(new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line += bytes.Count(ahead[:max(syntax.Offset-1, 0)], newline)
	}
	return line
}
