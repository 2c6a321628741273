package report

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/odf-topology/odf-topology/api"
)

// History is the changes to applications, from Since up to the report's moment.
type History struct {
	// Asked is before Since if the service keeps less than was asked for.
	Asked, Since time.Time
	Changes      []api.Change
	Gaps         []api.Gap
	Audit        api.Audit
	Actions      []api.RecordedAction
}

// Period is a stretch of time in which an application was behind, or in which that is not known.
type Period struct {
	Application string
	// Start is nil if it began before the history does, and End if it lasts.
	Start, End *time.Time
	// Worst is Warning, Critical or Unknown.
	Worst api.RPO
}

// Periods lists them by application and time.
func (r Report) Periods() ([]Period, error) {
	var periods []Period
	open, seen := map[string]*Period{}, map[string]bool{}
	observe := func(key string, rpo api.RPO, at *time.Time) {
		seen[key] = true
		isBehind := rpo == api.RPOWarning || rpo == api.RPOCritical
		if period := open[key]; period != nil && period.Worst != rpo && (!isBehind || period.Worst == api.RPOUnknown) {
			period.End = at
			periods = append(periods, *period)
			delete(open, key)
		}
		switch {
		case open[key] == nil && (isBehind || rpo == api.RPOUnknown):
			open[key] = &Period{Application: key, Start: at, Worst: rpo}
		case rpo == api.RPOCritical:
			open[key].Worst = rpo
		}
	}
	for _, change := range r.History.Changes {
		before, errBefore := rpoOf(change.Before)
		after, errAfter := rpoOf(change.After)
		if err := cmp.Or(errBefore, errAfter); err != nil {
			return nil, err
		}
		if !seen[change.Key] {
			observe(change.Key, before, nil)
		}
		observe(change.Key, after, &change.Time)
	}
	for _, app := range r.Applications.Items {
		if key := app.Namespace + "/" + app.Name; !seen[key] {
			observe(key, app.RPO, nil)
		}
	}
	for _, period := range open {
		periods = append(periods, *period)
	}
	slices.SortStableFunc(periods, func(a, b Period) int { return cmp.Compare(a.Application, b.Application) })
	return periods, nil
}

// rpoOf is empty for an application that does not exist.
func rpoOf(fact *json.RawMessage) (api.RPO, error) {
	if fact == nil {
		return "", nil
	}
	var app struct {
		RPO api.RPO `json:"rpo"`
	}
	err := json.Unmarshal(*fact, &app)
	return cmp.Or(app.RPO, api.RPOUnknown), err
}

// Length is how long a period lasted within the report.
func (r Report) Length(period Period) string {
	start, end := cmp.Or(period.Start, &r.History.Since), cmp.Or(period.End, r.Moment, &r.Written)
	length := duration.HumanDuration(max(end.Sub(*start), 0))
	if period.Start == nil || period.End == nil {
		return "at least " + length
	}
	return length
}
