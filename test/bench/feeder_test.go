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
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// feeder hands a fleet to the collector over the Kubernetes protocol. A real API server would take half an hour to
// accept 35,000 clusters.
type feeder struct {
	items  map[string]*bytes.Buffer
	events map[string]chan story.Object
}

func newFeeder(parts story.Parts) *feeder {
	f := &feeder{items: map[string]*bytes.Buffer{}, events: map[string]chan story.Object{}}
	for _, kind := range facts.Kinds {
		f.items[selectionOf(kind)], f.events[selectionOf(kind)] = &bytes.Buffer{}, make(chan story.Object)
	}
	for _, part := range parts {
		for _, object := range part.Objects() {
			items := f.items[selectionOf(kindOf(object))]
			if items.Len() > 0 {
				items.WriteByte(',')
			}
			items.WriteString(odftest.JSON(object))
		}
	}
	return f
}

// queryOf is how the collector narrows a kind.
func queryOf(kind *facts.Kind) url.Values {
	query := url.Values{"labelSelector": {kind.LabelSelector}}
	if kind.ObjectName != "" {
		query.Set("fieldSelector", "metadata.name="+kind.ObjectName)
	}
	return query
}

func selection(resource string, query url.Values) string {
	return resource + query.Get("fieldSelector") + query.Get("labelSelector")
}

func selectionOf(kind *facts.Kind) string { return selection(kind.Resource, queryOf(kind)) }

func kindOf(object story.Object) *facts.Kind {
	return facts.Kinds[slices.IndexFunc(facts.Kinds, func(kind *facts.Kind) bool {
		return kind.Name == object["kind"] && kind.Reads(object["metadata"].(story.Object)["name"].(string))
	})]
}

func (f *feeder) edit(object story.Object) { f.events[selectionOf(kindOf(object))] <- object }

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
	selected := selection(resource, r.URL.Query())
	crd := strings.TrimPrefix(r.URL.Query().Get("fieldSelector"), "metadata.name=")
	plural, _, _ := strings.Cut(crd, ".")
	w.Header().Set("Content-Type", "application/json")
	switch {
	case resource == "kube-system":
		_, _ = io.WriteString(w, `{"metadata":{"uid":"feeder"}}`)
		return
	case r.URL.Query().Has("watch"):
		f.stream(w, r, f.events[selected])
		return
	case resource == "customresourcedefinitions":
		items = fmt.Sprintf(`{"metadata":{"name":%q,"uid":"1"},"spec":{"versions":[{"name":%q,"served":true}]},`+
			`"status":{"conditions":[{"type":"Established","status":"True"}]}}`, crd,
			apiserver.Resource(plural).Version)
	case f.items[selected] != nil:
		items = f.items[selected].String()
	}
	_, _ = fmt.Fprintf(w, `{"metadata":{"resourceVersion":"1"},"items":[%s]}`, items)
}

func (f *feeder) stream(w http.ResponseWriter, r *http.Request, events chan story.Object) {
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
