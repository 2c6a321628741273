package store

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	pingEvery     = 5 * time.Second
	relistenAfter = time.Second
)

// Listen calls wake when a revision is committed, until ctx ends. It is only a hint: it misses revisions while its
// connection is down, and all of them behind PgBouncer in transaction mode. Poll as well.
func (s *Store) Listen(ctx context.Context, wake func()) {
	for {
		err := s.listen(ctx, wake)
		select {
		case <-ctx.Done():
			return
		case <-time.After(relistenAfter):
			slog.Debug("Listening for revisions again", "error", err)
		}
	}
}

func (s *Store) listen(ctx context.Context, wake func()) error {
	config := s.pool.Config().ConnConfig
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for {
		// Saying LISTEN again changes nothing, and serves as the ping.
		err := s.attempt(ctx, "listen", quickTimeout, func(ctx context.Context) error {
			_, err := conn.Exec(ctx, "LISTEN odf_topology")
			return err
		})
		if err != nil {
			return err
		}
		if err := awaitNotifications(ctx, conn, wake); err != nil {
			return err
		}
	}
}

func awaitNotifications(ctx context.Context, conn *pgx.Conn, wake func()) error {
	untilPing, cancel := context.WithTimeout(ctx, pingEvery)
	defer cancel()
	for {
		_, err := conn.WaitForNotification(untilPing)
		switch {
		case err == nil:
			wake()
		case untilPing.Err() != nil:
			return ctx.Err()
		default:
			return err
		}
	}
}
