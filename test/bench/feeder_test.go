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

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// feeder hands a fleet to the collector over the Kubernetes protocol. A real API server would take ten minutes to
// accept 35,000 clusters.
type feeder struct {
	items  map[string]*bytes.Buffer
	events chan story.Object
}

func newFeeder(parts story.Parts) *feeder {
	f := &feeder{items: map[string]*bytes.Buffer{}, events: make(chan story.Object)}
	for _, object := range parts.Objects() {
		resource := strings.ToLower(object["kind"].(string)) + "s"
		if f.items[resource] == nil {
			f.items[resource] = &bytes.Buffer{}
		} else {
			f.items[resource].WriteByte(',')
		}
		f.items[resource].WriteString(odftest.JSON(object))
	}
	return f
}

// serve starts `hub serve` on the feeder.
func (f *feeder) serve(b *testing.B, postgres *database.Server) *service {
	hub := httptest.NewServer(f)
	b.Cleanup(hub.Close)
	kubeconfig := filepath.Join(b.TempDir(), "kubeconfig")
	require.NoError(b, apiserver.WriteKubeconfig(kubeconfig, &rest.Config{Host: hub.URL}))
	return serve(b, kubeconfig, postgres.NewDatabase(b))
}

func (f *feeder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	resource, items := path.Base(r.URL.Path), ""
	crd := strings.TrimPrefix(r.URL.Query().Get("fieldSelector"), "metadata.name=")
	plural, _, _ := strings.Cut(crd, ".")
	w.Header().Set("Content-Type", "application/json")
	switch {
	case resource == "kube-system":
		_, _ = io.WriteString(w, `{"metadata":{"uid":"feeder"}}`)
		return
	case r.URL.Query().Has("watch"):
		f.stream(w, r, resource)
		return
	case resource == "customresourcedefinitions" && f.items[plural] != nil:
		items = fmt.Sprintf(`{"metadata":{"name":%q,"uid":"1"},"spec":{"versions":[{"name":%q,"served":true}]},`+
			`"status":{"conditions":[{"type":"Established","status":"True"}]}}`, crd,
			apiserver.Resource(plural).Version)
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
	for version := 2; http.NewResponseController(w).Flush() == nil; version++ {
		select {
		case <-r.Context().Done():
			return
		case object := <-events:
			story.Thing(object).Set("metadata.resourceVersion", fmt.Sprint(version))
			_, _ = io.WriteString(w, odftest.JSON(story.Object{"type": "MODIFIED", "object": object}))
		}
	}
}
