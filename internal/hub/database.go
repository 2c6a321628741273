package hub

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/odf-topology/odf-topology/internal/hub/localpg"
)

func privateDir(dir string) (string, error) {
	if dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("give --data-dir or --database-url: %w", err)
	}
	return filepath.Join(home, ".local", "share", "odf-topology"), nil
}

// startPrivateDatabase runs PostgreSQL under dir, and starts it again on the same port if it dies. It outlives ctx,
// until stop.
func startPrivateDatabase(ctx context.Context, dir string) (url string, stop func(), err error) {
	server, err := localpg.Start(ctx, localpg.Options{Dir: dir})
	if err != nil {
		return "", nil, err
	}
	slog.Info("Started a private PostgreSQL", "dir", dir, "port", server.Port())
	url = server.URL()

	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var supervising sync.WaitGroup
	supervising.Go(func() {
		for {
			select {
			case <-ctx.Done():
			case <-server.Exited():
			}
			server.Stop()
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
			}
			if again, err := localpg.Start(ctx, localpg.Options{Dir: dir, Port: server.Port()}); err != nil {
				slog.Warn("The private PostgreSQL has stopped, and does not start", "error", err)
			} else {
				server = again
			}
		}
	})
	return url, func() {
		cancel()
		supervising.Wait()
	}, nil
}
