// Package moment handles times that may be unknown. It imports nothing else of this project.
package moment

import "time"

// Of gives a time as Postgres will hand it back, so that it compares equal after a round trip. The zero time is unknown.
func Of(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return new(t.UTC().Truncate(time.Microsecond))
}

// Earliest is the earlier of two times, or the one that is known.
func Earliest(a, b *time.Time) *time.Time {
	if a == nil || b != nil && b.Before(*a) {
		return b
	}
	return a
}
