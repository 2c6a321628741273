package store

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
)

// Revision names one state of the facts. The zero value is the state before the first.
type Revision struct {
	Number int64
	// Token is random, and tells apart two revisions that a restored database gave one number.
	Token int64
}

func (r Revision) String() string { return fmt.Sprintf("%d-%016x", r.Number, r.Token) }

// End is the cursor after the revision's last change.
func (r Revision) End() Cursor { return Cursor{r, endOfRevision} }

// after is the cursor after one of the revision's changes.
func (r Revision) after(position int32, isLast bool) Cursor {
	if isLast {
		return r.End()
	}
	return Cursor{r, position}
}

const endOfRevision = math.MaxInt32

// Cursor is a place in the change feed: just after the change at Position in a revision. The zero value is the start.
type Cursor struct {
	Revision Revision
	Position int32
}

// String is the revision's own text for the cursor at its end.
func (c Cursor) String() string {
	if c.Position == endOfRevision {
		return c.Revision.String()
	}
	return c.Revision.String() + "." + strconv.Itoa(int(c.Position))
}

var cursorText = regexp.MustCompile(`^([1-9]\d{0,17})-([0-7][0-9a-f]{15})(?:\.(0|[1-9]\d{0,8}))?$`)

// ParseCursor reads the text of a Cursor or of a Revision.
func ParseCursor(text string) (Cursor, error) {
	parts := cursorText.FindStringSubmatch(text)
	if parts == nil {
		return Cursor{}, fmt.Errorf("%.60q is not a revision that this service gave out", text)
	}
	// The pattern has ruled out overflow.
	number, _ := strconv.ParseInt(parts[1], 10, 64)
	token, _ := strconv.ParseInt(parts[2], 16, 64)
	cursor := Revision{number, token}.End()
	if parts[3] != "" {
		position, _ := strconv.ParseInt(parts[3], 10, 32)
		cursor.Position = int32(position)
	}
	return cursor, nil
}
