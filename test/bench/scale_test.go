//go:build integration

package bench

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/test/apiserver"
	"github.com/odf-topology/odf-topology/test/database"
	"github.com/odf-topology/odf-topology/test/odf"
	"github.com/odf-topology/odf-topology/test/story"
)

// feeder hands a fleet to the collector over the Kubernetes protocol. A real API server would take ten minutes to accept 35,000 clusters.
type feeder struct {
	items  map[string]*bytes.Buffer
	events chan story.Object
}

func newFeeder(size int) *feeder {
	f := &feeder{items: map[string]*bytes.Buffer{"managedclusters": {}, "managedclusterviews": {}}, events: make(chan story.Object)}
	for i := range size {
		for _, object := range cluster(i).Objects() {
			items := f.items[strings.ToLower(object["kind"].(string))+"s"]
			if items.Len() > 0 {
				items.WriteByte(',')
			}
			items.WriteString(odf.JSON(object))
		}
	}
	return f
}

func (f *feeder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	resource, items := path.Base(r.URL.Path), ""
	w.Header().Set("Content-Type", "application/json")
	switch {
	case resource == "kube-system":
		_, _ = io.WriteString(w, `{"metadata":{"uid":"feeder"}}`)
		return
	case r.URL.Query().Has("watch"):
		f.stream(w, r, resource)
		return
	case strings.Contains(r.URL.Query().Get("fieldSelector"), "managedclusterviews"):
		items = `{"metadata":{"name":"managedclusterviews.view.open-cluster-management.io","uid":"1"},` +
			`"spec":{"versions":[{"name":"v1beta1","served":true}]},"status":{"conditions":[{"type":"Established","status":"True"}]}}`
	case f.items[resource] != nil:
		items = f.items[resource].String()
	}
	_, _ = fmt.Fprintf(w, `{"metadata":{"resourceVersion":"1"},"items":[%s]}`, items)
}

func (f *feeder) stream(w http.ResponseWriter, r *http.Request, resource string) {
	events := f.events
	if resource != "managedclusters" {
		events = nil
	}
	for http.NewResponseController(w).Flush() == nil {
		select {
		case <-r.Context().Done():
			return
		case object := <-events:
			_, _ = io.WriteString(w, odf.JSON(story.Object{"type": "MODIFIED", "object": object}))
		}
	}
}

type scaleFigures struct {
	load, change, pairing time.Duration
	peakMiB               int
}

func measureAtSize(b *testing.B, postgres *database.Server, size int) (figures scaleFigures) {
	f := newFeeder(size)
	hub := httptest.NewServer(f)
	defer hub.Close()
	kubeconfig := filepath.Join(b.TempDir(), "kubeconfig")
	require.NoError(b, apiserver.WriteKubeconfig(kubeconfig, &rest.Config{Host: hub.URL}))
	s := serve(b, kubeconfig, postgres.NewDatabase(b))
	defer s.Kill()
	require.Contains(b, s.text("/api/v1/providers?limit=1"), fmt.Sprintf(`"total":%d`, size*6/10))

	await, stop := s.watch()
	defer stop()
	figures.load = s.startup
	figures.change = median(300, func(i int) time.Duration {
		changed, mark := cluster(i*size/300), fmt.Sprint("change-", i)
		changed.Labels["mark"] = mark
		return timed(func() {
			f.events <- changed.ManagedCluster()
			await(mark)
		})
	})
	figures.pairing = median(3000, func(i int) time.Duration { return s.time(pairingPath(i)) })
	_, figures.peakMiB = residentMiB(b, s.PID())
	return figures
}

func BenchmarkTenTimesTheFleet(b *testing.B) {
	postgres := database.New(b)
	small, large := measureAtSize(b, postgres, fleetSize), measureAtSize(b, postgres, 10*fleetSize)
	fmt.Println("\n== 35,000 clusters beside 3,500, both fed to the collector directly")
	atMost("Empty database to ready", large.load, small.load, 12)
	row("Resident memory at its peak", fmt.Sprint(large.peakMiB, " MiB"), fmt.Sprint(small.peakMiB, " MiB"),
		fmt.Sprintf("%.2fx, at most 12x", float64(large.peakMiB)/float64(small.peakMiB)), large.peakMiB <= 12*small.peakMiB)
	atMost("One change, until it is visible", large.change, small.change, 2)
	atMost("One pairing answer", large.pairing, small.pairing, 2)
}
