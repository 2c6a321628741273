package process

import (
	"runtime/debug"
	"slices"
	"strings"
)

// underRaceDetector reports whether this test was built with -race.
func underRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// raceReport returns the race detector's first report in a log, or is empty.
// The exit status would not do, because tests kill their children.
func raceReport(log string) string {
	const heading = "WARNING: DATA RACE"
	_, rest, found := strings.Cut(log, heading)
	if !found {
		return ""
	}
	report, _, _ := strings.Cut(rest, "==================")
	return heading + report
}
