//go:build integration

package bench

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// BenchmarkHandlers is for profiling. It has no server and no network, and a provider has gone down or come back
// before each request.
func BenchmarkHandlers(b *testing.B) {
	now := time.Now()
	snapshot := &replica.Snapshot{Fleet: story.Then(inventory.NewFleet(), &now, realFleet(fleetSize))}
	handler, err := web.New(web.Options{
		Current: func() (*replica.Snapshot, *time.Time) { return snapshot, &now },
		Status:  func() api.Status { return api.Status{} },
	})
	require.NoError(b, err)
	facts := snapshot.Fleet.Facts()
	provider := facts[slices.IndexFunc(facts, func(f inventory.Fact) bool {
		return f.Key() == name(pairedProvider(0))
	})].(*inventory.Cluster)
	for route, path := range map[string]string{
		"topology": "/api/v1/topology", "findings": "/api/v1/findings", "summary": "/api/v1/summary",
		"applications": "/api/v1/applications", "clusters": "/api/v1/clusters",
		"pairing": pairingPath(0), "impact": impactPath(0),
	} {
		b.Run(route, func(b *testing.B) {
			request := httptest.NewRequestWithContext(b.Context(), http.MethodGet, "http://localhost"+path, nil)
			request.Header.Set("Accept-Encoding", "gzip")
			answer := func() {
				changed := *provider
				changed.Available = !changed.Available
				next := *snapshot
				next.Revision.Number++
				next.Fleet = next.Fleet.Apply([]inventory.Change{{Before: provider, After: &changed}})
				snapshot, provider = &next, &changed
				recorder := httptest.NewRecorder()
				handler.ServeHTTP(recorder, request)
				require.Equal(b, http.StatusOK, recorder.Code)
			}
			answer()
			b.ReportAllocs()
			for b.Loop() {
				answer()
			}
		})
	}
}
