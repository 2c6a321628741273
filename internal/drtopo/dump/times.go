package dump

import (
	"bytes"
	"fmt"
	"regexp"
	"time"

	"github.com/odf-topology/odf-topology/internal/facts"
)

// gatheredAt is the annotation in which kubectl-gather records the API server's time.
const gatheredAt = "kubectl-gather.nirs.github.com/cluster-time"

// spelledTime matches the times in an object, also as other tools write them back: with a space, no colon in the
// offset, or no zone, which in YAML means UTC.
var spelledTime = regexp.MustCompile(`^("(last(?:Transition|Update|GroupSync|KubeObjectProtection)Time|` +
	`actionStartTime|(?:creation|deletion)Timestamp|changedAt|time|` + regexp.QuoteMeta(gatheredAt) +
	`)":\s*")(\d{4}-\d\d-\d\d)[ Tt]([\d:.]+) ?(?:[Zz]|UTC|([+-]\d\d):?(\d\d)?(?: UTC)?)?"`)

func rfc3339(parts [][]byte) []byte {
	if parts[5] == nil {
		return fmt.Appendf(nil, "%sT%sZ", parts[3], parts[4])
	}
	return fmt.Appendf(nil, "%sT%s%s:%02s", parts[3], parts[4], parts[5], parts[6])
}

// newestTimes are the newest of kubectl-gather's times, and of all others.
type newestTimes struct{ gathered, written time.Time }

func (n *newestTimes) include(other newestTimes) {
	if other.gathered.After(n.gathered) {
		n.gathered = other.gathered
	}
	if other.written.After(n.written) {
		n.written = other.written
	}
}

// readTimes returns an object with each of its times spelled as RFC 3339, and the newest of them.
func readTimes(object []byte) (respelled []byte, newest newestTimes) {
	respelled = make([]byte, 0, len(object))
	for {
		start, end := nextDatedField(object)
		if end == 0 {
			return append(respelled, object...), newest
		}
		field := object[start:end]
		if parts := spelledTime.FindSubmatch(field); parts != nil {
			spelled := rfc3339(parts)
			at, _ := time.Parse(time.RFC3339, string(spelled)) // The kind's decoder complains of a bad one.
			if string(parts[2]) == gatheredAt {
				newest.include(newestTimes{gathered: at})
			} else {
				newest.include(newestTimes{written: at})
			}
			field = fmt.Appendf(nil, `%s%s"`, parts[1], spelled)
		}
		respelled, object = append(append(respelled, object[:start]...), field...), object[end:]
	}
}

// nextDatedField finds a key with a string that may begin with a year, or gives zeros. It spares the pattern nearly all
// of an object.
func nextDatedField(object []byte) (start, end int) {
	for rest := object; ; {
		_, value, found := bytes.Cut(rest, []byte(`":`))
		if !found {
			return 0, 0
		}
		keyEnd := len(object) - len(value) - len(`":`)
		rest = bytes.TrimLeft(value, " \t\r\n")
		if len(rest) > len(`"2026-`) && rest[0] == '"' && rest[5] == '-' && '0' <= rest[1] && rest[1] <= '9' {
			start, length := bytes.LastIndexByte(object[:keyEnd], '"'), bytes.IndexByte(rest[1:], '"')
			if start >= 0 && length >= 0 {
				return start, len(object) - len(rest) + length + len(`""`)
			}
		}
	}
}

func (r *reader) setMoment(set *facts.Set) {
	moment := r.times.written
	origin := "the newest time in the files. If they were saved later, the lag is greater: give that time with --at"
	if r.Moment != nil {
		moment, origin = *r.Moment, "from --at"
	} else if !r.times.gathered.IsZero() {
		moment, origin = r.times.gathered, "when the files were gathered"
	}
	set.Moment, r.result.Moment = moment, facts.Timestamp(moment)
	if r.result.Moment != nil && set.Has(facts.PlacementControls) {
		r.note("Lag is measured at " + r.result.Moment.Format(time.RFC3339) + ", " + origin + ".")
	}
}
