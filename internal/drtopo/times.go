package drtopo

import (
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/odf-topology/odf-topology/pkg/store"
)

// The patterns are in capitals and have no commas, as the text has by then.
var (
	dateClockZone = regexp.MustCompile(`^(\d{4}-\d+-\d+|\d+\.\d+\.\d{4}|\d+ [A-Z]+ \d{4})?[ T]?` +
		`(?:([\d:]+ ?[AP]M|\d+:[\d:.]+) ?(Z|[+-][\d:]+|[A-Z]+)?)?$`)
	dayOrMonthFirst = regexp.MustCompile(`^\d\d?[/-]\d\d?[/-]\d+`)
)

// moment is the value of --at.
type moment struct {
	time *time.Time
	// isLocal is true if the text left the zone, and maybe the day, to this machine.
	isLocal bool
}

func (*moment) Type() string   { return "time" }
func (*moment) String() string { return "" }

func (m *moment) Set(text string) error {
	at, isLocal, err := parseTime(text, time.Now())
	if err == nil {
		m.time, m.isLocal = new(at.UTC()), isLocal
	}
	return err
}

// parseTime reads a time as people type it. One with no zone is in that of now.
func parseTime(text string, now time.Time) (at time.Time, isLocal bool, err error) {
	words := strings.Fields(strings.ToUpper(strings.ReplaceAll(text, ",", " ")))
	span := strings.ToLower(strings.TrimSuffix(strings.TrimPrefix(strings.Join(words, ""), "-"), "AGO"))
	if back, err := model.ParseDuration(span); err == nil || span == "now" {
		return now.Add(-time.Duration(back)), false, nil
	}
	today, yesterday := now.Format(time.DateOnly), now.AddDate(0, 0, -1).Format(time.DateOnly)
	text = strings.NewReplacer("TODAY", today, "YESTERDAY", yesterday).Replace(strings.Join(words, " "))
	if at, isLocal, ok := parseDate(text, now.Location()); ok {
		return at, isLocal, nil
	}
	// A time of day means the last time that the clock showed it.
	for _, day := range []string{today, yesterday} {
		if at, _, ok := parseDate(day+" "+text, now.Location()); ok && text != "" && (!at.After(now) || day != today) {
			return at, true, nil
		}
	}
	if dayOrMonthFirst.MatchString(text) {
		return at, false, errors.New("the day and the month could be taken for each other: write it as 2026-03-01")
	}
	return at, false, errors.New("give a date or a time, such as 2026-03-01, '2026-03-01 08:30', 08:30 or " +
		"2026-03-01T08:30:00+01:00, or a span such as 90m or 2d")
}

// parseDate reads the date, the time of day and the zone, each by itself. Only the date is needed.
func parseDate(text string, local *time.Location) (at time.Time, isLocal, ok bool) {
	parts := dateClockZone.FindStringSubmatch(text)
	if parts == nil {
		return at, false, false
	}
	day, isDay := parseAny(parts[1], time.UTC, "2006-1-2", "2.1.2006", "2 Jan 2006", "2 January 2006")
	clock, isClock := parseAny(strings.ReplaceAll(parts[2], " ", ""), time.UTC,
		"", "15:04:05", "15:04", "3:04:05PM", "3:04PM", "3PM")
	const wall = "2006-01-02 15:04:05 "
	zone := parts[3]
	at, ok = parseAny(day.Format(time.DateOnly)+clock.Format(" 15:04:05.999999999 ")+zone, local,
		wall, wall+"Z07:00", wall+"Z0700", wall+"Z07", wall+"MST")
	// Go takes the name of a zone that is not the local one for UTC, whatever it stands for.
	name, _ := at.Zone()
	isGuess := name != "" && at.Location() != local && name != "UTC" && name != "GMT"
	return at, zone == "", ok && isDay && isClock && !isGuess
}

func parseAny(text string, local *time.Location, layouts ...string) (time.Time, bool) {
	for _, layout := range layouts {
		if at, err := time.ParseInLocation(layout, text, local); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}

// point is the value of --since or --until: a moment, or a revision.
type point struct {
	moment
	revision string
}

// Type stays "string", as --since was released.
func (*point) Type() string { return "string" }

func (p *point) Set(text string) error {
	*p = point{}
	if _, err := store.ParseCursor(text); err != nil {
		return p.moment.Set(text)
	}
	p.revision = text
	return nil
}

// parameter is nil if the flag was not given.
func (p *point) parameter() *string {
	switch {
	case p.time != nil:
		return new(p.time.Format(time.RFC3339Nano))
	case p.revision != "":
		return &p.revision
	}
	return nil
}

func describePoint(parameter string) string {
	if at, err := time.Parse(time.RFC3339, parameter); err == nil {
		return at.Format(time.RFC3339)
	}
	return "revision " + parameter
}

// announceTimes says how each local time was read, since answers give their times in UTC.
func (p *program) announceTimes(cmd *cobra.Command) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		m, _ := valueOf(flag).(*moment)
		if value, ok := valueOf(flag).(*point); ok {
			m = &value.moment
		}
		if m != nil && m.isLocal {
			p.tell("Taking --" + flag.Name + " as " + m.time.Format(time.RFC3339))
		}
	})
}
