package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/odf-topology/odf-topology/migrations"
)

const (
	// migrationLock is an arbitrary advisory lock ID: "odf-topo" in ASCII.
	migrationLock    = 0x6f64662d746f706f
	migrationTimeout = 10 * time.Minute
)

// schemaVersion is the number of the last migration, since they are numbered from one.
var schemaVersion = func() int64 {
	files, _ := migrations.Files.ReadDir(".") // Embedded files can always be read.
	return int64(len(files))
}()

// Migrate brings the schema up to date. Replicas may call it together. A newer schema is left untouched.
func (s *Store) Migrate(ctx context.Context) error {
	err := s.migrate(ctx)
	if IsPermissionDenied(err) {
		return fmt.Errorf("%w. Role %q needs CONNECT on the database and USAGE and CREATE on a schema in its "+
			"search_path, and must own the service's tables", err, s.pool.Config().ConnConfig.User)
	}
	return err
}

// IsPermissionDenied reports whether the database refused because the role lacks a right. Such an error is also
// ErrUnavailable, but waiting does not cure it.
func IsPermissionDenied(err error) bool {
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	// PostgreSQL passes over a schema that the role may not use, and then says that there is none.
	return refused && (refusal.Code == pgerrcode.InsufficientPrivilege || refusal.Code == pgerrcode.InvalidSchemaName)
}

func (s *Store) migrate(ctx context.Context) error {
	var version int64
	err := s.attempt(ctx, "read the schema version", quickTimeout, func(ctx context.Context) (err error) {
		version, err = s.queries.SchemaVersion(ctx)
		if err != nil {
			return err
		}
		return checkSchemaVersion(version)
	})
	if version == schemaVersion || err != nil && !errors.Is(err, ErrNoSchema) {
		return err
	}
	return s.attempt(ctx, "migrate the database", migrationTimeout, func(ctx context.Context) error {
		// goose's session lock fails behind PgBouncer, and its table lock outlives a killed holder.
		// A transaction's lock, held on a second connection, has neither fault.
		return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, "SELECT pg_advisory_xact_lock($1)", int64(migrationLock)); err != nil {
				return err
			}
			db := stdlib.OpenDBFromPool(s.pool)
			defer db.Close()
			provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files)
			if err == nil {
				_, err = provider.Up(ctx)
			}
			return err
		})
	})
}

func checkSchemaVersion(version int64) error {
	if version > schemaVersion {
		return fmt.Errorf("%w (version %d, and this release stops at %d): run the newer release, or use "+
			"another database", ErrNewerSchema, version, schemaVersion)
	}
	return nil
}
