package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/odf-topology/odf-topology/api"
)

// RecoveryPrinter prints a line for each application whose progress has changed, and then the counts.
type RecoveryPrinter struct {
	*Printer
	// shown has the last line of each application, and under "" the counts.
	shown map[string]string
}

// Show may reorder the applications.
func (p *RecoveryPrinter) Show(apps []api.HitApplication, isCurrent bool) {
	slices.SortFunc(apps, func(a, b api.HitApplication) int {
		return cmp.Or(cmp.Compare(a.Wave, b.Wave), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	counts := map[api.Progress]int{}
	for _, app := range apps {
		counts[app.Progress]++
		line, elapsed := fmt.Sprintf("%-9s  %s/%s on %s", app.Progress, app.Namespace, app.Name, app.Cluster), ""
		if action := app.Action; action != nil && action.Step != nil {
			line += ", " + string(app.State) + " at " + *action.Step
			if action.StartedAt != nil {
				elapsed = ", " + duration.HumanDuration(time.Since(*action.StartedAt)) + " since its start"
			}
		}
		p.showIfNew(app.Namespace+"/"+app.Name, line, elapsed)
	}
	parts := []string{fmt.Sprintf("%d down, %d asked for, %d moving, %d serving, %d stuck", counts[api.ProgressDown],
		counts[api.ProgressRequested], counts[api.ProgressMoving], counts[api.ProgressServing],
		counts[api.ProgressStuck])}
	if n := counts[api.ProgressNotMoved]; n > 0 {
		parts = append(parts, fmt.Sprintf("%d not moved", n))
	}
	if n := counts[api.ProgressUnknown]; n > 0 {
		parts = append(parts, fmt.Sprintf("%d unknown", n))
	}
	if !isCurrent {
		parts = append(parts, "as last seen: this is not current")
	}
	p.showIfNew("", strings.Join(parts, ", "), "")
}

func (p *RecoveryPrinter) showIfNew(key, line, more string) {
	if p.shown == nil {
		p.shown = map[string]string{}
	}
	if p.shown[key] != line {
		p.shown[key] = line
		p.printf("%sZ  %s\n", time.Now().UTC().Format(time.TimeOnly), Escape(line+more))
	}
}
