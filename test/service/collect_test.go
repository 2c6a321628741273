//go:build integration

package service

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestWhatIsRemovedGoesAlsoWhileTheServiceIsDown(t *testing.T) {
	w := newWorld(t)
	for _, whileDown := range []bool{false, true} {
		w.apply(story.Provider("a", "x", "y"), story.Provider("b").With(story.Key("second", "{")), story.Provider("c"),
			story.Provider("d"),
			story.Provider("dead").With(story.Down), story.Peering("a", "b"), story.MCOKnows("a_client", "b_client"))
		r := w.serve()
		r.shows("a[x y] b[] c[] d[] dead[]!")
		if whileDown {
			require.NoError(t, r.Stop())
		}
		w.apply(story.Provider("a", "y"), story.Provider("b"), story.Plain("c"), story.MCOKnows("b_client"))
		w.remove(story.Thing(story.Provider("d").ManagedCluster()), story.Thing(story.Provider("dead").StorageReport()),
			story.Peering("a", "b"))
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
	kubeconfig := w.kubeconfigOf("limited")
	allow := func(groups ...string) {
		w.allowGroups("limited", append(groups, "addon.open-cluster-management.io", "ramendr.openshift.io")...)
	}

	allow()
	r := w.start("--kubeconfig", kubeconfig).await("/healthz")
	require.Contains(t, r.degraded("CollectionFailing"), "forbidden")
	r.refuses(t, "/readyz", http.StatusServiceUnavailable, "no complete snapshot")
	r.refuses(t, "/api/v1/clusters", http.StatusServiceUnavailable, "no complete snapshot")
	require.Equal(t, "False", r.condition(t, "Available").Status)
	require.NoError(t, r.Stop())

	full := w.serve()
	require.NoError(t, full.Stop())
	r = w.serve("--kubeconfig", kubeconfig)
	require.Contains(t, r.degraded("CollectionFailing"), "forbidden")
	r.shows("a[]! b[]!")
	require.Len(t, read[api.PairList](t, r, "/pairs").Items, 1)

	allow(v1alpha1.GroupVersion.Group, "multicluster.odf.openshift.io")
	r.degraded(healthy)
	r.shows("a[] b[]")
	for _, change := range read[api.ChangeList](t, r, "/changes").Items {
		require.True(t, change.Action != api.ActionRemoved || change.Kind == api.FactKindCollectorCondition, change.Key)
	}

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
		story.Provider("nul").With(story.Key("raw", "a\x00b"),
			story.Classes(story.Class("a\x00b", strings.Repeat("x", 500_000)))),
		story.Provider("escaped").With(func(c *story.Cluster) { c.Storage[0].Clients[0].Name = "a\x00b" }),
		story.Provider("binary").With(func(c *story.Cluster) { c.Storage[0].Clients[0].Name = "\xff" }),
		story.Provider("huge").With(func(c *story.Cluster) {
			c.Storage[0].Clients[0].Name = strings.Repeat("x", 900_000)
		}),
		story.Provider("sound", "<b>'--"),
	)
	r.shows("binary escaped huge nul[] sound[<b>'--]")
	require.Len(t, read[api.FindingList](t, r, "/findings?code=UnparsableInfo").Items, 4)
	r.degraded(healthy)
}

const (
	copyName     = "odf-topology-client-info"
	settingsName = "odf-topology-settings"
)

func configMap(namespace, name string, data story.Object) story.Thing {
	return story.MCOKnows().Set("metadata", story.Object{"namespace": namespace, "name": name}).Set("data", data)
}

// removeCopies leaves a hub that is handed on as it was found.
func (w *world) removeCopies(namespaces ...string) {
	for _, namespace := range namespaces {
		_ = w.hub.Delete(context.WithoutCancel(w.t.Context()), story.Manifests(configMap(namespace, copyName, nil)))
	}
}

func (w *world) kubeconfigOf(user string) string {
	config, err := w.hub.User(user)
	require.NoError(w.t, err)
	kubeconfig := filepath.Join(w.t.TempDir(), "kubeconfig")
	require.NoError(w.t, apiserver.WriteKubeconfig(kubeconfig, config))
	return kubeconfig
}

// allowGroups lets a user read these API groups, beside those that no test takes away.
func (w *world) allowGroups(user string, groups ...string) {
	groups = append(groups, "", "apiextensions.k8s.io", clusterGroup, "view.open-cluster-management.io",
		"operators.coreos.com")
	w.grant(user, story.Object{
		"apiGroups": groups, "resources": []string{"*"}, "verbs": []string{"get", "list", "watch"},
	})
}

