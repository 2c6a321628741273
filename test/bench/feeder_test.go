//go:build integration

package bench

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// feeder hands a fleet to the collector over the Kubernetes protocol. A real API server would take half an hour to
// accept 35,000 clusters.
type feeder struct {
	items  map[string]*bytes.Buffer
	events chan story.Object
}

func newFeeder(parts story.Parts) *feeder {
	f := &feeder{items: map[string]*bytes.Buffer{}, events: make(chan story.Object)}
	for _, object := range parts.Objects() {
		plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: object["kind"].(string)})
		resource := plural.Resource
		if f.items[resource] == nil {
			f.items[resource] = &bytes.Buffer{}
		} else {
			f.items[resource].WriteByte(',')
		}
		f.items[resource].WriteString(odftest.JSON(object))
	}
	return f
}

// serve starts `hub serve` on the feeder. Reviews of callers go on to the site's real API server.
func (f *feeder) serve(at *site) *service {
	target, err := url.Parse(at.hub.Config.Host)
	require.NoError(at, err)
	reviews := httputil.NewSingleHostReverseProxy(target)
	reviews.Transport, err = rest.TransportFor(rest.AnonymousClientConfig(at.hub.Config))
	require.NoError(at, err)
	routes := http.NewServeMux()
	routes.Handle("GET /", f)
	routes.Handle("POST /", reviews)
	hub := httptest.NewTLSServer(routes)
	at.Cleanup(hub.Close)

	config := &rest.Config{Host: hub.URL, BearerToken: at.adminToken}
	config.CAData, err = cert.EncodeCertificates(hub.Certificate())
	require.NoError(at, err)
	kubeconfig := filepath.Join(at.TempDir(), "kubeconfig")
	require.NoError(at, apiserver.WriteKubeconfig(kubeconfig, config))
	return at.serve(kubeconfig, at.postgres.NewDatabase(at))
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
