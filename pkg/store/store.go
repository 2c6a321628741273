// Package store keeps facts in Postgres, each valid over a range of revisions. One collector writes, under a lease;
// anyone reads the present, the past or the changes. It must not import a Kubernetes client or the HTTP layer.
package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"sync/atomic"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store/internal/queries"
)

var (
	// ErrUnavailable means that the database cannot be reached, does not answer in time, or refuses a statement.
	ErrUnavailable = errors.New("the database is unavailable")
	// ErrEmpty means that nothing has been collected yet.
	ErrEmpty = errors.New("the database holds no revision yet")
	// ErrGone means that a revision was pruned, or belongs to a database that was lost or rebuilt.
	ErrGone = errors.New("that revision is no longer kept")
	// ErrNoSchema means that the tables are not there. Migrate makes them.
	ErrNoSchema = errors.New("the database lacks its tables")
	// ErrNewerSchema means that a later release has migrated the database.
	ErrNewerSchema = errors.New("the database has a newer schema than this release knows")
)

const (
	// quickTimeout bounds a statement on a row or two, so that a hung server is noticed.
	quickTimeout = 3 * time.Second
	// bulkTimeout bounds reading a whole fleet.
	bulkTimeout = time.Minute
	// minPoolSize leaves room for the collector and the follower beside callers' queries.
	minPoolSize = 8
)

// Store is a pool of connections to one database.
type Store struct {
	pool    *pgxpool.Pool
	queries *queries.Queries
	// written is the fleet of this process's lease, or nil. A fact that is read back is swapped for its equal there.
	written atomic.Pointer[inventory.Fleet]
}

// Open checks the URL and makes no connection yet.
func Open(url string) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The driver's message quotes the URL, and cannot always find the password in a broken one.
		return nil, errors.New(
			"the database URL is not a valid PostgreSQL connection string, or names a file that cannot be read")
	}
	config.MaxConns = max(config.MaxConns, minPoolSize)
	// Named prepared statements do not survive PgBouncer's transaction mode.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = quickTimeout
	}
	if config.ConnConfig.RuntimeParams["application_name"] == "" {
		config.ConnConfig.RuntimeParams["application_name"] = "odf-topology"
	}
	config.AfterConnect = func(_ context.Context, conn *pgx.Conn) error {
		conn.TypeMap().RegisterType(&pgtype.Type{
			Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC},
		})
		return nil
	}
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	return &Store{pool: pool, queries: queries.New(pool)}, nil
}

// Close waits for queries in flight.
func (s *Store) Close() { s.pool.Close() }

// attempt runs one action under a deadline, and is the one place where driver errors become ours.
func (s *Store) attempt(
	ctx context.Context, action string, timeout time.Duration, run func(context.Context) error,
) error {
	bounded, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := run(bounded)
	var refusal *pgconn.PgError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &refusal) && (refusal.Code == pgerrcode.UndefinedTable ||
		refusal.Code == pgerrcode.UndefinedObject):
		err = ErrNoSchema
	case bounded.Err() != nil && ctx.Err() == nil:
		// If one connection hangs, the idle ones probably do too.
		s.pool.Reset()
		err = unavailableError{err}
	case ctx.Err() == nil && isOfTheDatabase(err):
		err = unavailableError{err}
	}
	return fmt.Errorf("%s: %w", action, err)
}

// unavailableError is ErrUnavailable in the driver's own words.
type unavailableError struct{ error }

func (e unavailableError) Unwrap() []error { return []error{ErrUnavailable, e.error} }

// isOfTheDatabase is false for our own failures, such as a row that cannot be decoded.
func isOfTheDatabase(err error) bool {
	var refused *pgconn.PgError
	var unreached *pgconn.ConnectError
	var broken net.Error
	return errors.As(err, &refused) || errors.As(err, &unreached) || errors.As(err, &broken) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}

// read runs in one snapshot of the database, so that pruning cannot take rows from under it.
func (s *Store) read(
	ctx context.Context, action string, timeout time.Duration, run func(context.Context, pgx.Tx) error,
) error {
	return s.attempt(ctx, action, timeout, func(ctx context.Context) error {
		options := pgx.TxOptions{
			BeginQuery: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL " +
				"idle_in_transaction_session_timeout = '30s'",
		}
		return pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error { return run(ctx, tx) })
	})
}
