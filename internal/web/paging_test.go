package web

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/web/access"
	"github.com/odf-topology/odf-topology/pkg/store"
)

func FuzzContinueToken(f *testing.F) {
	s := &server{}
	e := &exchange{
		request: httptest.NewRequestWithContext(f.Context(), http.MethodGet, "/api/v1/changes", nil),
		caller:  access.Unrestricted,
	}
	revision := store.Revision{Number: 7, Token: 99}
	issued := map[string]continuation{}
	for _, next := range []continuation{
		{revision: revision, offset: 500}, {revision, 3, store.Cursor{Revision: revision, Position: 1}},
	} {
		token := *s.writeContinuation(e, next)
		issued[token] = next
		f.Add(token)
	}
	f.Fuzz(func(t *testing.T, token string) {
		got, err := s.readContinuation(e, token)
		if want, genuine := issued[token]; genuine {
			require.NoError(t, err)
			require.Equal(t, want, got)
		} else {
			require.Error(t, err)
			require.Contains(t, []int{http.StatusBadRequest, http.StatusGone}, problemFor(err).Status)
		}
	})
}
