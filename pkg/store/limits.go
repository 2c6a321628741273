package store

import (
	"cmp"
	"context"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/pkg/store/internal/queries"
)

// The limits of a database that was never given any.
const (
	DefaultRetention = 400 * 24 * time.Hour
	// DefaultMaxHistoryBytes is half of the chart's volume. The rest is for the present, the WAL and dead rows.
	DefaultMaxHistoryBytes = 2560 << 20
)

// The rows of table history_limits.
const (
	limitRetention = "retention"
	limitSize      = "max-history-size"
)

// HistoryLimits say how much history is kept. A zero field is one that is not set.
type HistoryLimits struct {
	Retention time.Duration
	MaxBytes  int64
}

// SettleHistoryLimits stores the limits that the flags and the settings ConfigMap ask for, and returns those in
// force. A limit that neither sets stays as it is stored.
func (l *Lease) SettleHistoryLimits(ctx context.Context, flags, configMap HistoryLimits) (HistoryLimits, error) {
	var inForce HistoryLimits
	err := l.fenced(ctx, "store the history's limits", func(ctx context.Context, q *queries.Queries) error {
		retention, err := settleLimit(ctx, q, limitRetention, int64(flags.Retention), int64(configMap.Retention))
		if err != nil {
			return err
		}
		maxBytes, err := settleLimit(ctx, q, limitSize, flags.MaxBytes, configMap.MaxBytes)
		inForce.Retention = cmp.Or(time.Duration(retention), DefaultRetention)
		inForce.MaxBytes = cmp.Or(maxBytes, DefaultMaxHistoryBytes)
		return err
	})
	return inForce, err
}

func settleLimit(ctx context.Context, q *queries.Queries, name string, flag, configMap int64) (int64, error) {
	stored, err := q.GetHistoryLimit(ctx, name)
	if err != nil {
		return 0, err
	}
	// The ConfigMap is not in a hub's backup, so a restored hub starts with the very flag that it overrode.
	lostOverride := flag == stored.Overridden && flag < stored.Value
	next := queries.SetHistoryLimitParams{Name: name, Value: flag}
	switch {
	case configMap != 0:
		next.Value, next.Overridden = configMap, ptr.To(flag)
	case flag == 0, lostOverride:
		return stored.Value, nil
	}
	return next.Value, q.SetHistoryLimit(ctx, next)
}
