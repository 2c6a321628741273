package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/pkg/store"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// BenchmarkAnswers is for profiling: it has no network, and each request finds a new snapshot.
func BenchmarkAnswers(b *testing.B) {
	parts := story.Parts{story.MCO(story.Version)}
	for i := range 3500 {
		parts = append(parts, story.Provider(fmt.Sprint("c", i)).With(story.ByView))
	}
	fleet, revision := story.Fleet(parts), store.Revision{}
	snapshot := &replica.Snapshot{Fleet: fleet}
	handler, err := New(Options{Current: func() (*replica.Snapshot, *time.Time) { return snapshot, &story.Morning }})
	require.NoError(b, err)
	for _, path := range []string{
		"/clusters/c7", "/clusters/c7/pairing/c1700", "/clusters/c7/candidates", "/topology", "/findings",
	} {
		b.Run(path, func(b *testing.B) {
			request := httptest.NewRequestWithContext(b.Context(), http.MethodGet, "http://localhost"+apiPrefix+path,
				nil)
			b.ReportAllocs()
			for b.Loop() {
				if path != "/clusters/c7" && path != "/clusters/c7/pairing/c1700" {
					revision.Number++
					snapshot = &replica.Snapshot{Fleet: fleet.Apply(nil), Revision: revision}
				}
				answer := httptest.NewRecorder()
				handler.ServeHTTP(answer, request)
				if answer.Code != http.StatusOK {
					b.Fatal(answer.Body)
				}
			}
		})
	}
}
