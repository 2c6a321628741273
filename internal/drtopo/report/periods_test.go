package report_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/report"
)

func TestPeriodsBehind(t *testing.T) {
	start := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	fact := func(rpo string) *json.RawMessage {
		if rpo == "" {
			return nil
		}
		return new(json.RawMessage(`{"rpo": "` + rpo + `"}`))
	}
	change := func(minute int, name, before, after string) api.Change {
		at := start.Add(time.Duration(minute) * time.Minute)
		return api.Change{Key: "apps/" + name, Time: at, Before: fact(before), After: fact(after)}
	}
	r := report.Report{
		Moment: new(start.Add(100 * time.Minute)),
		Applications: api.ApplicationList{Items: []api.Application{
			{Namespace: "apps", Name: "always", RPO: api.RPOCritical},
			{Namespace: "apps", Name: "never", RPO: api.RPOMet},
		}},
		History: &report.History{Since: start, Changes: []api.Change{
			change(5, "deleted", "Critical", ""),
			change(10, "twice", "Met", "Warning"), change(15, "twice", "Warning", "Critical"),
			change(20, "twice", "Critical", "Warning"), change(30, "twice", "Warning", "Met"),
			change(40, "new", "", "Unknown"), change(45, "new", "Unknown", "Warning"),
			change(47, "new", "Warning", "Met"),
			change(60, "twice", "Met", "Warning"),
		}},
	}
	periods, err := r.Periods()
	require.NoError(t, err)
	var got []string
	for _, period := range periods {
		got = append(got, fmt.Sprint(period.Application, " ", period.Worst, " ", r.Length(period)))
	}
	require.Equal(t, []string{
		"apps/always Critical at least 100m", "apps/deleted Critical at least 5m", "apps/new Unknown 5m",
		"apps/new Warning 2m", "apps/twice Critical 20m", "apps/twice Warning at least 40m",
	}, got)
}
