//go:build integration

// Go runs test files in the order of their names. This one comes first, because later tests add a cluster.

package e2e_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/servers"
)

var update = flag.Bool("update", false, "rewrite the console blocks of the docs from the real output")

// demoAddress is the service's address as the docs give it.
const demoAddress = "127.0.0.1:8080"

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	// A command follows "$ ", and goes on after a line that ends in a backslash.
	prompt = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*)\n`)
)

// masks hide from the comparison what changes from run to run.
var masks = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z`), "<time>"},
	{regexp.MustCompile(`\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`), "<uid>"},
	{regexp.MustCompile(`\b\d+-[0-9a-f]{16}\b`), "<revision>"},
	{regexp.MustCompile(`https://127\.0\.0\.1:\d+`), "<hub>"},
	{regexp.MustCompile(`(?m)  (\d+[dhms])+$`), "  <age>"},
	{regexp.MustCompile(`\b(\d+[dhms])+( ago| of writes| +<time>)`), "<lag>$2"},
	// A column is as wide as its widest value, masked or not.
	{regexp.MustCompile(`(\S)  +`), "$1  "},
}

func masked(text string) string {
	for _, mask := range masks {
		text = mask.pattern.ReplaceAllString(text, mask.with)
	}
	return text
}

func TestSamplesInTheDocs(t *testing.T) {
	root, err := servers.Root()
	require.NoError(t, err)
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	require.NoError(t, err)
	awaitSettledFleet(t)

	blocks := 0
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) { blocks += checkSamples(t, page) })
	}
	require.NotZero(t, blocks, "no console block was run")
}

// awaitSettledFleet waits until every agent is its cluster's source, and only the clusters that are down are stale.
func awaitSettledFleet(t *testing.T) {
	eventually.Holds(t, func(t eventually.T) {
		for name := range spokes {
			cluster := get[api.Cluster](t, "/clusters/"+name)
			require.EqualValues(t, "Agent", cluster.Source, name)
			require.Equal(t, !cluster.Available, cluster.Stale, name)
		}
	})
}

// checkSamples runs a page's console blocks in order, in one folder, and returns how many there were.
func checkSamples(t *testing.T, page string) (blocks int) {
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	dir := folderWithPrograms(t)
	rewritten := consoleBlock.ReplaceAllStringFunc(string(text), func(block string) string {
		blocks++
		commands := prompt.FindAllStringSubmatch(block, -1)
		require.NotEmpty(t, commands, "a console block has no command:\n%s", block)
		actual := "```console\n"
		for _, command := range commands {
			actual += command[0] + runSample(t, dir, command[1])
		}
		actual += "```"
		if masked(actual) == masked(block) {
			return block
		}
		if !*update {
			assert.Equal(t, masked(block), masked(actual), "to rewrite the block, run this test with -update")
		}
		return actual
	})
	if *update && rewritten != string(text) {
		require.NoError(t, os.WriteFile(page, []byte(rewritten), 0o644))
	}
	return blocks
}

// folderWithPrograms makes a folder whose bin/ holds drtopo and kubectl.
func folderWithPrograms(t *testing.T) string {
	drtopo, err := process.Program("drtopo")
	require.NoError(t, err)
	kubectl, err := servers.Find("kubectl")
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "bin"), 0o755))
	require.NoError(t, os.Symlink(drtopo, filepath.Join(dir, "bin", "drtopo")))
	require.NoError(t, os.Symlink(kubectl, filepath.Join(dir, "bin", "kubectl")))
	return dir
}

// runSample returns what a terminal would show. Samples show negative answers too, so any exit status will do.
func runSample(t *testing.T, dir, command string) string {
	shell := exec.CommandContext(t.Context(), "sh", "-c", strings.ReplaceAll(command, demoAddress, service.Address))
	shell.Dir = dir
	shell.Env = []string{
		"PATH=" + filepath.Join(dir, "bin") + ":" + os.Getenv("PATH"), "HOME=" + dir,
		"KUBECONFIG=" + world.Hub.Kubeconfig, "ODF_TOPOLOGY_SERVER=http://" + service.Address,
	}
	output, err := shell.CombinedOutput()
	if err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError), command)
	}
	return strings.ReplaceAll(string(output), service.Address, demoAddress)
}
