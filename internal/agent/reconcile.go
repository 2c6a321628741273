package agent

import (
	"context"
	"errors"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/agent/spoke"
)

// outageGrace lets an API server restart without the report turning stale and back.
const outageGrace = 10 * time.Second

// outage is a stretch of time in which the cluster cannot be read. It keeps its first cause,
// so that retries that fail in different words do not each write a condition.
type outage struct {
	since time.Time
	cause error
}

// reconcile makes one pass: odf-info, the claim, the report, the lease.
func (a *Agent) reconcile(ctx context.Context) error {
	snapshot, err := a.cache.Snapshot()
	if err != nil {
		a.synced.Store(false)
		return a.reportOutage(ctx, err)
	}
	a.outage = outage{}

	if !a.settings.Applied() {
		a.synced.Store(false)
		return a.reportUnknownSettings(ctx)
	}
	settings := a.settings.Get()
	found := locate(snapshot, settings)
	a.fsids = a.fsids.updated(snapshot, found.info)

	wrote, writeErr := a.maintain(ctx, snapshot, found.info, settings)
	if isRoutine(writeErr) {
		return writeErr
	}
	if wrote {
		// Report from the next pass, which sees the write, so that the hub never sees a state that was repaired.
		a.wake()
		return nil
	}

	status := a.currentStatus(snapshot, found, settings, writeErr)
	content := reportContent(snapshot, found.reported(), settings)
	content.Addon = a.options.Addon
	err = a.reporter.publish(ctx, content, status)
	a.synced.Store(err == nil)
	if err != nil {
		return err
	}

	due, err := a.lease.renew(ctx)
	if err == nil {
		a.queue.AddAfter(pass{}, due)
	}
	return errors.Join(writeErr, err)
}

// currentStatus adds the agent's own problems to those of the cluster.
func (a *Agent) currentStatus(s *spoke.Snapshot, found location, settings Settings, writeErr error) status {
	status := assess(s, found, a.fsids, settings)
	if writeErr != nil {
		status.degraded = slices.Insert(status.degraded, 0, causef(v1alpha1.ReasonWriteFailed, "Cannot %v.", writeErr))
	}
	if problem := a.settings.Problem(); problem != nil {
		status.degraded = append(status.degraded,
			causef(v1alpha1.ReasonBadSettings, "The last good settings stay: %v.", problem))
	}
	return status
}

// maintain makes the first change that odf-info or the claim needs.
func (a *Agent) maintain(
	ctx context.Context, s *spoke.Snapshot, info *spoke.ConfigMap, settings Settings,
) (wrote bool, err error) {
	if settings.Mode == modeObserve {
		return false, nil
	}
	next, err := planInfo(s, info, a.fsids, settings)
	if err != nil {
		return false, err
	}
	if next == nil {
		next = planClaim(s, info)
	}
	if next == nil {
		return false, nil
	}
	err = a.writer.write(ctx, next)
	if apierrors.IsNotFound(err) && next.action != create {
		return true, nil // It has just been deleted, and the cache will say so.
	}
	if err != nil {
		return false, err
	}
	a.telemetry.changed(next)
	return true, nil
}

func (a *Agent) reportOutage(ctx context.Context, cause error) error {
	if errors.Is(cause, spoke.ErrNotSynced) {
		return cause
	}
	if a.outage.cause == nil {
		a.outage = outage{time.Now(), cause}
	}
	if time.Since(a.outage.since) < outageGrace {
		return spoke.ErrNotSynced
	}
	return errors.Join(a.outage.cause, a.reporter.markStale(ctx, clusterUnreadable(a.outage.cause)))
}

func clusterUnreadable(cause error) conditionCause {
	return causef(v1alpha1.ReasonClusterUnreadable, "The last content stays, because the agent cannot %v.", cause)
}

// reportUnknownSettings sends no content, since the settings may narrow it, and says why.
func (a *Agent) reportUnknownSettings(ctx context.Context) error {
	problem := a.settings.Problem()
	if problem == nil {
		return spoke.ErrNotSynced
	}
	cause := causef(v1alpha1.ReasonBadSettings, "The agent waits until its settings are known: %v.", problem)
	return errors.Join(problem, a.reporter.markStaleOrCreate(ctx, a.options.Addon, cause))
}

// isRoutine reports whether an error only means that a cache is a moment behind.
func isRoutine(err error) bool {
	return errors.Is(err, spoke.ErrNotSynced) || errors.Is(err, errHubNotSynced) ||
		apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err)
}
