// Package probes answers the kubelet's probes for programs that serve nothing else.
// It imports nothing else of this project.
package probes

import (
	"fmt"
	"net"
	"net/http"
	"time"
)

// Listen serves /healthz, and /readyz from ready, until stop is called. An empty address serves nothing.
func Listen(address string, ready func() error) (stop func(), err error) {
	if address == "" {
		return func() {}, nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("listen for health probes: %w", err)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /healthz", probe(func() error { return nil }))
	mux.Handle("GET /readyz", probe(ready))
	server := &http.Server{Handler: mux, ReadTimeout: 10 * time.Second}
	go server.Serve(listener) //nolint:errcheck // If it ends early, the liveness probe says so.
	return func() { _ = server.Close() }, nil
}

func probe(check func() error) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if err := check(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		_, _ = w.Write([]byte("ok\n"))
	}
}
