package page_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/web/page"
)

func get(t *testing.T, path, etag string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, http.NoBody)
	request.Header.Set("If-None-Match", etag)
	page.Handler().ServeHTTP(answer, request)
	return answer
}

func TestFilesAreServedUnderAStrictPolicyAndRevalidated(t *testing.T) {
	for path, contentType := range map[string]string{
		"/": "text/html", "/index.html": "text/html", "/views/topology.js": "text/javascript", "/page.css": "text/css",
	} {
		answer := get(t, path, "")
		require.Equal(t, http.StatusOK, answer.Code, path)
		require.Contains(t, answer.Header().Get("Content-Type"), contentType)
		require.Contains(t, answer.Header().Get("Content-Security-Policy"), "default-src 'none'")
		require.NotContains(t, answer.Header().Get("Content-Security-Policy"), "unsafe")
		require.Equal(t, http.StatusNotModified, get(t, path, answer.Header().Get("ETag")).Code)
	}
	for _, path := range []string{"/views", "/views/", "/../page.go", "/clusters"} {
		require.Equal(t, http.StatusNotFound, get(t, path, "").Code, path)
	}
}
