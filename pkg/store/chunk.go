package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store/internal/queries"
)

// changeRow is a row of the table changes.
type changeRow struct {
	Revision int64    `json:"revision"`
	Position int32    `json:"position"`
	Kind     string   `json:"kind"`
	Key      string   `json:"key"`
	Clusters []string `json:"clusters"`
	IsLast   bool     `json:"is_last"`
	Bytes    int      `json:"bytes"`
}

// writeChunk stores a revision's changes from position first, up to end.
func (w write) writeChunk(ctx context.Context, tx pgx.Tx, first, end int) error {
	changes, revision := w.changes[first:end], w.revision
	var facts pgx.Batch
	if err := queueFacts(&facts, revision.Number, changes); err != nil {
		return err
	}
	if err := tx.SendBatch(ctx, &facts).Close(); err != nil {
		return err
	}
	rows := make([]changeRow, len(changes))
	for i, change := range changes {
		rows[i] = changeRow{
			Revision: revision.Number, Position: int32(first + i), Kind: string(change.Fact().Kind()),
			Key: change.Fact().Key(), Clusters: w.after.Touches(change), IsLast: first+i == len(w.changes)-1,
			Bytes: SizeOfFacts(change.Before, change.After),
		}
	}
	feed, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	return queries.New(tx).AddChanges(ctx, feed)
}

func queueFacts(batch *pgx.Batch, revision int64, changes []inventory.Change) error {
	var observed []string
	var times []time.Time
	changes = slices.DeleteFunc(slices.Clone(changes), func(change inventory.Change) bool {
		if !isObservation(change) {
			return false
		}
		cluster := change.After.(*inventory.Cluster)
		observed, times = append(observed, cluster.Name), append(times, *cluster.ObservedAt)
		return true
	})
	if len(observed) > 0 {
		batch.Queue(insertObservations, observed, times, revision)
	}
	for _, t := range tables {
		var ended []string
		var begun []map[string]any
		for _, change := range changes {
			if change.Before != nil && change.Before.Kind() == t.kind {
				ended = append(ended, change.Before.Key())
			}
			if change.After != nil && change.After.Kind() == t.kind {
				begun = append(begun, t.row(change.After, revision))
			}
		}
		if len(ended) > 0 {
			batch.Queue(t.sql(closeRows), revision, ended).Exec(func(result pgconn.CommandTag) error {
				if result.RowsAffected() != int64(len(ended)) {
					return ErrLeaseLost
				}
				return nil
			})
		}
		if len(begun) > 0 {
			rows, err := json.Marshal(begun)
			if err != nil {
				return err
			}
			batch.Queue(t.sql(insertRows), rows)
		}
	}
	return nil
}
