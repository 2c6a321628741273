package access

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/http/httpguts"
)

func FuzzCredentials(f *testing.F) {
	f.Add("Bearer sha256~abc", "")
	f.Add("bearer  a.b.c ", "alice")
	f.Add("Basic abc", "")
	f.Fuzz(func(t *testing.T, authorization, user string) {
		header := http.Header{"Authorization": {authorization}}
		plain, err := parseCredentials(header)
		if err != nil {
			require.ErrorIs(t, err, ErrUnauthenticated)
			return
		}
		require.Equal(t, plain.token, strings.Fields(authorization)[1])
		require.True(t, httpguts.ValidHeaderFieldValue("Bearer "+plain.token))

		header["Impersonate-User"] = []string{user}
		if impersonating, err := parseCredentials(header); user == "" {
			require.ErrorIs(t, err, ErrBadImpersonation)
		} else {
			require.NotEqual(t, plain.key(), impersonating.key())
		}
	})
}
