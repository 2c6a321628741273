//go:build integration

package service

import (
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/apiserver"
	"github.com/odf-topology/odf-topology/test/eventually"
	"github.com/odf-topology/odf-topology/test/story"
)

func TestWhatIsRemovedGoesAlsoWhileTheServiceIsDown(t *testing.T) {
	w := newWorld(t)
	for _, whileDown := range []bool{false, true} {
		w.apply(story.Provider("a", "x", "y"), story.Provider("b").With(story.Key("second", "{")), story.Provider("c"), story.Provider("d"),
			story.Provider("dead").With(story.Down), story.Peering("a", "b"), story.MCOKnows("a_client", "b_client"))
		r := w.serve()
		r.shows("a[x y] b[] c[] d[] dead[]!")
		if whileDown {
			require.NoError(t, r.Stop())
		}
		w.apply(story.Provider("a", "y"), story.Provider("b"), story.Plain("c"), story.MCOKnows("b_client"))
		w.remove(story.Thing(story.Provider("d").ManagedCluster()), story.Thing(story.Provider("dead").StorageReport()), story.Peering("a", "b"))
		if whileDown {
			r = w.serve()
		}
		r.shows("a[y] b[] c dead[]!")
		eventually.Holds(t, func(t eventually.T) {
			require.Empty(t, read[api.PairList](t, r, "/pairs").Items)
			require.Empty(t, read[api.FindingList](t, r, "/findings?code=UnparsableInfo").Items)
			require.Len(t, read[api.FindingList](t, r, "/findings?code=UnknownToMCO&cluster=a").Items, 1)
		})
		require.NoError(t, r.Stop())
	}
}

func TestAHubWithOnlyManagedClustersAndAPrivateDatabase(t *testing.T) {
	t.Parallel()
	w := &world{t: t, hub: apiserver.New(t, "managedclusters")}
	dir := filepath.Join(t.TempDir(), "data")
	w.apply(story.Legacy("old"))
	r := w.serve("--data-dir", dir)
	require.Equal(t, "old[]", r.fleet(t, ""))

	require.NoError(t, w.hub.InstallCRDs(t.Context(), "managedclusterviews", "mirrorpeers"))
	w.apply(story.Provider("new").With(story.ByView), story.Peering("old", "new"))
	r.shows("new[] old[]")
	pairs := func(want int) {
		eventually.Holds(t, func(t eventually.T) { require.Len(t, read[api.PairList](t, r, "/pairs").Items, want) })
	}
	pairs(1)
	require.NoError(t, w.hub.DeleteCRD(t.Context(), "mirrorpeers"))
	pairs(0)
	r.degraded(healthy)

	revision := r.revision()
	require.NoError(t, r.Stop())
	port := regexp.MustCompile(`port=(\d+)`).FindStringSubmatch(r.Log())[1]
	_, err := new(net.Dialer).DialContext(t.Context(), "tcp", "127.0.0.1:"+port)
	require.Error(t, err, "the private database stops with the service")
	require.Equal(t, revision, w.serve("--data-dir", dir).revision())
}

func TestAForbiddenListIsNoDeletion(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("a"), story.Provider("b"), story.Peering("a", "b"))
	user, err := w.hub.User("limited")
	require.NoError(t, err)
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, apiserver.WriteKubeconfig(kubeconfig, user))
	allow := func(groups ...string) {
		groups = append(groups, "", "apiextensions.k8s.io", "cluster.open-cluster-management.io", "view.open-cluster-management.io",
			"addon.open-cluster-management.io", "ramendr.openshift.io", "operators.coreos.com")
		w.grant("limited", story.Object{"apiGroups": groups, "resources": []string{"*"}, "verbs": []string{"get", "list", "watch"}})
	}

	allow()
	r := w.start("--kubeconfig", kubeconfig).await("/healthz")
	require.Contains(t, r.degraded("CollectionFailing"), "forbidden")
	r.refuses(t, "/readyz", http.StatusServiceUnavailable, "no complete snapshot")
	r.refuses(t, "/api/v1/clusters", http.StatusServiceUnavailable, "no complete snapshot")
	require.Equal(t, "False", r.condition(t, "Available").Status)
	require.NoError(t, r.Stop())

	full := w.serve()
	revision := full.revision()
	require.NoError(t, full.Stop())
	r = w.serve("--kubeconfig", kubeconfig)
	require.Contains(t, r.degraded("CollectionFailing"), "forbidden")
	require.Equal(t, revision, r.revision())

	allow(v1alpha1.GroupVersion.Group, "multicluster.odf.openshift.io")
	r.degraded(healthy)
	r.settles()
	require.Equal(t, revision, r.revision())

	requests, err := w.hub.Requests()
	require.NoError(t, err)
	for _, request := range requests {
		require.False(t, request.User == "limited" && request.IsWrite(), "it writes nothing to the hub: %v", request)
	}
}

