package dump

import (
	"fmt"
	"regexp"
)

// spelledTime matches a time as other tools write it back: with a space, no colon in the offset, or no zone, which in
// YAML means UTC.
var spelledTime = regexp.MustCompile(
	`":\s*"(\d{4}-\d\d-\d\d)[ Tt]([\d:.]+) ?(?:[Zz]|UTC|([+-]\d\d):?(\d\d)?(?: UTC)?)?"`)

// respellTimes returns an object with each of its times spelled as RFC 3339.
func respellTimes(object []byte) []byte {
	return spelledTime.ReplaceAllFunc(object, func(field []byte) []byte {
		parts := spelledTime.FindSubmatch(field)
		if parts[3] == nil {
			return fmt.Appendf(nil, `":"%sT%sZ"`, parts[1], parts[2])
		}
		return fmt.Appendf(nil, `":"%sT%s%s:%02s"`, parts[1], parts[2], parts[3], parts[4])
	})
}
