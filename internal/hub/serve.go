package hub

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/odf-topology/odf-topology/internal/web"
)

// serve answers until ctx ends and the shutdown delay has passed, and then drains. Requests still arrive after SIGTERM,
// until every proxy and router has seen that the replica is not ready.
func (s *service) serve(ctx context.Context, listener net.Listener, handler http.Handler, tlsConfig *tls.Config) error {
	listening, stopListening := context.WithCancel(context.WithoutCancel(ctx))
	defer stopListening()
	defer context.AfterFunc(ctx, func() {
		delay := s.config.ShutdownDelay
		if s.fleet() == nil {
			delay = 0 // It has never been ready.
		}
		slog.Info("Shutting down", "delay", delay)
		time.AfterFunc(delay, stopListening)
	})()
	return web.Serve(listening, listener, web.CloseConnections(handler, ctx.Done()), tlsConfig)
}
