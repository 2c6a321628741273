package dump

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// headBytes is how much of a file decides whether it holds objects.
	headBytes = 32 << 10
	// maxObjectBytes is several times what an API server stores. A List may be of any length.
	maxObjectBytes = 16 << 20
	// maxComplaints keeps one ruined file from burying the rest.
	maxComplaints = 5
)

var (
	errObjectTooLarge = fmt.Errorf("an object is larger than the limit of %d MiB", maxObjectBytes>>20)

	startsAsJSON = regexp.MustCompile(`\A[\s\[]*\{\s*"`)
	startsAsYAML = regexp.MustCompile(`\A(?:\s*(?:#|%|---).*\n)*\s*(?:--- )?(?:- +)?[{\s]*["']?[A-Za-z]+["']? *:\s`)
	hasObjectKey = regexp.MustCompile(`(?i)\b(?:apiVersion|kind)["']? *:`)
	manifestName = regexp.MustCompile(`(?i)\.(?:ya?ml|json)(?:\.gz)?$`)
	// isDescription matches what kubectl describe prints, which may parse as YAML.
	isDescription = regexp.MustCompile(`\A\s*Name: +\S+\s*\n(?:Namespace:.*\n)?Labels: `)
	logName       = regexp.MustCompile(`(?i)\.log(?:\.[^/]*)?$`)
)

// file is one text that is being read.
type file struct {
	*reader
	at         place
	complaints int
	mentions   mentions
	// holdsOurs is set by the first object of a kind that is read.
	holdsOurs bool
	// kindless holds the items that must wait for their List's kind, which YAML gives last.
	kindless      []located
	kindlessBytes int
}

// located is an object's JSON. Its line is a function because it is costly in JSON, and needed only for a complaint.
type located struct {
	json []byte
	line func() int
	// ahead is nil unless the object has been decoded already.
	ahead *reading
}

func (l located) header() header {
	if l.ahead != nil {
		return l.ahead.header
	}
	return headerOf(l.json)
}

// readText goes by content. A name only decides whether text that holds no object is worth a complaint.
func (r *reader) readText(at place, content io.Reader) error {
	text := bufio.NewReaderSize(transform.NewReader(content, unicode.BOMOverride(unicode.UTF8.NewDecoder())), headBytes)
	head, err := text.Peek(headBytes)
	// What came before a failure is still read, and the reader then meets the failure again.
	if errors.Is(err, io.EOF) {
		err = nil
	}
	r.readTimestampFile(at, head)
	isJSON := startsAsJSON.Match(head) && !bytes.Contains(head, []byte("\n---"))
	holdsObjects := (isJSON || startsAsYAML.Match(head)) && hasObjectKey.Match(head) &&
		!bytes.Contains(head, []byte(`"apiVersion":"audit.k8s.io/`))
	f := &file{reader: r, at: at}
	watched := io.TeeReader(text, &f.mentions)
	switch {
	case err != nil && !holdsObjects:
		return err
	case len(head) == 0 && at.within == "":
		return errors.New("it is empty")
	case isDescription.Match(head), !holdsObjects && at.within != "" && !manifestName.MatchString(at.name):
		if _, err := io.Copy(io.Discard, watched); err != nil {
			return err
		}
	case isJSON:
		f.readJSON(watched)
	default:
		f.readYAML(watched)
	}
	f.nameIfPassedOver()
	return nil
}

// isLog is false for a file that the user named.
func (p place) isLog() bool { return p.within != "" && logName.MatchString(p.name) }

func (f *file) complain(line int, err error) {
	if f.at.isLog() {
		return
	}
	f.complaints++
	switch {
	case f.complaints == 1:
		f.fail(f.at, fmt.Errorf("line %d: %w", line, err))
	case f.complaints <= maxComplaints:
		f.Warn(fmt.Sprintf("%s: line %d: %v", f.at.name, line, err))
	case f.complaints == maxComplaints+1:
		f.Warn(f.at.name + ": more damage follows")
	}
}
