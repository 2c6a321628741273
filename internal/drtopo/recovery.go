package drtopo

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/output"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
)

const (
	recoveryPoll = 2 * time.Second
	// directPoll is longer, since each look lists the whole hub.
	directPoll = 10 * time.Second
)

// recovery has each application that has been hit since the watch began, by namespace/name.
type recovery struct {
	site api.GetSiteImpactParams
	apps map[string]api.HitApplication
	// wasDown has those that were, and so are back when they run again where they did.
	wasDown map[string]bool
}

// followRecovery prints each change, until all serve or the time is up.
func (p *program) followRecovery(ctx context.Context, site api.GetSiteImpactParams, timeout time.Duration) error {
	if len(p.from) > 0 || site.At != nil || p.output != formatTable && p.output != formatWide {
		return errors.New("--watch follows the service or the hub, in a table: leave out --from, --at and --output")
	}
	r := recovery{site, map[string]api.HitApplication{}, map[string]bool{}}
	printer, deadline, poll := output.RecoveryPrinter{Printer: p.printer}, time.After(timeout), recoveryPoll
	if p.direct {
		poll = directPoll
	}
	for isFirst := true; ; isFirst = false {
		isCurrent, err := r.look(ctx, p, isFirst)
		if err != nil && isFirst {
			return err
		} else if err != nil {
			p.tell("warning: " + err.Error())
		}
		apps := slices.Collect(maps.Values(r.apps))
		printer.Show(apps, isCurrent && err == nil)
		if err := p.printer.Flush(); err != nil {
			return err
		}
		if err == nil && isCurrent && !slices.ContainsFunc(apps, isNotServing) {
			return nil
		}
		select {
		case <-ctx.Done():
			return errors.New("stopped before all applications served")
		case <-deadline:
			p.tell(fmt.Sprintf("Not all applications are known to serve after %s.", timeout))
			return errNegative
		case <-time.After(poll):
		}
	}
}

func isNotServing(app api.HitApplication) bool { return app.Progress != api.ProgressServing }

func (r *recovery) look(ctx context.Context, p *program, isFirst bool) (isCurrent bool, err error) {
	if p.direct && !isFirst {
		if err := p.connect(ctx); err != nil {
			return false, err
		}
	}
	impact, err := service.Get[api.Impact](ctx, p.service, "/impact", r.site)
	switch {
	case err != nil:
		return false, err
	case !impact.ApplicationsKnown:
		return false, errNoApplicationKind
	case impact.ApplicationCount > len(impact.Applications):
		return false,
			errors.New("your rights hide some applications that are hit, so they cannot be followed: name a namespace")
	case isFirst && impact.ApplicationCount == 0:
		return false, errors.New("there is nothing to follow. " + impact.Description)
	case isFirst && len(impact.Lost) > 0:
		// A cluster that comes back would drop out of --down.
		r.site.Clusters, r.site.LabelSelector, r.site.Down = new(strings.Join(impact.Lost, ",")), nil, nil
	}
	isListed := map[string]bool{}
	for _, app := range impact.Applications {
		key := app.Namespace + "/" + app.Name
		r.wasDown[key] = r.wasDown[key] || app.Progress == api.ProgressDown
		if app.Progress == api.ProgressNotMoved && app.State == api.WorkloadStateRunning && r.wasDown[key] {
			app.Progress = api.ProgressServing
		}
		r.apps[key], isListed[key] = app, true
	}
	for key, app := range r.apps {
		if !isListed[key] && isNotServing(app) {
			if r.apps[key], err = p.lookAtOneThatLeft(ctx, app); err != nil {
				return false, err
			}
		}
	}
	return impact.Current, nil
}

// lookAtOneThatLeft is for an application that the loss no longer concerns: it has moved for good, or is gone.
func (p *program) lookAtOneThatLeft(ctx context.Context, last api.HitApplication) (api.HitApplication, error) {
	app, err := service.Get[api.Application](ctx, p.service, service.Route("applications", last.Namespace, last.Name),
		nil)
	if problem, refused := errors.AsType[*api.Problem](err); refused && problem.Status == http.StatusNotFound {
		last.State, last.Action, last.Progress = api.WorkloadStateDeleting, nil, api.ProgressStuck
		return last, nil
	} else if err != nil || app.Cluster == nil {
		return last, err
	}
	last.State, last.Action, last.Cluster, last.Progress = app.State, app.Action, *app.Cluster, api.ProgressMoving
	if app.State == api.WorkloadStateRunning || app.State == api.WorkloadStateCleaningUp {
		last.Progress = api.ProgressServing
	}
	return last, nil
}
