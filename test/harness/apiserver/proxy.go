package apiserver

import (
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"
)

// Fault stands between a client and the server. It may answer by itself, or pass the request on.
type Fault func(w http.ResponseWriter, r *http.Request, server http.Handler)

// Proxy is a way to an API server, on loopback, that a test can break.
type Proxy struct {
	// Config trusts the proxy and has no credentials.
	Config *rest.Config

	front *httptest.Server
	fault atomic.Pointer[Fault]
}

// NewProxy passes requests on with the credentials of upstream. If that has none, the client's token counts.
func NewProxy(t testing.TB, upstream *rest.Config) *Proxy {
	t.Helper()
	target, err := url.Parse(upstream.Host)
	require.NoError(t, err)
	server := httputil.NewSingleHostReverseProxy(target)
	server.Transport, err = rest.TransportFor(upstream)
	require.NoError(t, err)
	server.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }

	p := &Proxy{}
	p.front = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fault := p.fault.Load(); fault != nil && *fault != nil {
			(*fault)(w, r, server)
			return
		}
		server.ServeHTTP(w, r)
	}))
	p.front.EnableHTTP2 = true
	p.front.StartTLS()
	t.Cleanup(func() {
		p.CutConnections()
		p.front.Close()
	})
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.front.Certificate().Raw})
	p.Config = &rest.Config{Host: p.front.URL, TLSClientConfig: rest.TLSClientConfig{CAData: authority}, QPS: -1}
	return p
}

// Set applies a fault to the requests from now on. Nil ends it.
func (p *Proxy) Set(fault Fault) { p.fault.Store(&fault) }

// CutConnections breaks the open connections, and the watches on them.
func (p *Proxy) CutConnections() { p.front.CloseClientConnections() }
