//go:build integration

package e2e_test

import (
	"crypto/x509/pkix"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"open-cluster-management.io/addon-framework/pkg/agent"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

const (
	addonGroup = "addon.open-cluster-management.io"
	alphaAPI   = addonGroup + "/v1alpha1"
	agentWork  = "addon-odf-topology-deploy-0"
	agentRole  = "open-cluster-management:odf-topology:agent"
	owned      = `"ownerReferences":[{"apiVersion":"` + alphaAPI
	configKind = "group: " + addonGroup + ", resource: addondeploymentconfigs"
)

// oldHub has none of OCM's controllers. The test plays them in plain v1alpha1, so that no conversion of its own
// can hide a fault of the manager's.
type oldHub struct {
	*apiserver.Server
	t *testing.T
}

func (h oldHub) client(resource, namespace string) dynamic.ResourceInterface {
	alpha := schema.GroupVersionResource{Group: addonGroup, Version: "v1alpha1", Resource: resource}
	return h.Dynamic.Resource(alpha).Namespace(namespace)
}

func (h oldHub) apply(manifests ...string) {
	h.t.Helper()
	require.NoError(h.t, h.Apply(h.t.Context(), odftest.Join(manifests...)))
}

// enable makes a cluster and its addon, as OCM leaves it for the addon's own manager.
func (h oldHub) enable(cluster, spec, status string) {
	manager, err := h.client("clustermanagementaddons", "").Get(h.t.Context(), name, metav1.GetOptions{})
	require.NoError(h.t, err)
	const done = `status: "True", reason: Done, message: "", lastTransitionTime: "` + odftest.Noon + `"`
	h.apply(fmt.Sprintf(`apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata: {name: %[1]s}
spec: {hubAcceptsClient: true}
status: {conditions: [{type: ManagedClusterConditionAvailable, %[2]s}]}
---
apiVersion: %[3]s
kind: ManagedClusterAddOn
metadata:
  namespace: %[1]s
  name: odf-topology
  ownerReferences: [{apiVersion: %[3]s, kind: ClusterManagementAddOn, name: odf-topology, uid: %[4]s}]
spec: %[5]s
status: {conditions: [{type: Configured, %[2]s}], %[6]s}`, cluster, done, alphaAPI, manager.GetUID(), spec, status))
}

func (h oldHub) in(cluster string) (addons, works, bindings dynamic.ResourceInterface) {
	rbac := schema.GroupVersionResource{Group: "rbac.authorization.k8s.io", Version: "v1", Resource: "rolebindings"}
	return h.client("managedclusteraddons", cluster),
		h.Dynamic.Resource(apiserver.Resource("manifestworks")).Namespace(cluster),
		h.Dynamic.Resource(rbac).Namespace(cluster)
}

func (h oldHub) writesIn(cluster string) (writes []string) {
	requests, err := h.Requests()
	require.NoError(h.t, err)
	for _, request := range requests {
		if request.IsWrite() && request.Namespace == cluster {
			writes = append(writes, request.URI)
		}
	}
	return writes
}

func TestAHubWithAddonAPIV1alpha1(t *testing.T) {
	h := oldHub{apiserver.New(t, "managedclusters", "manifestworks", "storagereports"), t}
	require.NoError(t, h.InstallAddonV1alpha1(t.Context()))
	require.NoError(t, (&fleet.Fleet{Hub: h.Server}).InstallChart(t.Context(),
		"addon: {deploymentConfig: {agentInstallNamespace: fleet-agents}}"))
	managers := h.client("clustermanagementaddons", "")
	awaitJSON(t, managers, name,
		`"supportedConfigs":[{"defaultConfig":{"name":"odf-topology","namespace":"odf-topology"}`)
	manager := startManager(t, h.Server)

	t.Log("OCM rolls a default config out only once the addon's manager has hashed it")
	_, err := managers.Patch(t.Context(), name, types.MergePatchType, []byte(`{"status": {"defaultconfigReferences": [{
		"group": "`+addonGroup+`", "resource": "addondeploymentconfigs",
		"desiredConfig": {"namespace": "odf-topology", "name": "odf-topology", "specHash": ""}}]}}`),
		metav1.PatchOptions{}, "status")
	require.NoError(t, err)
	eventually.Holds(t, func(c eventually.T) {
		object, err := managers.Get(t.Context(), name, metav1.GetOptions{})
		require.NoError(c, err)
		require.Regexp(c, `"specHash":"\w{64}"`, odftest.JSON(object.Object["status"]))
	})

	t.Log("A cluster with a config of its own")
	config := func(namespace string) string {
		return "apiVersion: " + alphaAPI + "\nkind: AddOnDeploymentConfig\nmetadata: {namespace: east, name: own}\n" +
			"spec: {agentInstallNamespace: " + namespace + "}"
	}
	h.apply(config("east-agents"))
	const own = "namespace: east, name: own"
	h.enable("east", "{configs: [{"+configKind+", "+own+"}]}",
		"configReferences: [{"+configKind+", "+own+", desiredConfig: {"+own+", specHash: ''}}]")
	addons, works, bindings := h.in("east")
	user := agent.DefaultUser("east", name, name)
	awaitJSON(t, addons, name, `"signerName":"kubernetes.io/kube-apiserver-client"`, `"user":"`+user,
		`"healthCheck":{"mode":"Lease"}`, `"namespace":"east-agents"`, `"lastObservedGeneration":1,"name":"own"`)
	awaitJSON(t, works, agentWork, owned, "--namespace=east-agents")
	awaitJSON(t, bindings, agentRole, owned,
		`"subjects":[{"apiGroup":"rbac.authorization.k8s.io","kind":"User","name":"`+user+`"}]`)
	request, _, err := standin.RequestCertificate(t.Context(), h.Server, "east", "east", name,
		pkix.Name{CommonName: user, Organization: agent.DefaultGroups("east", name)})
	require.NoError(t, err)
	awaitJSON(t, h.Dynamic.Resource(schema.GroupVersionResource{
		Group: "certificates.k8s.io", Version: "v1", Resource: "certificatesigningrequests",
	}), request, `"type":"Approved"`)
	h.apply(config("moved-agents"))
	awaitJSON(t, works, agentWork, "--namespace=moved-agents")
	awaitJSON(t, addons, name, `"namespace":"moved-agents"`, `"lastObservedGeneration":2`)
	addon, err := addons.Get(t.Context(), name, metav1.GetOptions{})
	require.NoError(t, err)
	hash := regexp.MustCompile(`"specHash":"(\w{64})"`).FindStringSubmatch(odftest.JSON(addon))
	require.NotNil(t, hash)
	awaitJSON(t, works, agentWork, hash[1])

	t.Log("The hub is upgraded, and its conversion webhook is down")
	require.NoError(t, manager.Stop())
	webhook := httptest.NewUnstartedServer(http.NotFoundHandler())
	webhook.Config.ErrorLog = log.New(io.Discard, "", 0) // The hub does not trust its certificate.
	webhook.StartTLS()
	defer webhook.Close()
	require.NoError(t, h.AddAddonV1beta1(t.Context(), webhook.URL))
	beta := schema.GroupVersionResource{Group: addonGroup, Version: "v1beta1", Resource: "managedclusteraddons"}
	eventually.Holds(t, func(c eventually.T) {
		_, err := h.Dynamic.Resource(beta).Namespace("east").Get(t.Context(), name, metav1.GetOptions{})
		require.ErrorContains(c, err, "conversion webhook")
	})
	before := h.writesIn("east")
	manager = startManager(t, h.Server)
	h.enable("west", "{installNamespace: west-agents}", "kubeClientDriver: token")
	addons, works, bindings = h.in("west")
	awaitJSON(t, works, agentWork, owned, "--namespace=west-agents")
	awaitJSON(t, bindings, agentRole, owned,
		`"subjects":[{"kind":"ServiceAccount","name":"odf-topology-agent"`)

	t.Log("The report goes with its addon, and no sooner")
	reports := h.Dynamic.Resource(apiserver.Resource("storagereports"))
	h.apply(report("east", true), report("west", true))
	require.NoError(t, addons.Delete(t.Context(), name, metav1.DeleteOptions{}))
	eventually.Holds(t, func(c eventually.T) {
		_, err := reports.Namespace("west").Get(t.Context(), name, metav1.GetOptions{})
		require.True(c, apierrors.IsNotFound(err), "got %v", err)
	})
	require.Equal(t, before, h.writesIn("east"), "a manager that restarts finds its own writes as it wants them")

	t.Log("The hub stops serving v1alpha1, while the manager runs")
	require.NoError(t, h.DropAddonV1alpha1(t.Context()))
	eventually.Holds(t, func(t eventually.T) { require.True(t, manager.Exited()) })
	require.Contains(t, manager.Log(), "no longer serves "+alphaAPI)
	startManager(t, h.Server)
	_, works, bindings = h.in("east")
	awaitJSON(t, works, agentWork, `"ownerReferences":[{"apiVersion":"`+beta.GroupVersion().String())
	awaitJSON(t, bindings, agentRole, `"ownerReferences":[{"apiVersion":"`+beta.GroupVersion().String())
}
