//go:build integration

package chart_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/servers"
)

// manualNamespace is where the manual installs the chart.
const manualNamespace = "odf-topology"

// reader follows docs/install.md on a hub that has one managed cluster, east.
type reader struct {
	*apiserver.Server
	postgres *database.Server
	// token may get every cluster.
	token string
}

func TestTheManual(t *testing.T) {
	r := reader{postgres: database.New(t), Server: apiserver.New(t,
		"managedclusters", "clustermanagementaddons", "routes", "consoleplugins")}
	r.addCluster(t, "east")
	require.NoError(t, r.Apply(t.Context(), `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: ServiceAccount, namespace: default, name: reader}]`))
	account, err := r.ServiceAccount(t.Context(), "default", "reader")
	require.NoError(t, err)
	r.token = account.BearerToken

	// Each step starts from what the one before has left.
	_ = t.Run("GitOps", r.testGitOps) &&
		t.Run("OpenShift", r.testOpenShift) &&
		t.Run("the console's plugin", r.testConsolePlugin) &&
		t.Run("uninstall", r.testUninstall) &&
		t.Run("Kubernetes", r.testKubernetes) &&
		t.Run("upgrade", r.testUpgrade) &&
		t.Run("a larger volume", r.testLargerVolume) &&
		t.Run("a rolling restart", r.testRollingRestart) &&
		t.Run("an external database", r.testExternalDatabase)
}

func (r reader) addCluster(t *testing.T, name string) {
	require.NoError(t, r.Apply(t.Context(), `apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
spec: {hubAcceptsClient: true}
metadata: {name: `+name+`}`))
}

var shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```$")

// commands returns the shell blocks between a heading of the manual and the next.
func commands(t *testing.T, heading string) (blocks []string) {
	page, err := os.ReadFile("../../docs/install.md")
	require.NoError(t, err)
	_, section, found := strings.Cut(string(page), "# "+heading+"\n")
	require.True(t, found, "install.md has no heading %q", heading)
	section, _, _ = strings.Cut(section, "\n##")
	for _, match := range shellBlock.FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, match[1])
	}
	require.NotEmpty(t, blocks, heading)
	return blocks
}

// try runs a script in a folder that has the charts, until a command fails.
func (r reader) try(t *testing.T, script string) (stdout, stderr string, err error) {
	dir := t.TempDir()
	charts, err := filepath.Abs(filepath.Dir(chart))
	require.NoError(t, err)
	require.NoError(t, os.Symlink(charts, filepath.Join(dir, "charts")))
	fetched, err := servers.Fetched()
	require.NoError(t, err)

	var errors strings.Builder
	shell := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", script)
	shell.Dir, shell.Stderr = dir, &errors
	shell.Env = []string{
		"PATH=" + fetched + ":" + os.Getenv("PATH"), "HOME=" + dir, "KUBECONFIG=" + r.Kubeconfig,
		"REGISTRY=registry.example.com", "TOKEN=" + r.token,
	}
	output, err := shell.Output()
	return string(output), errors.String(), err
}

func (r reader) run(t *testing.T, script string) string {
	t.Helper()
	stdout, stderr, err := r.try(t, script)
	require.NoError(t, err, "%s\n%s%s", script, stdout, stderr)
	return stdout
}

// upgrade is the command that changes values of the release.
func upgrade(values string) string {
	return "helm upgrade odf-topology charts/odf-topology -n odf-topology --reset-then-reuse-values --set " + values
}

func (r reader) deployment(t *testing.T) *appsv1.Deployment {
	deployment, err := r.Kube.AppsV1().Deployments(manualNamespace).
		Get(t.Context(), "odf-topology", metav1.GetOptions{})
	require.NoError(t, err)
	return deployment
}

// requireListsEast takes output that ends in the answer of /clusters.
func requireListsEast(t *testing.T, output string) {
	var clusters api.ClusterList
	require.NoError(t, json.Unmarshal([]byte(output[max(0, strings.Index(output, "{")):]), &clusters), output)
	require.Len(t, clusters.Items, 1, output)
	require.Equal(t, "east", clusters.Items[0].Name)
}

func (r reader) testGitOps(t *testing.T) {
	render := strings.TrimSpace(commands(t, "Install with GitOps")[0])
	first := r.run(t, render)
	require.Contains(t, first, "kind: StatefulSet")
	require.NotContains(t, first, "runAsUser", "the restricted SCC refuses it")
	require.Equal(t, first, r.run(t, render))

	for _, values := range []string{
		"tls.source=generated", "platform=kubernetes,tls.source=secret,tls.secretName=own",
	} {
		require.Equal(t, r.run(t, render+" --set "+values), r.run(t, render+" --set "+values))
	}
	require.Contains(t, first, "kind: Job")
	require.NotContains(t, r.run(t, render+" --set database.bundled.passwordSecret=own"), "create-secrets")
}

func (r reader) testKubernetes(t *testing.T) {
	steps := commands(t, "Install on Kubernetes")
	r.run(t, steps[0])
	pod := r.startReplica(t, r.postgres.NewDatabase(t))
	r.markRolledOut(t)

	// No kubelet is there to forward the port.
	script := regexp.MustCompile(`port-forward (\S+) 8443 &`).ReplaceAllString(steps[1], "get $1")
	script = strings.ReplaceAll(script, "localhost:8443", strings.Replace(pod.Address, "127.0.0.1", "localhost", 1))
	requireListsEast(t, r.run(t, script))
}

func (r reader) testUpgrade(t *testing.T) {
	r.run(t, commands(t, "Upgrade")[0])
	require.Equal(t, "registry.example.com/odf-topology:v0.2.0", r.deployment(t).Spec.Template.Spec.Containers[0].Image)
}

func (r reader) testUninstall(t *testing.T) {
	steps := commands(t, "Uninstall")
	r.bindClaim(t)
	const list = "kubectl -n odf-topology get deployments,statefulsets,routes,pvc -o name"
	r.run(t, steps[0])
	require.Equal(t, "persistentvolumeclaim/"+claimName+"\n", r.run(t, list))
	r.run(t, steps[1])
	require.Empty(t, r.run(t, list))
}
