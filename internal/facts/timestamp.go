package facts

import "time"

// Timestamp gives a time as Postgres will hand it back, so that it compares equal after a round trip.
// The zero time is unknown, and so is any that no clock shows: JSON and Postgres cannot hold them all.
func Timestamp(t time.Time) *time.Time {
	if year := t.UTC().Year(); year < 1970 || year > 9999 {
		return nil
	}
	return new(t.UTC().Truncate(time.Microsecond))
}

// instant reads as time.Time does, whose errors would not name the field.
type instant time.Time

func (i *instant) UnmarshalText(raw []byte) error { return (*time.Time)(i).UnmarshalText(raw) }

func (i instant) stored() *time.Time { return Timestamp(time.Time(i)) }

// earliest is the earliest of the times that are known.
func earliest(times ...*time.Time) (first *time.Time) {
	for _, t := range times {
		if first == nil || isBefore(t, first) {
			first = t
		}
	}
	return first
}

func isBefore(a, b *time.Time) bool { return a != nil && b != nil && a.Before(*b) }
