//go:build integration

package bench

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

// patience bounds each wait, so that a fault fails the benchmark and does not hang it.
const patience = 2 * time.Minute

// chartsEnvironment is what the chart sets by default.
var chartsEnvironment = []string{"GOGC=50", "GOMEMLIMIT=1GiB"}

// site is what `hub serve` needs to run as it is shipped: with TLS, authentication and the default limits.
type site struct {
	*testing.B
	hub      *apiserver.Server
	postgres *database.Server
	// adminToken may do anything on the hub.
	adminToken        string
	certFile, keyFile string
	trusted           *x509.CertPool
}

func newSite(b *testing.B, hub *apiserver.Server) *site {
	dir := b.TempDir()
	s := &site{
		B: b, hub: hub, postgres: database.New(b),
		certFile: filepath.Join(dir, "tls.crt"), keyFile: filepath.Join(dir, "tls.key"),
	}
	s.adminToken = s.account("admin", "cluster-admin")
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	require.NoError(b, err)
	require.NoError(b, os.WriteFile(s.certFile, certificate, 0o600))
	require.NoError(b, os.WriteFile(s.keyFile, key, 0o600))
	s.trusted, err = cert.NewPoolFromBytes(certificate)
	require.NoError(b, err)
	return s
}

// account gives the token of a new user with a ClusterRole.
func (s *site) account(prefix, role string) (token string) {
	name := fmt.Sprint(prefix, "-", time.Now().UnixNano())
	config, err := s.hub.ServiceAccount(s.Context(), "callers", name)
	require.NoError(s, err)
	_, err = s.hub.Kube.RbacV1().ClusterRoleBindings().Create(s.Context(), &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: name}, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: role},
		Subjects: []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: "callers", Name: name}},
	}, metav1.CreateOptions{})
	require.NoError(s, err)
	return config.BearerToken
}

// service is a running `hub serve`, with one caller's connection to it.
type service struct {
	*process.Process
	site        *site
	client      *http.Client
	base, token string
	// startup is from the start of the process until it was ready.
	startup time.Duration
}

func (s *site) serve(kubeconfig, databaseURL string) *service {
	address, err := process.FreeAddress()
	require.NoError(s, err)
	running := (&service{site: s, base: "https://" + address}).as(s.adminToken)
	running.startup = timed(func() {
		running.Process = process.RunWithEnv(s, chartsEnvironment, "hub", "serve", "--listen", address, "--kubeconfig",
			kubeconfig,
			"--database-url", databaseURL, "--tls-cert-file", s.certFile, "--tls-private-key-file", s.keyFile)
		s.until(10*time.Millisecond, func() bool {
			require.False(s, running.Exited())
			return running.fetch("/readyz", io.Discard) == nil
		})
	})
	return running
}

func (s *site) until(pause time.Duration, holds func() bool) {
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(pause) {
		require.True(s, time.Now().Before(deadline), "waited for %v", patience)
	}
}

// as is another caller, on a connection of its own.
func (s service) as(token string) *service {
	s.token, s.client = token, &http.Client{Transport: &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: s.site.trusted}, DisableCompression: true, MaxIdleConnsPerHost: 4,
	}}
	return &s
}

func (s *service) send(method, path, body string, header http.Header) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(s.site.Context(), method, s.base+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		// Unread, it would end the connection, and each poll of /readyz would cost the service a handshake.
		_, _ = io.Copy(io.Discard, response.Body)
		_ = response.Body.Close()
		return nil, fmt.Errorf("%s: %s", path, response.Status)
	}
	return response.Body, nil
}

func (s *service) open(path string) (io.ReadCloser, error) {
	return s.send(http.MethodGet, path, "", http.Header{})
}

func (s *service) fetch(path string, into io.Writer) error {
	body, err := s.open(path)
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(into, body)
	return err
}

// time is one round trip, to the last byte. It accepts gzip, as Go's clients and browsers do.
func (s *service) time(path string) time.Duration {
	return timed(func() {
		body, err := s.send(http.MethodGet, path, "", http.Header{"Accept-Encoding": {"gzip"}})
		require.NoError(s.site, err)
		defer body.Close()
		_, err = io.Copy(io.Discard, body)
		require.NoError(s.site, err)
	})
}

func (s *service) text(path string) string {
	var text strings.Builder
	require.NoError(s.site, s.fetch(path, &text))
	return text.String()
}

func read[T any](s *service, path string) (answer T) {
	require.NoError(s.site, json.Unmarshal([]byte(s.text(path)), &answer))
	return answer
}

// poll asks until the answer holds a mark, and stays under the default rate limit.
func (s *service) poll(path, mark string) {
	s.site.until(2*time.Millisecond, func() bool { return strings.Contains(s.text(path), mark) })
}

// watch opens the change feed. await reads it up to the event that holds a mark.
func (s *service) watch() (await func(mark string), stop func()) {
	body, err := s.open("/api/v1/watch")
	require.NoError(s.site, err)
	stop = func() { _ = body.Close() }
	lines := bufio.NewReader(body)
	return func(mark string) {
		defer time.AfterFunc(patience, stop).Stop()
		for line := ""; !strings.Contains(line, mark); {
			line, err = lines.ReadString('\n')
			require.NoError(s.site, err)
		}
	}, stop
}
