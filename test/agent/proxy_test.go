//go:build integration

package agent_test

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// proxyToHub is an HTTP proxy that tunnels to the hub, and counts its tunnels.
func proxyToHub(t *testing.T) (url string, tunnels *atomic.Int32) {
	tunnels = &atomic.Int32{}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		server, err := net.Dial("tcp", strings.TrimPrefix(hub.Config.Host, "https://"))
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		defer func() { _ = server.Close() }()
		client, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		defer func() { _ = client.Close() }()
		tunnels.Add(1)
		_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(client, server) }()
		_, _ = io.Copy(server, client)
	}))
	t.Cleanup(proxy.Close)
	return proxy.URL, tunnels
}

func (s *site) useProxy(url string) {
	path := filepath.Join(s.credentials, "kubeconfig")
	kubeconfig, err := clientcmd.LoadFromFile(path)
	require.NoError(s.t, err)
	for _, cluster := range kubeconfig.Clusters {
		cluster.ProxyURL = url
	}
	content, err := clientcmd.Write(*kubeconfig)
	require.NoError(s.t, err)
	require.NoError(s.t, apiserver.ReplaceFile(path, content))
}

func TestFollowsAChangeOfTheHubsProxy(t *testing.T) {
	retired := httptest.NewServer(http.NotFoundHandler())
	defer retired.Close()
	s := newSite(t, odftest.Provider("4.16.3", fsid))
	s.useProxy(retired.URL)
	s.start()
	s.awaitEvent("Warning ReconcileFailed .*watch storagereports")

	url, tunnels := proxyToHub(t)
	s.useProxy(url)
	s.awaitReason(v1alpha1.ConditionAvailable, v1alpha1.ReasonReported)
	require.Positive(t, tunnels.Load())
}
