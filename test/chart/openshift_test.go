//go:build integration

package chart_test

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"

	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

func (r reader) testOpenShift(t *testing.T) {
	steps := commands(t, "Install on OpenShift")
	require.Contains(t, r.run(t, steps[0]), "get route odf-topology")
	r.issueServingCertificate(t)
	r.admitRoute(t, r.startReplica(t, r.postgres.NewDatabase(t)))
	r.markRolledOut(t)
	requireListsEast(t, r.run(t, steps[1]))
	drtopo, err := process.Program("drtopo")
	require.NoError(t, err)
	found := r.run(t, "("+steps[1]+") >/dev/null; drtopo() { '"+drtopo+"' \"$@\"; }\n"+steps[2])
	require.Regexp(t, `(?m)^east `, found)

	pod := r.database(t).Spec.Template.Spec
	require.Nil(t, pod.SecurityContext.RunAsUser)
	require.Nil(t, pod.SecurityContext.FSGroup)
	require.Contains(t, pod.Containers[0].Image, "registry.redhat.io/")
}

// issueServingCertificate plays OpenShift's service CA.
func (r reader) issueServingCertificate(t *testing.T) {
	service, err := r.Kube.CoreV1().Services(manualNamespace).Get(t.Context(), "odf-topology", metav1.GetOptions{})
	require.NoError(t, err)
	certificate, key, err := cert.GenerateSelfSignedCertKey(serviceHost, nil, nil)
	require.NoError(t, err)
	r.applySecret(t, service.Annotations["service.beta.openshift.io/serving-cert-secret-name"],
		map[string][]byte{"tls.crt": certificate, "tls.key": key})
}

// admitRoute plays OpenShift's router, for a Route that re-encrypts.
func (r reader) admitRoute(t *testing.T, pod *standin.Pod) {
	const route = "kubectl -n odf-topology %s route odf-topology %s"
	require.Equal(t, "reencrypt odf-topology https", r.run(t,
		fmt.Sprintf(route, "get", "-o jsonpath='{.spec.tls.termination} {.spec.to.name} {.spec.port.targetPort}'")))
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "https", Host: pod.Address})
	forward.Transport = clientOf(t, pod).Transport
	router := httptest.NewTLSServer(forward)
	t.Cleanup(router.Close)

	r.run(t, fmt.Sprintf(route, "patch", `--type merge -p '{"spec": {"host": "`+router.Listener.Addr().String()+`"}}'`))
	require.NoError(t, r.Apply(t.Context(), fmt.Sprintf(`apiVersion: v1
kind: ConfigMap
metadata: {namespace: openshift-config-managed, name: default-ingress-cert}
data: {ca-bundle.crt: %q}`, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: router.Certificate().Raw}))))
}

func (r reader) testConsolePlugin(t *testing.T) {
	r.run(t, upgrade("consolePlugin.enabled=true"))
	basePath := r.run(t, "kubectl get consoleplugin odf-topology -o jsonpath='{.spec.backend.service.basePath}'")
	pod := r.startReplica(t, r.postgres.NewDatabase(t))
	// The console joins the paths, and passes on the headers but no query.
	asset := func(name string) (int, []byte) {
		request, err := http.NewRequest(http.MethodGet, "https://"+pod.Address+path.Join(basePath, name), nil)
		require.NoError(t, err)
		request.Header.Set("Authorization", "Bearer "+r.token)
		response, err := clientOf(t, pod).Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return response.StatusCode, body
	}

	var manifest struct{ LoadScripts []string }
	_, body := asset("plugin-manifest.json")
	require.NoError(t, json.Unmarshal(body, &manifest), "%s", body)
	require.Len(t, manifest.LoadScripts, 1)
	_, body = asset(manifest.LoadScripts[0])
	require.Contains(t, string(body), "loadPluginEntry")
	for _, name := range []string{"api/v1/clusters", "index.html"} {
		status, _ := asset(name)
		require.Equal(t, http.StatusNotFound, status, name)
	}
}
