package dump

import (
	"bytes"
	"fmt"
	"regexp"
)

// spelledTime matches the times in an object, also as other tools write them back: with a space, no colon in the
// offset, or no zone, which in YAML means UTC.
var spelledTime = regexp.MustCompile(`^("(last(?:Transition|Update|GroupSync|KubeObjectProtection)Time|` +
	`actionStartTime|(?:creation|deletion)Timestamp|changedAt|time(?:Added)?|` + regexp.QuoteMeta(gatheredAt) +
	`)":\s*")(\d{4}-\d\d-\d\d)[ Tt]([\d:.]+) ?(?:[Zz]|UTC|([+-]\d\d):?(\d\d)?(?: UTC)?)?"`)

func rfc3339(parts [][]byte) []byte {
	if parts[5] == nil {
		return fmt.Appendf(nil, "%sT%sZ", parts[3], parts[4])
	}
	return fmt.Appendf(nil, "%sT%s%s:%02s", parts[3], parts[4], parts[5], parts[6])
}

// respellTimes returns an object with each of its times spelled as RFC 3339.
func respellTimes(object []byte) []byte {
	respelled := make([]byte, 0, len(object))
	for {
		start, end := nextDatedField(object)
		if end == 0 {
			return append(respelled, object...)
		}
		field := object[start:end]
		if parts := spelledTime.FindSubmatch(field); parts != nil {
			field = fmt.Appendf(nil, `%s%s"`, parts[1], rfc3339(parts))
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
