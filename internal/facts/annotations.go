package facts

import (
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/prometheus/common/model"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// ownAnnotations are those by which an owner tells us what is meant.
type ownAnnotations struct {
	Wave   text `json:"odftopology.open-cluster-management.io/wave"`
	RPO    text `json:"odftopology.open-cluster-management.io/rpo"`
	RTO    text `json:"odftopology.open-cluster-management.io/rto"`
	Accept text `json:"odftopology.open-cluster-management.io/accept"`
}

// stored is nil if there are none.
func (raw ownAnnotations) stored() *inventory.Annotations {
	var a inventory.Annotations
	read := func(name, value string, parse func(string) bool) {
		if trimmed := strings.TrimSpace(value); trimmed != "" && !parse(trimmed) {
			a.Unreadable = append(a.Unreadable, name+"="+trimmed)
		}
	}
	read("wave", string(raw.Wave), func(value string) bool {
		wave, err := strconv.ParseInt(value, 10, 32)
		if err == nil {
			a.Wave = int(wave)
		}
		return err == nil
	})
	read("rpo", string(raw.RPO), secondsInto(&a.RPOSeconds))
	read("rto", string(raw.RTO), secondsInto(&a.RTOSeconds))
	for item := range strings.FieldsFuncSeq(string(raw.Accept), func(r rune) bool { return r == ',' || r == '\n' }) {
		read("accept", item, func(value string) bool {
			one, ok := parseAcceptance(value)
			if ok {
				a.Accepted = append(a.Accepted, one)
			}
			return ok
		})
	}
	if reflect.ValueOf(a).IsZero() {
		return nil
	}
	return &a
}

func secondsInto(seconds *int) func(string) bool {
	return func(value string) bool {
		span, err := model.ParseDuration(strings.ToLower(strings.ReplaceAll(value, " ", "")))
		*seconds = int(time.Duration(span).Seconds())
		return err == nil && *seconds > 0
	}
}

// parseAcceptance reads CODE or CODE=DATE.
func parseAcceptance(item string) (one inventory.Acceptance, ok bool) {
	code, date, hasDate := strings.Cut(item, "=")
	one.Code = strings.TrimSpace(code)
	for _, layout := range []string{"2006-1-2", time.RFC3339} {
		if until, err := time.Parse(layout, strings.TrimSpace(date)); err == nil {
			one.Until = Timestamp(until)
		}
	}
	return one, one.Code != "" && !strings.ContainsFunc(one.Code, unicode.IsSpace) && hasDate == (one.Until != nil)
}

// storedLabels is nil if there are none.
func storedLabels(labels map[string]text) (stored map[string]string) {
	for key, value := range labels {
		if stored == nil {
			stored = make(map[string]string, len(labels))
		}
		stored[Clean(key)] = string(value)
	}
	return stored
}
