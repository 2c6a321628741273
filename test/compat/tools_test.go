//go:build integration

package compat

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// tool builds a program that tools/compat pins, and returns its path in Go's cache.
func tool(t *testing.T, name string) string {
	t.Helper()
	return strings.TrimSpace(output(t, "go", "-C", filepath.Join(checkout, "tools", "compat"), "tool", "-n", name))
}

// goAPIs are the supported Go packages, by the file that records them: a module's folder, and a pattern.
var goAPIs = map[string][2]string{"go-api.zip": {".", "./api/v1alpha1"}, "go-client-api.zip": {"client", "./..."}}

func exportGoAPIs(t *testing.T, dir string) {
	for file, packages := range goAPIs {
		output(t, tool(t, "exportapi"), filepath.Join(checkout, packages[0]), packages[1], filepath.Join(dir, file))
	}
}

func TestTheGoAPIHasNoBreakingChange(t *testing.T) {
	today := t.TempDir()
	exportGoAPIs(t, today)
	eachRelease(t, func(t *testing.T, r release) {
		recorded, _ := filepath.Glob(r.path("go-*.zip"))
		require.NotEmpty(t, recorded)
		for _, file := range recorded {
			// apidiff exits with 0 whatever it finds.
			found := output(t, tool(t, "apidiff"), "-m", "-incompatible", file,
				filepath.Join(today, filepath.Base(file)))
			require.Empty(t, r.unwaived(t, strings.Split(found, "\n")))
		}
	})
}

func TestTheRESTContractHasNoBreakingChange(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		var found []string
		for _, change := range decode[[]struct{ Operation, Path, Text string }](t, output(t, tool(t, "oasdiff"),
			"breaking", r.path(openAPIFile), filepath.Join(checkout, "api", openAPIFile), "--flatten-allof",
			"--severity-levels", "oasdiff-levels.txt", "--format", "json")) {
			found = append(found, change.Operation+" "+change.Path+": "+change.Text)
		}
		require.Empty(t, r.unwaived(t, found))
	})
}
