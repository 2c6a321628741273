//go:build integration

package service

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/cert"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// buildMCO builds the controller in test/mco, and checks that the client module has raised none of MCO's pins.
func buildMCO(t *testing.T) string {
	run := func(args ...string) string {
		command := exec.Command("go", args...)
		command.Dir, command.Env = "../mco", append(os.Environ(), "CGO_ENABLED=0")
		var problems strings.Builder
		command.Stderr = &problems
		output, err := command.Output()
		require.NoError(t, err, problems.String())
		return strings.TrimSpace(string(output))
	}
	program := filepath.Join(t.TempDir(), "mco")
	run("build", "-ldflags=-s -w", "-o", program, ".")
	require.Equal(t, "1.25.0", run("list", "-m", "-f", "{{.GoVersion}}"))
	linked := run("version", "-m", program)
	for module, version := range map[string]string{
		"k8s.io/api": "v0.34.2", "k8s.io/apimachinery": "v0.34.2", "k8s.io/client-go": "v0.34.2",
		"sigs.k8s.io/controller-runtime": "v0.22.4", "open-cluster-management.io/api": "v0.13.0",
		"open-cluster-management.io/addon-framework": "v0.9.2",
	} {
		require.Contains(t, linked, "\t"+module+"\t"+version+"\t")
	}
	return program
}

func tokenOf(header http.Header) []byte {
	return []byte(strings.TrimPrefix(header.Get("Authorization"), "Bearer "))
}

func TestAControllerAtMCOsPinsFollowsTheService(t *testing.T) {
	program := buildMCO(t)
	w := newWorld(t)
	w.apply(story.Provider("east", "east-apps"), story.Plain("east-apps"), story.Provider("west"))
	dir := t.TempDir()
	write := func(name string, content []byte) string {
		require.NoError(t, apiserver.ReplaceFile(filepath.Join(dir, name), content))
		return filepath.Join(dir, name)
	}
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	require.NoError(t, err)
	caFile := write("tls.crt", certificate)
	secure := []string{"--auth=kubernetes", "--tls-cert-file", caFile, "--tls-private-key-file", write("tls.key", key)}
	r := w.start(secure...)

	control := func(name string, token []byte) *process.Process {
		p, err := process.Start(process.Spec{Path: program, LogFile: filepath.Join(dir, name+".log"), Args: []string{
			"--kubeconfig", w.hub.Kubeconfig, "--server", "https://" + r.address, "--ca-file", caFile,
			"--token-file", write(name, token), "--annotation", "example.com/" + name,
		}})
		require.NoError(t, err)
		t.Cleanup(p.Kill)
		return p
	}
	notes := func(controller, cluster, want string) {
		t.Helper()
		eventually.Holds(t, func(attempt eventually.T) {
			managed, err := w.hub.Dynamic.Resource(apiserver.Resource("managedclusters")).
				Get(t.Context(), cluster, metav1.GetOptions{})
			require.NoError(attempt, err)
			require.Equal(attempt, want, managed.GetAnnotations()["example.com/"+controller])
		})
	}
	admin := control("admin", tokenOf(w.caller("mco", everyCluster)))
	control("tenant", []byte("expired"))
	notes("admin", "east-apps", "on [east], 1 keys, 0 pairs, stale false")

	write("tenant", tokenOf(w.caller("mco-tenant", clusters("east", "east-apps"))))
	notes("tenant", "east-apps", "on [east], 1 keys, 0 pairs, stale false")
	notes("tenant", "west", "not known")

	// Neither edit touches the client's own ManagedCluster, so only the callback can queue it.
	w.apply(story.Peering("east", "west"), story.Provider("east", "east-apps").With(story.Down))
	for _, controller := range []string{"admin", "tenant"} {
		notes(controller, "east-apps", "on [east], 1 keys, 0 pairs, stale true")
		notes(controller, "east", "on [east], 1 keys, 1 pairs, stale true")
	}

	require.NoError(t, r.Stop())
	eventually.Holds(t, func(attempt eventually.T) {
		_, err := w.hub.Dynamic.Resource(apiserver.Resource("managedclusters")).Patch(t.Context(), "west",
			"application/merge-patch+json", []byte(`{"metadata": {"annotations": null}}`), metav1.PatchOptions{})
		require.NoError(attempt, err)
		require.Contains(attempt, admin.Log(), "unavailable")
	})
	notes("admin", "west", "on [west], 1 keys, 1 pairs, stale false")

	// The database is lost too, and with it every revision that the controllers know.
	w.apply(story.Provider("east"))
	w.databaseURL = postgres.NewDatabase(t)
	w.startAt(r.address, secure...)
	for _, controller := range []string{"admin", "tenant"} {
		notes(controller, "east-apps", "on [], 0 keys, 0 pairs, stale false")
	}
}

