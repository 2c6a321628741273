package client_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/odf-topology/odf-topology/client"
)

func TestWhoGetsTheTokenOverPlainHTTP(t *testing.T) {
	never, whenAsked := []string{""}, []string{"", "Bearer secret"}
	for name, c := range map[string]struct {
		server            string
		isOpen, isProxied bool
		tokens            []string
		err               error
	}{
		"an open port":     {server: "http://127.0.0.1", isOpen: true, tokens: never},
		"an open host":     {server: "http://example.com", isOpen: true, tokens: never},
		"loopback":         {server: "http://[::1]:8080", tokens: whenAsked},
		"localhost":        {server: "http://localhost", tokens: whenAsked},
		"another spelling": {server: "http://LOCALHOST", tokens: never, err: client.ErrUnauthorized},
		"another host":     {server: "http://localhost.example.com", tokens: never, err: client.ErrUnauthorized},
		"by a proxy":       {server: "http://127.0.0.1", isProxied: true, tokens: never, err: client.ErrUnauthorized},
	} {
		t.Run(name, func(t *testing.T) {
			var tokens []string
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				tokens = append(tokens, r.Header.Get("Authorization"))
				if !c.isOpen && r.Header.Get("Authorization") == "" {
					refuse(w, http.StatusUnauthorized)
					return
				}
				write(w, "{}")
			}))
			defer server.Close()
			// Every address leads to the test's own server.
			carrier := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
				return net.Dial("tcp", server.Listener.Addr().String())
			}}
			if c.isProxied {
				carrier.Proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: "proxy.example.com"})
			}
			service, err := client.New(client.Config{
				Server: c.server, Transport: carrier,
				Token: func(context.Context) (string, error) { return "secret", nil },
			})
			is(t, err, nil)
			_, err = service.Status(t.Context())
			is(t, err, c.err)
			equal(t, c.tokens, tokens)
		})
	}
}
