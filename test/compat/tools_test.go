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

func TestTheGoAPIHasNoBreakingChange(t *testing.T) {
	today := filepath.Join(t.TempDir(), goAPIFile)
	output(t, tool(t, "exportapi"), checkout, today)
	eachRelease(t, func(t *testing.T, r release) {
		// apidiff exits with 0 whatever it finds.
		require.NotContains(t, output(t, tool(t, "apidiff"), "-m", "-incompatible", r.path(goAPIFile), today),
			"- ./api/v1alpha1")
	})
}

func TestTheRESTContractHasNoBreakingChange(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		output(t, tool(t, "oasdiff"), "breaking", r.path(openAPIFile), filepath.Join(checkout, "api", openAPIFile),
			"--flatten-allof", "--fail-on", "WARN", "--severity-levels", "oasdiff-levels.txt")
	})
}
