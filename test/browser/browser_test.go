//go:build integration

// Package browser starts the servers for the page's tests, which are the .test.js files here and run in headless
// Chromium.
package browser

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/proxied"
	"github.com/odf-topology/odf-topology/test/harness/servers"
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
	service := proxied.Start(t, proxied.Sample())
	kubectl, err := servers.Find("kubectl")
	require.NoError(t, err)
	const clusters = "apiGroups: [cluster.open-cluster-management.io], resources: [managedclusters], verbs: [get]"
	runScript(t, "service.test.js", "PAGE="+service.URL+"/", "MARKUP="+proxied.Markup, "KUBECTL="+kubectl,
		"KUBECONFIG="+service.Hub.Kubeconfig,
		"ADMIN_TOKEN="+service.AdminToken,
		"EAST_TOKEN="+service.Token(t, "east", "{"+clusters+", resourceNames: [east]}"),
		"NOBODY_TOKEN="+service.Token(t, "nobody", "{"+clusters+", resourceNames: [gone]}"))
}

func TestThePageOnFilesOfALargeFleet(t *testing.T) {
	file := filepath.Join(t.TempDir(), "fleet.yaml")
	require.NoError(t, os.WriteFile(file, []byte(story.Manifests(proxied.Large())), 0o600))
	runScriptOnFile(t, "files.test.js", file)
}

func TestThePageOnARestoredHub(t *testing.T) {
	runScriptOnFile(t, "restored.test.js", "testdata/restored.yaml")
}

func runScriptOnFile(t *testing.T, script, file string) {
	t.Helper()
	address, err := process.FreeAddress()
	require.NoError(t, err)
	server := process.Run(t, "drtopo", "serve", "--from", file, "--listen", address)
	require.NoError(t, server.Await(t.Context(), process.Answers(http.DefaultClient, "http://"+address+"/readyz")))
	runScript(t, script, "PAGE=http://"+address+"/")
	require.NoError(t, server.Stop())
}
