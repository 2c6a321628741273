package bearer_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/bearer"
)

func TestWhoGetsATokenOverPlainHTTP(t *testing.T) {
	anonymous, authenticated := "body", "Bearer secret body"
	for name, c := range map[string]struct {
		address   string
		isProxied bool
		want      []string
	}{
		"an open port":        {"http://127.0.0.1/open", false, []string{anonymous}},
		"loopback":            {"http://127.0.0.1", false, []string{anonymous, authenticated}},
		"loopback in IPv6":    {"http://[::1]:8080", false, []string{anonymous, authenticated}},
		"localhost":           {"http://localhost", false, []string{anonymous, authenticated}},
		"another spelling":    {"http://LOCALHOST", false, []string{anonymous}},
		"another host":        {"http://localhost.example.com", false, []string{anonymous}},
		"loopback by a proxy": {"http://127.0.0.1", true, []string{anonymous}},
		"a redirect":          {"http://localhost/away", false, []string{anonymous, authenticated, anonymous}},
	} {
		t.Run(name, func(t *testing.T) {
			var seen []string
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				token := r.Header.Get("Authorization")
				body, _ := io.ReadAll(r.Body)
				seen = append(seen, strings.TrimSpace(token+" "+string(body)))
				switch {
				case token == "" && r.URL.Path != "/open":
					w.WriteHeader(http.StatusUnauthorized)
				case r.URL.Path == "/away":
					http.Redirect(w, r, "http://elsewhere.localhost", http.StatusTemporaryRedirect)
				}
			}))
			defer server.Close()
			// Every address leads to the test's own server.
			carrier := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
				return net.Dial("tcp", server.Listener.Addr().String())
			}}
			if c.isProxied {
				carrier.Proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: "proxy.example.com"})
			}
			request, err := http.NewRequest(http.MethodPost, c.address, strings.NewReader("body"))
			require.NoError(t, err)
			request.Header.Set("Authorization", "Bearer secret")
			client := http.Client{Transport: bearer.Transport{Anonymous: carrier, Authenticated: carrier}}
			response, err := client.Do(request)
			require.NoError(t, err)
			require.NoError(t, response.Body.Close())
			require.Equal(t, c.want, seen)
		})
	}
}
