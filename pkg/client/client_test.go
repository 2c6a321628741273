package client_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/pkg/client"
)

func TestPlainHTTPGetsTheTokenOnlyAfterA401(t *testing.T) {
	for isOpen, want := range map[bool][]string{true: {""}, false: {"", "Bearer secret"}} {
		var tokens []string
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			tokens = append(tokens, r.Header.Get("Authorization"))
			if !isOpen && r.Header.Get("Authorization") == "" {
				w.WriteHeader(http.StatusUnauthorized)
			}
			_, _ = io.WriteString(w, "{}")
		}))
		defer server.Close()
		service, err := client.New(server.URL, client.WithToken("secret"))
		require.NoError(t, err)
		_, err = service.Status(t.Context())
		require.NoError(t, err)
		require.Equal(t, want, tokens)
	}
}
