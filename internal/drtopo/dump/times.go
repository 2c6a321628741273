package dump

import (
	"fmt"
	"regexp"
	"time"

	"github.com/odf-topology/odf-topology/internal/facts"
)

// gatheredAt is the annotation in which kubectl-gather records the API server's time.
const gatheredAt = "kubectl-gather.nirs.github.com/cluster-time"

// spelledTime matches the times in an object, also as other tools write them back: with a space, no colon in the
// offset, or no zone, which in YAML means UTC.
var spelledTime = regexp.MustCompile(`("(last(?:Transition|Update|GroupSync|KubeObjectProtection)Time|` +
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

// readTimes notes an object's times, and returns it with each of them spelled as RFC 3339.
func (n *newestTimes) readTimes(object []byte) []byte {
	return spelledTime.ReplaceAllFunc(object, func(field []byte) []byte {
		parts := spelledTime.FindSubmatch(field)
		spelled, newest := rfc3339(parts), &n.written
		if string(parts[2]) == gatheredAt {
			newest = &n.gathered
		}
		if at, err := time.Parse(time.RFC3339, string(spelled)); err == nil && at.After(*newest) {
			*newest = at
		}
		return fmt.Appendf(nil, `%s%s"`, parts[1], spelled)
	})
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
