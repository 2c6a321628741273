// Package moment handles times that may be unknown. It imports nothing else of this project.
package moment

import "time"

// Of gives a time as Postgres will hand it back, so that it compares equal after a round trip.
// The zero time is unknown, and so is any that no clock shows: JSON and Postgres cannot hold them all.
func Of(t time.Time) *time.Time {
	if year := t.UTC().Year(); year < 1970 || year > 9999 {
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
