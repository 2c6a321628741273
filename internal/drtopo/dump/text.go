package dump

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/internal/facts"
)

const whyIncomplete = "the file is cut short, or was not saved with kubectl get -o yaml"

var (
	// Any file may hold a ConfigMap, so those go by their names.
	kindWords = `(?i:` + strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(kinds)),
		func(name string) bool { return name == "configmap" }), "|") + `)(?:List)?\b`
	// kindMention also matches a reference, and text in a terminal's colours.
	kindMention = regexp.MustCompile(`kind(?:\W|\[[\d;]*m)+` + kindWords)
	infoMention = regexp.MustCompile(`name\W+odf-(?:client-)?info\b`)
	// savedObject matches what a description or a page of events does not have: JSON, or a kind on a line of its own.
	savedObject = regexp.MustCompile(`(?m)\A\s*\{|^[ -]*"?kind"?: *"?` + kindWords)

	manifestName = regexp.MustCompile(`(?i)\.(?:ya?ml|json)(?:\.gz)?$`)
	logName      = regexp.MustCompile(`(?i)\.log(?:\.[^/]*)?$`)
)

// readText returns a file's first damage. In a folder or an archive, a file that does not parse is no damage unless
// it shows an object that is read: a must-gather has logs and descriptions, and a repository has templates.
func (r *reader) readText(at place, content io.Reader) error {
	r.showProgress()
	text, err := facts.ReadText(content)
	r.readTimestampFile(at, text)
	isManifest := manifestName.MatchString(at.name)
	mentions := kindMention.Match(text) || infoMention.Match(text)
	gaveOurs := false
	switch {
	case err != nil && len(text) <= facts.MaxFileBytes:
		return err
	case err != nil:
	case at.isNamed() && len(bytes.TrimSpace(text)) == 0:
		return errors.New("it is empty")
	case at.isNamed() || mentions || isManifest && !bytes.Contains(text, []byte("kind")):
		gaveOurs, err = r.readObjects(at, text)
	default:
		return nil // Most of a must-gather is of other kinds, and not worth a parse.
	}
	showsOurs := gaveOurs || mentions && (isManifest || savedObject.Match(text))
	if err != nil && (at.isNamed() || showsOurs && !at.isLog()) {
		return err
	}
	if err != nil || mentions && !gaveOurs {
		r.passedOver = append(r.passedOver, at.name)
	}
	return nil
}

func (p place) isLog() bool { return !p.isNamed() && logName.MatchString(p.name) }

// readObjects goes on past damage.
func (r *reader) readObjects(at place, text []byte) (gaveOurs bool, damage error) {
	faults := 0
	for object, err := range facts.ReadObjects(text, facts.MaxFileNodes) {
		switch candidates := candidatesFor(object); {
		case err != nil:
		case object.Kind == "":
			err = fmt.Errorf("line %d: an object has no kind: %s", object.Line, whyIncomplete)
		case candidates != nil:
			object.JSON = respellTimes(object.JSON)
			if err = r.keep(at, candidates, object); err != nil {
				err = fmt.Errorf("line %d: %w", object.Line, err)
			}
			gaveOurs = gaveOurs || err == nil
		case isMistyped(object):
			err = fmt.Errorf("line %d: %.100q is no kind", object.Line, object.Kind)
		case facts.IsACMPolicy(object.APIVersion, object.Kind) && facts.MentionsManifestKind(object.JSON):
			gaveOurs, r.policies = true, append(r.policies, object.Metadata.Name+" in "+at.name)
		}
		if err != nil {
			damage, faults = cmp.Or(damage, err), faults+1
		}
	}
	if faults > 1 {
		damage = fmt.Errorf("%w (and %s)", damage, count(faults-1, "more fault"))
	}
	return gaveOurs, damage
}
