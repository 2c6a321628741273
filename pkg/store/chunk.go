package store

import (
	"context"
	"slices"
	"time"

	"github.com/goccy/go-json"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/store/internal/queries"
)

// chunk is some of a revision's changes, ready to send.
type chunk struct {
	facts pgx.Batch
	// feed has the rows of the table changes, as JSON.
	feed []byte
	// events lack their time.
	events []Event
	// growth estimates the bytes that it adds to the database.
	growth int
}

type changeRow struct {
	Revision int64    `json:"revision"`
	Position int32    `json:"position"`
	Kind     string   `json:"kind"`
	Key      string   `json:"key"`
	Clusters []string `json:"clusters"`
	IsLast   bool     `json:"is_last"`
	Bytes    int      `json:"bytes"`
}

// encodeChunk takes up to rowsPerStatement of a revision's changes, from position first.
func encodeChunk(revision Revision, all []aggregate.Change, first int, after *aggregate.Fleet) (*chunk, error) {
	changes := all[first:min(first+rowsPerStatement, len(all))]
	c := &chunk{growth: SizeOfChanges(changes)}
	rows := make([]changeRow, len(changes))
	for i, change := range changes {
		row := changeRow{
			Revision: revision.Number, Position: int32(first + i), Kind: string(change.Fact().Kind()),
			Key: change.Fact().Key(), Clusters: after.Touches(change), IsLast: first+i == len(all)-1,
			Bytes: SizeOfFacts(change.Before, change.After),
		}
		rows[i], c.events = row, append(c.events, Event{
			Change: change, Cursor: revision.after(row.Position, row.IsLast), Clusters: row.Clusters, Bytes: row.Bytes,
		})
	}
	var err error
	if c.feed, err = json.Marshal(rows); err != nil {
		return nil, err
	}
	return c, queueFacts(&c.facts, revision.Number, changes)
}

func (c *chunk) send(ctx context.Context, tx pgx.Tx) error {
	if err := tx.SendBatch(ctx, &c.facts).Close(); err != nil {
		return err
	}
	return queries.New(tx).AddChanges(ctx, c.feed)
}

func queueFacts(batch *pgx.Batch, revision int64, changes []aggregate.Change) error {
	var observed []string
	var times []time.Time
	changes = slices.DeleteFunc(slices.Clone(changes), func(change aggregate.Change) bool {
		if !IsObservation(change) {
			return false
		}
		cluster := change.After.(*aggregate.Cluster)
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
