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

// user has a kubeconfig, and drtopo installed as a kubectl plugin.
type user struct {
	*proxied.Service
	kubectl string
	env     []string
}

func userOf(t *testing.T, config *rest.Config) (u user) {
	home := t.TempDir()
	drtopo, err := process.Program("drtopo")
	require.NoError(t, err)
	require.NoError(t, os.Symlink(drtopo, filepath.Join(home, "kubectl-drtopo")))
	u.kubectl, err = servers.Find("kubectl")
	require.NoError(t, err)
	require.NoError(t, apiserver.WriteKubeconfig(filepath.Join(home, "config"), config))
	u.env = []string{"HOME=" + home, "PATH=" + home, "KUBECONFIG=" + filepath.Join(home, "config")}
	return u
}

func userOfTheService(t *testing.T) user {
	service := proxied.Start(t, proxied.Sample())
	config := service.Hub.Anonymous()
	config.BearerToken = service.AdminToken
	u := userOf(t, config)
	u.Service, u.env = service, append(u.env, "ODF_TOPOLOGY_SERVER="+service.URL)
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
	t.Parallel()
	u := userOfTheService(t)
	t.Run("files, the service and the route give equal answers", u.answersAreEqual)
	t.Run("a refusal says what to do", u.refusalsAdvise)
	t.Run("manifests apply, and the watch and the past show it", u.manifestsApply)
	t.Run("a removed cluster still has changes", u.removedClusterHasChanges)
	t.Run("times as people type them, the diff and the report", u.historyReads)
	t.Run("the service and the hub itself validate alike", u.validationsAreEqual)
}

func (u user) historyReads(t *testing.T) {
	before := time.Now().Format(time.RFC3339Nano)
	late := story.Application("billing", "east", "west").SyncedAt(time.Now().Add(-time.Hour))
	require.NoError(t, u.Hub.Apply(t.Context(), story.Manifests(late)))
	eventually.Holds(t, func(c eventually.T) { require.Contains(c, u.get(t, "findings"), "SyncBehind") })

	diff, _ := u.run(t, 0, "drtopo diff --since "+before)
	require.Regexp(t, `(?s)^Worse:.*error SyncBehind: apps/billing.*Better:\n +warning EvidenceMissing: [^\n]*\n$`,
		diff)
	changes, warning := u.run(t, 0, "drtopo changes --since 30d --until "+before)
	require.Contains(t, changes, "lab is no longer a managed cluster")
	require.NotContains(t, changes, "Critical")
	require.Contains(t, warning, "the history goes back only to")
	_, warning = u.run(t, 2, "drtopo status --at 2020-01-01")
	require.Regexp(t, `(?s)Taking --at as 20.*it begins at 20`, warning)
	_, warning = u.run(t, 0, "drtopo pairs --at 2999-01-01")
	require.Contains(t, warning, "is in the future, and is taken as now")

	page, _ := u.run(t, 0, "drtopo report --since "+before)
	require.Contains(t, page, "Hub</th><td>"+u.Hub.Config.Host)
	require.Regexp(t, `(?s)Periods behind.*apps/billing</td><td class="Critical">Critical</td>\n.*not over`, page)
}

func (u user) validationsAreEqual(t *testing.T) {
	file := filepath.Join(t.TempDir(), "peer.yaml")
	require.NoError(t, os.WriteFile(file, []byte(story.Manifests(story.Peering("east-test", "south"))), 0o600))
	verdict, _ := u.run(t, 1, "drtopo validate -f "+file)
	require.Contains(t, verdict, "blocker ProviderAlreadyPeered")
	direct, _ := u.run(t, 1, "drtopo --direct validate -f "+file)
	require.Equal(t, verdict, direct)
}

func (u user) removedClusterHasChanges(t *testing.T) {
	require.NoError(t, u.Hub.Delete(t.Context(), story.Manifests(story.Plain("lab"))))
	eventually.Holds(t, func(c eventually.T) { require.NotContains(c, u.get(t, "clusters"), `"lab"`) })
	u.run(t, 2, "drtopo findings --cluster lab")
	changes, _ := u.run(t, 0, "drtopo changes --cluster lab")
	require.Regexp(t, `Removed +Cluster +lab`, changes)
}

// ofTheStore matches what only a database knows: its revision, and when it first stored a view.
var ofTheStore = regexp.MustCompile(
	`"(?:revision|collectedAt)": "[^"]+"|` +
		`"observedAt": [^,]+(,[^{}]+"provider": (?:null|{[^{}]+})[^{}]+"source": "View")`)

var age = regexp.MustCompile(`("collectedAt": ?)"[^"]+"`)

func (u user) answersAreEqual(t *testing.T) {
	dump, _ := u.run(t, 0, "get -A -o yaml managedclusters,storagereports,managedclusterviews,managedclusteraddons,"+
		"mirrorpeers,drpolicies,drclusters,drplacementcontrols,placements,clusterserviceversions,configmaps,secrets")
	file := filepath.Join(t.TempDir(), "hub")
	require.NoError(t, os.WriteFile(file, []byte(dump), 0o600))
	for line, route := range map[string]string{
		"clusters": "clusters", "providers": "providers", "clients": "clients", "pairs": "pairs",
		"findings": "findings", "topology": "topology",
		"client-info": "mco/client-info", "check north harbour": "clusters/north/pairing/harbour",
		"candidates north": "clusters/north/candidates", "impact east": "clusters/east/impact",
	} {
		live, _ := u.run(t, 0, "drtopo -o json "+line)
		require.JSONEq(t, age.ReplaceAllString(u.get(t, route), "${1}0"),
			age.ReplaceAllString(live, "${1}0"), line)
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
