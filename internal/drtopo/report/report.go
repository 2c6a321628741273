// Package report writes the API's answers as one HTML file, which has no script and loads nothing.
package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/output"
)

//go:embed report.html.tmpl
var pageText string

var page = template.Must(template.New("report").Funcs(template.FuncMap{
	"span": output.Span, "percent": output.Percent, "lastTest": output.LastTest,
	"seconds": func(n int) string { return output.Span(&n, "") },
	"met":     func(met *bool) string { return map[bool]string{true: "met", false: "missed"}[*met] },
	"time":    func(at time.Time) string { return at.UTC().Format(time.RFC3339) },
	"join":    strings.Join,
}).Parse(pageText))

// Report is all that the file shows.
type Report struct {
	Version string
	Written time.Time
	// Moment is when the facts held. It is nil if that is not known.
	Moment *time.Time
	// Namespace and Selector, which may be nil, narrow the applications.
	Namespace, Selector *string
	// Damage says why the input may be incomplete, and Conditions are the service's own.
	Damage     error
	Conditions []api.Condition

	Summary      api.Summary
	Topology     api.Topology
	Applications api.ApplicationList
	Findings     api.FindingList
	// History is nil unless it was asked for.
	History *History
}

// Write writes the file.
func (r Report) Write(out io.Writer) error { return page.Execute(out, r) }

// Revisions are those of the answers. There are several if the fleet changed between them.
func (r Report) Revisions() []string {
	return slices.Compact(slices.Sorted(slices.Values([]string{
		r.Summary.Revision, r.Topology.Revision, r.Applications.Revision, r.Findings.Revision,
	})))
}

// Caveats are what a reader must know before trusting the rest.
func (r Report) Caveats() (caveats []string) {
	if r.Damage != nil {
		caveats = append(caveats, "Incomplete: "+r.Damage.Error()+".")
	}
	if !r.Summary.Current {
		caveats = append(caveats, "The facts are not current, so no application is called Protected.")
	}
	for _, condition := range r.Conditions {
		if condition.Type == "Degraded" && condition.Status == "True" && r.Damage == nil {
			caveats = append(caveats, "The service is degraded ("+condition.Reason+"). "+condition.Message)
		}
	}
	if kinds := r.Summary.UnknownKinds; len(kinds) > 0 {
		caveats = append(caveats, "These kinds were not seen, so their counts prove nothing: "+
			strings.Join(kinds, ", ")+".")
	}
	if r.Namespace != nil || r.Selector != nil {
		caveats = append(caveats,
			"Only the applications that are chosen are listed. The summary and the findings are of the whole fleet.")
	}
	if len(r.Revisions()) > 1 {
		caveats = append(caveats, "The fleet changed while it was read, so the parts may differ slightly.")
	}
	return caveats
}

// Age is how old the facts were when the report was written.
func (r Report) Age() string { return duration.HumanDuration(max(r.Written.Sub(*r.Moment), 0)) }

// KnowsApplications is false if an empty list of them means nothing.
func (r Report) KnowsApplications() bool {
	return !slices.Contains(r.Summary.UnknownKinds, "DRPlacementControl")
}

// Lag is the age of an application's last sync.
func (r Report) Lag(app api.Application) string {
	switch {
	case app.Mode != nil && *app.Mode == api.ModeMDR:
		return "none (synchronous)"
	case app.LastSyncTime == nil && app.RPO == api.RPOMet:
		return "on time"
	case app.LastSyncTime == nil || r.Moment == nil || app.RPO == api.RPOUnknown:
		return "unknown"
	}
	return duration.HumanDuration(max(r.Moment.Sub(*app.LastSyncTime), 0))
}
