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

// The layouts are in capitals and have no commas, as the text has by then.
var (
	dateLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2.1.2006", "2 Jan 2006", "2 January 2006", "2-Jan-2006",
		"Jan 2 2006", "January 2 2006", "Mon 2 Jan 2006", "Mon Jan 2 2006",
	}
	clockLayouts = []string{"15:04:05", "15:04", "3:04:05 PM", "3:04 PM", "3:04PM", "3 PM", "3PM"}
	zoneLayouts  = []string{"", "Z07:00", " Z07:00", "Z0700", " Z0700", "Z07", " MST", " -0700 MST"}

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
		if at, _, ok := parseDate(day+" "+text, now.Location()); ok && (!at.After(now) || day == yesterday) {
			return at, true, nil
		}
	}
	if dayOrMonthFirst.MatchString(text) {
		return at, false, errors.New("the day and the month could be taken for each other: write it as 2026-03-01")
	}
	return at, false, errors.New("give a date or a time, such as 2026-03-01, '2026-03-01 08:30', 08:30 or " +
		"2026-03-01T08:30:00+01:00, or a span such as 90m or 2d")
}

func parseDate(text string, local *time.Location) (at time.Time, isLocal, ok bool) {
	// The first is what the date command prints.
	layouts := append([]string{"Mon Jan 2 15:04:05 MST 2006"}, dateLayouts...)
	for _, date := range dateLayouts {
		for _, clock := range clockLayouts {
			for _, zone := range zoneLayouts {
				layouts = append(layouts, date+" "+clock+zone, date+"T"+clock+zone)
			}
		}
	}
	for _, layout := range layouts {
		at, err := time.ParseInLocation(layout, text, local)
		// Go takes the name of a zone that is not the local one for UTC, whatever it stands for.
		name, _ := at.Zone()
		isGuess := strings.Contains(layout, "MST") && !strings.Contains(layout, "-0700") &&
			at.Location() != local && name != "UTC" && name != "GMT"
		if err == nil && !isGuess {
			return at, !strings.Contains(layout, "Z07") && !strings.Contains(layout, "MST"), true
		}
	}
	return at, false, false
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
