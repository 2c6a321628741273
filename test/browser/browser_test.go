//go:build integration

// Package browser starts the servers for the page's tests, which are the .test.js files here and run in headless
// Chromium.
package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/proxied"
	"github.com/odf-topology/odf-topology/test/harness/servers"
	"github.com/odf-topology/odf-topology/test/harness/standin"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func runScript(t *testing.T, script string, env ...string) {
	t.Helper()
	require.DirExists(t, "node_modules/playwright-core", "run `npm ci` in test/browser, as `make test` does")
	program, err := servers.Find("node")
	require.NoError(t, err)
	fetched, err := servers.Fetched()
	require.NoError(t, err)
	node := exec.CommandContext(t.Context(), program, "--test", "--test-reporter=spec", script)
	node.Env = append(append(os.Environ(), env...), "PATH="+fetched+string(os.PathListSeparator)+os.Getenv("PATH"))
	output, err := node.CombinedOutput()
	t.Logf("\n%s", output)
	require.NoError(t, err)
}

func TestThePageOnTheService(t *testing.T) {
	t.Parallel()
	service := proxied.Start(t, proxied.Sample())
	kubectl, err := servers.Find("kubectl")
	require.NoError(t, err)
	const clusters = "apiGroups: [cluster.open-cluster-management.io], resources: [managedclusters], verbs: [get]"
	runScript(t, "service.test.js", "PAGE="+service.URL+"/", "MARKUP="+proxied.Markup, "KUBECTL="+kubectl,
		"KUBECONFIG="+service.Hub.Kubeconfig,
		"ADMIN_TOKEN="+service.AdminToken, "FAILOVER="+story.Manifests(
			story.Application("orders", "east-apps", "west-apps").FailedOverTo("west-apps"),
			story.Provider("east", "east-apps")),
		"EAST_TOKEN="+service.Token(t, "east", "{"+clusters+", resourceNames: [east]}"),
		"NOBODY_TOKEN="+service.Token(t, "nobody", "{"+clusters+", resourceNames: [gone]}"))
}

// The stand-in for Ramen plays the sequences of the recordings.
func TestThePageThroughAFailover(t *testing.T) {
	t.Parallel()
	service := proxied.Start(t, story.MCO(story.Version), story.Provider("east").With(story.Down),
		story.Provider("west"),
		story.Regional("east", "west"), story.External("metro-a", "ceph").With(story.Down), story.External("metro-b",
			"ceph"),
		story.Metro("metro-a", "metro-b"), story.Application("ledger", "metro-a", "metro-b"),
		story.Application("shop", "east", "west").SyncedAt(time.Now().UTC()))
	t.Cleanup(standin.StartRamen(service.Hub, 1500*time.Millisecond, filepath.Join(t.TempDir(), "ramen.log")).Stop)
	kubectl, err := servers.Find("kubectl")
	require.NoError(t, err)
	runScript(t, "failover.test.js", "PAGE="+service.URL+"/", "KUBECTL="+kubectl, "KUBECONFIG="+service.Hub.Kubeconfig,
		"ADMIN_TOKEN="+service.AdminToken,
		"NOBODY_TOKEN="+service.Token(t, "nobody", `{apiGroups: [""], resources: [pods], verbs: [get]}`))
}

func TestThePageOnACrowdedFleet(t *testing.T) {
	file, report := save(t, story.Manifests(crowded())), filepath.Join(t.TempDir(), "report.html")
	require.NoError(t, process.Run(t, "drtopo", "report", "--from", file, report).Wait(t.Context()))
	require.NoError(t, runScriptOnFile(t, "crowded.test.js", file, "REPORT="+report).Stop())
}

func TestThePageOnFilesOfALargeFleet(t *testing.T) {
	require.NoError(t, runScriptOnFile(t, "files.test.js", save(t, story.Manifests(proxied.Large()))).Stop())
}

func TestThePageDuringOutages(t *testing.T) {
	t.Parallel()
	service := proxied.Start(t, story.Provider("east"))
	kubectl, err := servers.Find("kubectl")
	require.NoError(t, err)
	signals := map[string]syscall.Signal{"pause": syscall.SIGSTOP, "resume": syscall.SIGCONT}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /{action}/database", func(_ http.ResponseWriter, r *http.Request) {
		service.Postgres.Signal(signals[r.PathValue("action")])
	})
	routes.HandleFunc("POST /{action}/service", func(_ http.ResponseWriter, r *http.Request) {
		assert.NoError(t, service.Process.Signal(signals[r.PathValue("action")]))
	})
	routes.HandleFunc("POST /pause/hub", func(http.ResponseWriter, *http.Request) {
		assert.NoError(t, service.Hub.Pause())
	})
	routes.HandleFunc("POST /resume/hub", func(http.ResponseWriter, *http.Request) {
		assert.NoError(t, service.Hub.Resume())
	})
	faults := httptest.NewServer(routes)
	t.Cleanup(faults.Close)
	runScript(t, "outage.test.js", "PAGE="+service.URL+"/", "FAULTS="+faults.URL, "KUBECTL="+kubectl,
		"KUBECONFIG="+service.Hub.Kubeconfig, "ADMIN_TOKEN="+service.AdminToken,
		"LEAVER_TOKEN="+service.Token(t, "leaver", `{apiGroups: ["*"], resources: ["*"], verbs: [get, list]}`))
}

func TestThePageOnATroubledFleet(t *testing.T) {
	require.NoError(t, runScriptOnFile(t, "troubled.test.js", save(t, story.Manifests(troubled()))).Stop())
}

func TestThePageOnADamagedFile(t *testing.T) {
	file := save(t, story.Manifests(proxied.Sample())+"\n---\nkind: DRPolicy\n")
	require.ErrorContains(t, runScriptOnFile(t, "damaged.test.js", file).Stop(), "exit status 2")
}

func save(t *testing.T, manifests string) string {
	file := filepath.Join(t.TempDir(), "fleet.yaml")
	require.NoError(t, os.WriteFile(file, []byte(manifests), 0o600))
	return file
}

func TestThePageOnARestoredHub(t *testing.T) {
	require.NoError(t, runScriptOnFile(t, "restored.test.js", "testdata/restored.yaml").Stop())
}

func runScriptOnFile(t *testing.T, script, file string, env ...string) *process.Process {
	t.Helper()
	address, err := process.FreeAddress()
	require.NoError(t, err)
	server := process.Run(t, "drtopo", "serve", "--from", file, "--listen", address)
	require.NoError(t, server.Await(t.Context(), process.Answers(http.DefaultClient, "http://"+address+"/readyz")))
	runScript(t, script, append(env, "PAGE=http://"+address+"/")...)
	return server
}