func TestHostileContentAffectsOneCluster(t *testing.T) {
	w := newWorld(t)
	r := w.serve()
	w.apply(
		story.Provider("nul").With(story.Key("raw", "a\x00b"), story.Classes(story.Class("a\x00b", strings.Repeat("x", 500_000)))),
		story.Provider("escaped").With(func(c *story.Cluster) { c.Storage[0].Clients[0].Name = "a\x00b" }),
		story.Provider("binary").With(func(c *story.Cluster) { c.Storage[0].Clients[0].Name = "\xff" }),
		story.Provider("huge").With(func(c *story.Cluster) { c.Storage[0].Clients[0].Name = strings.Repeat("x", 900_000) }),
		story.Provider("sound", "<b>'--"),
	)
	r.shows("binary escaped huge nul[] sound[<b>'--]")
	require.Len(t, read[api.FindingList](t, r, "/findings?code=UnparsableInfo").Items, 4)
	r.degraded(healthy)
}

func TestSettingsAndCopiesFollowTheConfigMap(t *testing.T) {
	w := newWorld(t)
	const copyName = "odf-topology-client-info"
	configMap := func(namespace, name string, data story.Object) story.Thing {
		return story.MCOKnows().Set("metadata", story.Object{"namespace": namespace, "name": name}).Set("data", data)
	}
	set := func(data story.Object) { w.apply(configMap("own", "odf-topology-settings", data)) }
	for _, namespace := range []string{"one", "two", "ending"} {
		require.NoError(t, w.hub.EnsureNamespace(t.Context(), namespace))
	}
	require.NoError(t, w.hub.Kube.CoreV1().Namespaces().Delete(t.Context(), "ending", metav1.DeleteOptions{}))
	w.apply(story.Provider("a"), story.MCOKnows("a_client"), configMap("foreign", copyName, story.Object{"not": "ours"}))
	r := w.serve("--namespace=own", "--feature-gates=ClientInfoCopies=true", "--copy-namespaces=one,absent,ending")

	copied := func(namespace string) {
		t.Helper()
		eventually.Holds(t, func(attempt eventually.T) {
			found, err := w.hub.Kube.CoreV1().ConfigMaps(namespace).Get(t.Context(), copyName, metav1.GetOptions{})
			require.NoError(attempt, err)
			require.Equal(attempt, read[api.ClientInfo](attempt, r, "/mco/client-info").Data, found.Data)
			require.Empty(attempt, found.Annotations)
		})
	}
	copied("one")
	w.apply(story.Provider("b"))
	r.shows("a[] b[]")
	copied("one")
	w.apply(configMap("one", copyName, story.Object{"a_client": "forged", "extra": "x"}).Set("immutable", true))
	copied("one")
	w.apply(configMap("one", copyName, story.Object{"a_client": "forged"}))
	copied("one")
	w.remove(configMap("one", copyName, nil))
	copied("one")
	r.degraded(healthy)

	set(story.Object{"copy-namespaces": "two\r\nabsent\r\n", "mco-version": "4.22", "log-level": "debug"})
	copied("two")
	eventually.Holds(t, func(attempt eventually.T) {
		_, err := w.hub.Kube.CoreV1().ConfigMaps("one").Get(t.Context(), copyName, metav1.GetOptions{})
		require.ErrorContains(attempt, err, "not found")
		require.Len(attempt, read[api.FindingList](attempt, r, "/findings?code=VersionMismatch").Items, 2)
	})
	set(story.Object{"copy-namespaces": "one", "retention": "soon"})
	require.Contains(t, r.degraded("SettingsNotApplied"), `"retention"`)
	copied("two")
	set(story.Object{"copy-namespaces": "two"})
	r.degraded(healthy)

	whole := read[api.ClientInfo](t, r, "/mco/client-info").Data
	big := story.Provider("big").With(func(c *story.Cluster) {
		for i := range 900 {
			client := story.Client("big")
			client.Name = fmt.Sprint("client-", i)
			c.Storage[0].Clients = append(c.Storage[0].Clients, client)
			if i < 30 {
				c.Storage[0].StorageCluster.Pools = append(c.Storage[0].StorageCluster.Pools, c.Storage[0].StorageCluster.Pools[0])
			}
		}
	})
	w.apply(big)
	r.degraded("CopiesTooLarge")
	require.Len(t, read[api.ClientInfo](t, r, "/mco/client-info").Data, 903, "the route has no cap")
	for namespace, want := range map[string]map[string]string{"two": whole, "foreign": {"not": "ours"}} {
		found, err := w.hub.Kube.CoreV1().ConfigMaps(namespace).Get(t.Context(), copyName, metav1.GetOptions{})
		require.NoError(t, err)
		require.Equal(t, want, found.Data)
		require.Equal(t, namespace == "two", len(found.Annotations) == 1)
	}
	original, err := w.hub.Kube.CoreV1().ConfigMaps("openshift-operators").Get(t.Context(), "odf-client-info", metav1.GetOptions{})
	require.NoError(t, err)
	require.Equal(t, map[string]string{"a_client": "{}"}, original.Data)
	w.remove(big)
	r.degraded(healthy)
}
