package collector

import (
	"context"
	"log/slog"
	"time"

	"github.com/prometheus/common/model"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/odf-topology/odf-topology/pkg/store"
)

// pruneEvery is short because a flood can add much in an hour, and a pass with nothing to do costs little.
const pruneEvery = 30 * time.Second

// pruner holds the history to its limits.
type pruner struct {
	store *store.Store
	lease *store.Lease

	// asked is what the settings said when the limits were last settled.
	asked    *HistorySettings
	limits   store.HistoryLimits
	prunedAt time.Time
}

func (p *pruner) run(ctx context.Context, settings func() Settings) {
	var failing bool
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		err := p.pass(ctx, settings().History)
		if err != nil && !failing && ctx.Err() == nil {
			slog.Warn("Cannot prune the history", "error", err)
		}
		failing = err != nil
	}, heartbeatEvery)
}

func (p *pruner) pass(ctx context.Context, asked *HistorySettings) error {
	if asked == nil {
		return nil
	}
	isNew := p.asked == nil || *p.asked != *asked
	if !isNew && time.Since(p.prunedAt) < min(p.limits.Retention/4, pruneEvery) {
		return nil
	}
	// Settling is fenced, so it also shows that the database has not been restored or taken over since the last pass.
	limits, err := p.lease.SettleHistoryLimits(ctx, asked.Flags, asked.ConfigMap)
	if err != nil {
		return err
	}
	if limits != p.limits {
		slog.Info("Keeping the history", "retention", model.Duration(limits.Retention).String(), "maxBytes",
			limits.MaxBytes)
	}
	p.asked, p.limits, p.prunedAt = asked, limits, time.Now()
	if err := p.store.Prune(ctx, limits.Retention); err != nil {
		return err
	}
	return p.store.PruneToSize(ctx, limits.MaxBytes)
}
