//go:build integration

// Package drtopo runs the command against the real service.
package drtopo

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/proxied"
	"github.com/odf-topology/odf-topology/test/harness/servers"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// user has a kubeconfig with a token, and drtopo installed as a kubectl plugin.
type user struct {
	*proxied.Service
	kubectl string
	env     []string
}

func newUser(t *testing.T) user {
	u, home := user{Service: proxied.Start(t, proxied.Sample())}, t.TempDir()
	drtopo, err := process.Program("drtopo")
	require.NoError(t, err)
	require.NoError(t, os.Symlink(drtopo, filepath.Join(home, "kubectl-drtopo")))
	u.kubectl, err = servers.Find("kubectl")
	require.NoError(t, err)
	config := rest.AnonymousClientConfig(u.Hub.Config)
	config.BearerToken = u.AdminToken
	require.NoError(t, apiserver.WriteKubeconfig(filepath.Join(home, "config"), config))
	u.env = []string{
		"HOME=" + home, "PATH=" + home, "KUBECONFIG=" + filepath.Join(home, "config"), "ODF_TOPOLOGY_SERVER=" + u.URL,
	}
	return u
}

// run runs kubectl, and wants the given exit status.
func (u user) run(t *testing.T, status int, line string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(t.Context(), u.kubectl, strings.Fields(line)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = u.env, &out, &errs
	err := cmd.Run()
	require.Equal(t, status, cmd.ProcessState.ExitCode(), "%s: %v: %s", line, err, &errs)
	return out.String(), errs.String()
}

func TestAgainstTheService(t *testing.T) {
	u := newUser(t)
	t.Run("files, the service and the route give equal answers", u.answersAreEqual)
	t.Run("a refusal says what to do", u.refusalsAdvise)
	t.Run("manifests apply, and the watch and the past show it", u.manifestsApply)
	t.Run("a removed cluster still has changes", u.removedClusterHasChanges)
}

func (u user) removedClusterHasChanges(t *testing.T) {
	require.NoError(t, u.Hub.Delete(t.Context(), story.Manifests(story.Plain("lab"))))
	eventually.Holds(t, func(c eventually.T) { require.NotContains(c, u.get(t, "clusters"), `"lab"`) })
	u.run(t, 2, "drtopo findings --cluster lab")
	changes, _ := u.run(t, 0, "drtopo changes --cluster lab")
	require.Regexp(t, `Removed +Cluster +lab`, changes)
}

// ofTheStore matches what only a database knows: its revision, and when it first stored a view.
var ofTheStore = regexp.MustCompile(`"revision": "[^"]+"|"observedAt": [^,]+(,\s+"roles": [^]]+],\s+"source": "View")`)

func (u user) answersAreEqual(t *testing.T) {
	dump, _ := u.run(t, 0, "get -A -o yaml managedclusters,storagereports,managedclusterviews,managedclusteraddons,"+
		"mirrorpeers,drpolicies,drclusters,drplacementcontrols,clusterserviceversions,configmaps,secrets")
	file := filepath.Join(t.TempDir(), "hub")
	require.NoError(t, os.WriteFile(file, []byte(dump), 0o600))
	for line, route := range map[string]string{
		"clusters": "clusters", "providers": "providers", "clients": "clients", "pairs": "pairs",
		"findings": "findings", "topology": "topology",
		"client-info": "mco/client-info", "check north harbour": "clusters/north/pairing/harbour",
		"candidates north": "clusters/north/candidates", "impact east": "clusters/east/impact",
	} {
		live, _ := u.run(t, 0, "drtopo -o json "+line)
		require.JSONEq(t, u.get(t, route), live, line)
		fromFiles, _ := u.run(t, 0, "drtopo -o json --from "+file+" "+line)
		require.Equal(t, ofTheStore.ReplaceAllString(live, "$1"), ofTheStore.ReplaceAllString(fromFiles, "$1"), line)
	}
}

func (u user) get(t *testing.T, route string) string {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, u.URL+"/api/v1/"+route, http.NoBody)
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+u.AdminToken)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return string(body)
}

func (u user) refusalsAdvise(t *testing.T) {
	_, advice := u.run(t, 2, "drtopo clusters --token expired")
	require.Contains(t, advice, "log in to the hub again")
	_, advice = u.run(t, 2, "drtopo clusters --kubeconfig "+u.Hub.Kubeconfig)
	require.Contains(t, advice, "a client certificate cannot be passed on")
	_, advice = u.run(t, 2, "drtopo impact eats")
	require.Contains(t, advice, `did you mean "east"?`)
	for _, line := range []string{"findings", "changes", "changes --watch"} {
		_, advice = u.run(t, 2, "drtopo "+line+" --cluster eats")
		require.Contains(t, advice, `did you mean "east"?`)
	}
	names, _ := u.run(t, 0, "drtopo __complete check east ea")
	require.Equal(t, "east-apps\neast-test\n:4\n", names)
}

func (u user) manifestsApply(t *testing.T) {
	watch := process.RunWithEnv(t, u.env, "drtopo", "changes", "--watch", "--cluster", "north")
	eventually.Holds(t, func(c eventually.T) { require.Contains(c, watch.Log(), "Watching") })
	before := time.Now().Format(time.RFC3339Nano)

	manifests, _ := u.run(t, 0, "drtopo check north harbour --manifests")
	require.NoError(t, u.Hub.Apply(t.Context(), manifests))
	eventually.Holds(t, func(c eventually.T) {
		require.Regexp(c, `Added +MirrorPeer +harbour-north`, watch.Log())
		require.Regexp(c, `Added +DRPolicy +harbour-north`, watch.Log())
	})
	require.NoError(t, watch.Stop())

	u.run(t, 1, "drtopo check north south")
	u.run(t, 0, "drtopo check north harbour --at "+before)
	past, _ := u.run(t, 0, "drtopo pairs --at "+before)
	now, _ := u.run(t, 0, "drtopo pairs")
	require.NotContains(t, past, "harbour,north")
	require.Contains(t, now, "harbour,north")
	changes, _ := u.run(t, 0, "drtopo changes --kind mirrorpeer --cluster north")
	require.Regexp(t, `^TIME .*\n.* Added +MirrorPeer +harbour-north.*\n$`, changes)
}