func TestAnAnswerSaysWhetherItMayHideClusters(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("east"), story.Provider("west"))
	r := w.serve("--auth=kubernetes")
	for want, caller := range map[string]http.Header{
		"true": w.caller("all", everyCluster), "false": w.caller("each", clusters("east", "west")),
	} {
		for route, status := range map[string]int{"/clusters": http.StatusOK, "/clusters/north": http.StatusNotFound} {
			answer := r.with(caller).get(t, "/api/v1"+route)
			require.Equal(t, status, answer.status, route)
			require.Equal(t, want, answer.header.Get("Sees-All-Clusters"), route)
		}
	}
}

func TestASpokesCertificateGetsATokenAsTheManualSays(t *testing.T) {
	w := newWorld(t)
	w.apply(drFleet())
	manual, err := os.ReadFile("../../docs/api.md")
	require.NoError(t, err)
	_, manifests, _ := strings.Cut(string(manual), "```yaml\n")
	manifests, _, _ = strings.Cut(manifests, "```")
	require.NoError(t, w.hub.Apply(t.Context(), manifests))
	r := w.serve("--auth=kubernetes")

	askAs := func(cluster string) (*authenticationv1.TokenRequest, error) {
		group := "system:open-cluster-management:cluster:" + cluster + ":addon:tokenexchange"
		config, err := w.hub.User(group+":agent:tokenexchange", group)
		require.NoError(t, err)
		return kubernetes.NewForConfigOrDie(config).CoreV1().ServiceAccounts("east-apps").
			CreateToken(t.Context(), "mco-agent", &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	}
	eventually.Holds(t, func(t eventually.T) {
		granted, err := askAs("east-apps")
		require.NoError(t, err)
		agent := r.with(http.Header{"Authorization": {"Bearer " + granted.Status.Token}})
		require.Equal(t, []string{"east", "east-apps"}, agent.clusterNames(t))
		require.Contains(t, read[api.ClientInfo](t, agent, "/mco/client-info").Data, "east-apps_client")
	})
	_, err = askAs("west-apps")
	require.True(t, apierrors.IsForbidden(err), err)
}

func TestALeftoverClientInfoCountsOnlyWhileMCOIsTheSource(t *testing.T) {
	w := newWorld(t)
	leftover := story.MCOKnows().Set("data", story.Object{
		"a_client": `{"providerInfo": {"version": "4.19.0", "cephClusterFSID": "gone"}}`,
	})
	w.apply(story.Provider("a"), story.Provider("b"), story.MCO(story.Version), leftover)
	r := w.serve("--namespace=source")
	gives := func(codes int) {
		t.Helper()
		eventually.Holds(t, func(t eventually.T) {
			for _, code := range []string{"UnknownToMCO", "ClientInfoOutOfDate"} {
				require.Len(t, read[api.FindingList](t, r, "/findings?code="+code).Items, codes, code)
			}
			require.Equal(t, codes == 0, read[api.Pairing](t, r, "/clusters/a/pairing/b").Eligible)
		})
	}
	gives(1)
	w.apply(configMap("source", settingsName, story.Object{"client-info-source": "Service\r\n"}))
	gives(0)
	w.remove(leftover)
	r.settles()
	gives(0)
	w.apply(leftover, configMap("source", settingsName, story.Object{"client-info-source": "mco"}))
	gives(1)
}
