//go:build integration

// Package compat holds today's tree to what each release stored and offered, as recorded in testdata/RELEASE.
// It sees the product from outside, and must not import its internal packages.
package compat

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// checkout is the top of today's tree.
const checkout = "../.."

// The files of a release.
const (
	dumpFile       = "database.sql"
	answersFile    = "answers.json"
	hubFile        = "hub.yaml"
	gatherFile     = "gather.json"
	reportFile     = "report.json"
	migrationsFile = "migrations.txt"
	viewsFile      = "views.txt"
	flagsFile      = "flags.txt"
	valuesFile     = "chart-values.txt"
	crdFile        = "crd.txt"
	openAPIFile    = "openapi.yaml"
)

// release is the folder of one recording.
type release string

func eachRelease(t *testing.T, check func(*testing.T, release)) {
	folders, err := filepath.Glob("testdata/*")
	require.NoError(t, err)
	require.NotEmpty(t, folders, "no release is recorded")
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { check(t, release(folder)) })
	}
}

func (r release) path(file string) string { return filepath.Join(string(r), file) }

func (r release) text(t *testing.T, file string) string {
	t.Helper()
	return readFile(t, r.path(file))
}

func (r release) lines(t *testing.T, file string) []string {
	t.Helper()
	return strings.Split(strings.TrimSpace(r.text(t, file)), "\n")
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NotEmpty(t, content, path)
	return string(content)
}

func decode[T any](t require.TestingT, text string) (value T) {
	require.NoError(t, json.Unmarshal([]byte(text), &value), text)
	return value
}

// output runs a program that must succeed.
func output(t *testing.T, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	require.NoError(t, err, "%s %v:\n%s%s", program, args, stdout, &stderr)
	return string(stdout)
}