func TestCopiesGoWithTheirFeature(t *testing.T) {
	w := newWorld(t)
	require.NoError(t, w.hub.EnsureNamespace(t.Context(), "readers"))
	w.apply(story.Provider("a"))
	exists := func(want bool) {
		t.Helper()
		eventually.Holds(t, func(attempt eventually.T) {
			_, err := w.hub.Kube.CoreV1().ConfigMaps("readers").Get(t.Context(), copyName, metav1.GetOptions{})
			require.Equal(attempt, want, err == nil, err)
		})
	}
	on := w.serve("--feature-gates=ClientInfoCopies=true", "--copy-namespaces=readers")
	exists(true)
	require.NoError(t, on.Stop())

	trial := w.serve("--database-url", postgres.NewDatabase(t))
	trial.settles()
	exists(true)

	w.allowGroups("read-only", v1alpha1.GroupVersion.Group, "multicluster.odf.openshift.io",
		"addon.open-cluster-management.io", "ramendr.openshift.io")
	off := w.serve("--kubeconfig", w.kubeconfigOf("read-only"))
	require.Contains(t, off.degraded("CopiesLeftBehind"), "left in readers")
	w.grant("read-only", rule("*", "*", "get list watch delete"))
	exists(false)
	off.degraded(healthy)
}

func TestAKindThatCannotBeListedMakesOnlyItsOwnFactsStale(t *testing.T) {
	w := newWorld(t)
	asAddon := func(c *story.Cluster) { c.Report.Addon = true }
	w.apply(story.Provider("a"), story.Provider("b"), story.Provider("addon").With(asAddon),
		story.Addon("addon", "odf-topology", "True", story.Morning),
		story.Peering("a", "b"), story.Policy("a", "b", "5m"), story.Application("shop", "a", "b"))
	full := w.serve()
	require.True(t, *read[api.PairList](t, full, "/pairs").Items[0].Ready)
	require.NoError(t, full.Stop())
	stopped := time.Now()

	kubeconfig := w.kubeconfigOf("partial")
	w.allowGroups("partial", v1alpha1.GroupVersion.Group, "multicluster.odf.openshift.io")
	_, r := roles(w.serve("--kubeconfig", kubeconfig), w.serve("--kubeconfig", kubeconfig))
	fresh := w.start("--kubeconfig", kubeconfig, "--database-url", postgres.NewDatabase(t))
	w.apply(story.Provider("a", "x"))
	r.shows("a[x] addon[]! b[]")
	r.settles()

	require.Contains(t, r.degraded("CollectionFailing"), "DRPolicy")
	require.Len(t, read[api.FindingList](t, r, "/findings?code=KindNotListed&severity=error&cluster=a").Items, 4)
	require.Nil(t, read[api.PairList](t, r, "/pairs").Items[0].Ready)
	require.Nil(t, read[api.Impact](t, r, "/clusters/a/impact").Applications[0].Ready)
	age, err := time.Parse(time.RFC3339, r.get(t, "/api/v1/pairs").header.Get("Collected-At"))
	require.NoError(t, err)
	require.True(t, age.Before(stopped), "an answer about DR is as old as its stale facts")

	fresh.await("/readyz").shows("a[x] addon[]! b[]")
	fresh.refuses(t, "/api/v1/pairs", http.StatusServiceUnavailable, "never been able to list DRPolicy")
	fresh.refuses(t, "/api/v1/clusters/a/impact", http.StatusServiceUnavailable,
		"never been able to list DRPlacementControl")

	w.grant("partial", rule("*", "*", "get list watch"))
	r.shows("a[x] addon[] b[]")
	r.degraded(healthy)
	require.True(t, *read[api.PairList](t, r, "/pairs").Items[0].Ready)
}

func TestSettingsAndCopiesFollowTheConfigMap(t *testing.T) {
	w := newWorld(t)
	set := func(data story.Object) { w.apply(configMap("own", settingsName, data)) }
	t.Cleanup(func() { w.removeCopies("one", "two", "foreign") })
	for _, namespace := range []string{"one", "two", "ending"} {
		require.NoError(t, w.hub.EnsureNamespace(t.Context(), namespace))
	}
	require.NoError(t, w.hub.Kube.CoreV1().Namespaces().Delete(t.Context(), "ending", metav1.DeleteOptions{}))
	w.apply(story.Provider("a"), story.MCOKnows("a_client"),
		configMap("foreign", copyName, story.Object{"not": "ours"}))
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
				c.Storage[0].StorageCluster.Pools = append(c.Storage[0].StorageCluster.Pools,
					c.Storage[0].StorageCluster.Pools[0])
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
	original, err := w.hub.Kube.CoreV1().ConfigMaps("openshift-operators").
		Get(t.Context(), "odf-client-info", metav1.GetOptions{})
	require.NoError(t, err)
	require.Equal(t, map[string]string{"a_client": "{}"}, original.Data)
	w.remove(big)
	r.degraded(healthy)
}
