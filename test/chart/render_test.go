//go:build integration

// Package chart_test checks the hub's chart with the real helm, promtool and API server.
package chart_test

import (
	"os/exec"
	"strings"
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

func TestTheAddonAPIIsTheHubsOrTheValues(t *testing.T) {
	const group = "addon.open-cluster-management.io/"
	for flags, version := range map[string]string{
		"":                                "v1beta1",
		"-a " + group + "v1alpha1":        "v1alpha1",
		"--set addon.apiVersion=v1alpha1": "v1alpha1",
		"-a " + group + "v1beta1 -a " + group + "v1alpha1":        "v1beta1",
		"-a " + group + "v1beta1 --set addon.apiVersion=v1alpha1": "v1alpha1",
	} {
		args := []string{"template", chart, "--set", "addon.deploymentConfig.agentInstallNamespace=agents"}
		output := mustRun(t, "helm", append(args, strings.Fields(flags)...)...)
		for _, kind := range []string{"ClusterManagementAddOn", "AddOnDeploymentConfig"} {
			require.Contains(t, output, group+version+"\nkind: "+kind, flags)
		}
	}
}

func TestGoIsToldTheMemoryLimitIfThereIsOne(t *testing.T) {
	require.Contains(t, mustRun(t, "helm", "template", chart), "GOMEMLIMIT")
	for _, unset := range []string{"serve.resources.limits=null", "serve.resources.limits.memory=null"} {
		require.NotContains(t, mustRun(t, "helm", "template", chart, "--set", unset), "GOMEMLIMIT", unset)
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	mustRun(t, "helm", "lint", "--strict", chart)
	for setting, message := range map[string]string{
		"serve.replica=3":                  "replica",
		"serve.replicas=0":                 "replicas",
		"addon.apiVersion=v1":              "apiVersion",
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
