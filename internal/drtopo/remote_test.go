package drtopo_test

import (
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	_ = os.Setenv("NO_PROXY", "*") // Every server here is the test's own.
	goleak.VerifyTestMain(m)
}

func writeFile(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func useKubeconfig(t *testing.T) {
	t.Setenv("KUBECONFIG", writeFile(t, `current-context: plain
clusters: [{name: hub, cluster: {server: "https://127.0.0.1:1"}}]
contexts:
- {name: plain, context: {cluster: hub, user: plain}}
- {name: file, context: {cluster: hub, user: file}}
- {name: plugin, context: {cluster: hub, user: plugin}}
- {name: password, context: {cluster: hub, user: password}}
users:
- {name: plain, user: {token: plain}}
- {name: file, user: {tokenFile: `+writeFile(t, "from-file\n")+`}}
- {name: password, user: {username: someone, password: hunter2}}
- name: plugin
  user:
    exec:
      apiVersion: client.authentication.k8s.io/v1
      interactiveMode: Never
      command: echo
      args: ['{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential",
        "status": {"token": "from-plugin"}}']
`))
}

// echo lists one cluster, named after the Authorization header.
var echo = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	w.Header().Add("Warning", `299 - "mind the gap"`)
	w.Header().Add("Warning", `299 - "mind the gap"`)
	_, _ = io.WriteString(w, `{"total": 1, "items": [{"name": "(`+r.Header.Get("Authorization")+`)"}]}`)
})

func TestTheTokenComesFromTheKubeconfig(t *testing.T) {
	useKubeconfig(t)
	server := httptest.NewTLSServer(echo)
	defer server.Close()
	line := "drtopo clusters --server " + server.URL
	require.Contains(t, run("", line).stderr, "--certificate-authority")

	line += " --certificate-authority " + writeFile(t,
		string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	for flags, sent := range map[string]string{
		"": "(Bearer plain)", "--context file": "(Bearer from-file)", "--context plugin": "(Bearer from-plugin)",
		"--token given": "(Bearer given)", "--context password": "()",
	} {
		got := run("", line+" "+flags)
		require.Contains(t, got.stdout, sent, got.stderr)
		require.Equal(t, "warning: mind the gap\n", got.stderr)
	}
	require.Equal(t, 2, run("", line+" --context mistyped").status)
}

func TestTheTokenGoesInTheClearOnlyToLoopbackThatAsks(t *testing.T) {
	useKubeconfig(t)
	open := httptest.NewServer(echo)
	defer open.Close()
	for _, flags := range []string{"", " --token given", " --context plugin"} {
		require.Contains(t, run("", "drtopo clusters --server "+open.URL+flags).stdout, "()")
	}

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		echo(w, r)
	}))
	defer server.Close()
	require.Contains(t, run("", "drtopo clusters --server "+server.URL).stdout, "(Bearer plain)")
	// 0.0.0.0 reaches the same listener, and is not a loopback address.
	require.Contains(t, run("",
		"drtopo clusters --token given --server "+strings.Replace(server.URL, "127.0.0.1", "0.0.0.0", 1)).stderr,
		"no token was sent")

	redirector := httptest.NewServer(http.RedirectHandler(server.URL, http.StatusFound))
	defer redirector.Close()
	got := run("", "drtopo clusters --server "+redirector.URL)
	require.Contains(t, got.stderr, "follows no redirect")
	require.Equal(t, 2, got.status)
}

func TestDescribeGivesTheAdviceOnARefusalOnce(t *testing.T) {
	useKubeconfig(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	advice := run("", "drtopo describe cluster east --server "+server.URL).stderr
	require.Equal(t, 1, strings.Count(advice, "log in to the hub again"), advice)
}

func TestAHubOnPlainHTTPThatDoesNotAskGetsNoToken(t *testing.T) {
	var tokens []string
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tokens = append(tokens, r.Header.Get("Authorization"))
		http.NotFound(w, r)
	}))
	defer hub.Close()
	t.Setenv("KUBECONFIG", writeFile(t, `current-context: hub
clusters: [{name: hub, cluster: {server: "`+hub.URL+`"}}]
contexts: [{name: hub, context: {cluster: hub}}]`))
	require.Contains(t, run("", "drtopo clusters --direct --token given").stderr, "it is no hub")
	require.Equal(t, []string{""}, slices.Compact(tokens))
}
