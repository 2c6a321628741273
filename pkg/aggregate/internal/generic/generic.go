package generic

import (
	"slices"
	"time"
)

// Distinct sorts names and drops empty and repeated ones.
func Distinct(names ...string) []string {
	return slices.Compact(slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool {
		return name == ""
	}))
}

// Earliest is the earlier of two times, or the one that is known.
func Earliest(a, b *time.Time) *time.Time {
	if a == nil || b != nil && b.Before(*a) {
		return b
	}
	return a
}

// NilIfEmpty turns the empty string into null.
func NilIfEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return new(text)
}

func IsTrue(value *bool) bool { return value != nil && *value }

func IsFalse(value *bool) bool { return value != nil && !*value }

func If[T any](holds bool, yes, no T) T {
	if holds {
		return yes
	}
	return no
}

// CompareBools sorts false first.
func CompareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

func FirstOf[T any](items []T, most int) []T { return items[:min(len(items), most)] }
