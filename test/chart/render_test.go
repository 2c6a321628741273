//go:build integration

// Package chart_test checks the hub's chart with the real helm, promtool and API server.
package chart_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/servers"
)

const chart = "../../charts/odf-topology"

func run(t *testing.T, program string, args ...string) (string, error) {
	t.Helper()
	path, err := servers.Find(program)
	require.NoError(t, err)
	output, err := exec.CommandContext(t.Context(), path, args...).CombinedOutput()
	return string(output), err
}

func mustRun(t *testing.T, program string, args ...string) string {
	t.Helper()
	output, err := run(t, program, args...)
	require.NoError(t, err, output)
	return output
}

func TestAlertRules(t *testing.T) {
	mustRun(t, "promtool", "check", "rules", chart+"/files/alerts.yaml")
	mustRun(t, "promtool", "test", "rules", "testdata/alerts_test.yaml")
}

func TestBadValuesAreRefused(t *testing.T) {
	mustRun(t, "helm", "lint", "--strict", chart)
	for setting, message := range map[string]string{
		"serve.replica=3":                  "replica",
		"serve.replicas=0":                 "replicas",
		"platform=rancher":                 "platform",
		"database.caSecret=authority":      "needs database.existingSecret",
		"tls.source=none":                  "source",
		"tls.source=secret":                "needs tls.secretName",
		"tls.secretName=mine":              "needs tls.source=secret",
		"consolePlugin.enabled=true":       "needs tls.source=openshift",
		"clientInfoCopies.namespaces={No}": "namespaces",
	} {
		output, err := run(t, "helm", "template", chart, "--set", setting)
		require.Error(t, err, setting)
		require.Contains(t, output, message)
	}
}
