package drtopo

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTimesAsPeopleTypeThem(t *testing.T) {
	now := time.Date(2026, 3, 2, 10, 0, 0, 0, time.FixedZone("CET", 3600))
	for want, spellings := range map[string][]string{
		"2026-03-01T07:30:00Z": {
			"2026-03-01T07:30:00Z", "2026-03-01t07:30:00z", "2026-03-01T09:30:00+02:00", "2026-03-01 09:30 +0200",
			"2026-03-01 07:30 UTC", "2026-03-01T07:30:00.000Z", "2026-03-01 08:30", " 2026-3-1  8:30 ",
			"2026-03-01T08:30", "2026-03-01 08:30:00", "1.3.2026 08:30", "1 mar 2026 8:30 am", "1 Mar 2026 8:30am",
			"yesterday 08:30", "2026-03-01 08:30 CET", "2026-03-01 07:30 GMT", "25h30m", "1d1h30m ago",
		},
		"2026-02-28T23:00:00Z": {"2026-03-01", "Yesterday"},
		"2026-03-02T07:00:00Z": {"08:00", "8am", "today 8:00", "2h", "-2H", "120m"},
		"2026-03-01T22:00:00Z": {"23:00", "11 pm"},
		"2026-03-02T09:00:00Z": {"now"},
	} {
		for _, text := range spellings {
			at, _, err := parseTime(text, now)
			require.NoError(t, err, text)
			require.Equal(t, want, at.UTC().Format(time.RFC3339), text)
		}
	}
	for text, isLocal := range map[string]bool{
		"2026-03-01": true, "08:00": true, "2h": false, "2026-03-01 7:30Z": false,
	} {
		_, got, _ := parseTime(text, now)
		require.Equal(t, isLocal, got, text)
	}
	for text, cause := range map[string]string{
		"01/02/2026": "taken for each other", "2026-03-01 08:30 EST": "give a date", "2026-02-30": "give a date",
		"": "give a date", "soon": "give a date", "7": "give a date",
	} {
		_, _, err := parseTime(text, now)
		require.ErrorContains(t, err, cause, text)
	}
}
