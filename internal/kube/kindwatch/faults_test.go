//go:build integration

package kindwatch_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

// scene is a namespace of ConfigMaps behind a proxy that records what it is asked.
type scene struct {
	*testing.T
	server    *apiserver.Server
	proxy     *apiserver.Proxy
	namespace string

	mu       sync.Mutex
	requests []request
	// whenCurrent has the cache's keys from each time that it turned current.
	whenCurrent [][]kindwatch.Key
}

type request struct {
	url.Values
	at time.Time
}

func isWatch(query url.Values) bool { return query.Has("watch") }

var scenes atomic.Int32

func newScene(t *testing.T, server *apiserver.Server, names ...string) *scene {
	t.Parallel()
	s := &scene{T: t, server: server, proxy: apiserver.NewProxy(t, server.Config)}
	s.namespace = fmt.Sprint("scene-", scenes.Add(1))
	createConfigMaps(t, server, s.namespace, names...)
	s.set(nil)
	return s
}

func createConfigMaps(t testing.TB, server *apiserver.Server, namespace string, names ...string) {
	require.NoError(t, server.EnsureNamespace(t.Context(), namespace))
	var group errgroup.Group
	group.SetLimit(16)
	for _, name := range names {
		group.Go(func() error {
			object := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}}
			_, err := server.Kube.CoreV1().ConfigMaps(namespace).Create(t.Context(), object, metav1.CreateOptions{})
			return err
		})
	}
	require.NoError(t, group.Wait())
}

func (s *scene) delete(name string) {
	require.NoError(s, s.server.Kube.CoreV1().ConfigMaps(s.namespace).Delete(s.Context(), name, metav1.DeleteOptions{}))
}

func (s *scene) set(fault apiserver.Fault) {
	s.proxy.Set(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		s.mu.Lock()
		s.requests = append(s.requests, request{r.URL.Query(), time.Now()})
		s.mu.Unlock()
		if fault == nil {
			server.ServeHTTP(w, r)
			return
		}
		fault(w, r, server)
	})
}

func (s *scene) seen() (lists, watches []request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.requests {
		if isWatch(r.Values) {
			watches = append(watches, r)
		} else {
			lists = append(lists, r)
		}
	}
	return lists, watches
}

func configMaps(namespace string) kindwatch.Kind {
	return kindwatch.Kind{Versions: []string{"v1"}, Resource: "configmaps", BuiltIn: true, Namespace: namespace}
}

func (s *scene) follow() *kindwatch.Watch[named] {
	var watch *kindwatch.Watch[named]
	s.mu.Lock()
	defer s.mu.Unlock()
	watch, _ = startKind[named](s, s.proxy.Config, configMaps(s.namespace), func(key kindwatch.Key) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if key == (kindwatch.Key{}) && watch.State().Current() {
			s.whenCurrent = append(s.whenCurrent, watch.Keys())
		}
	})
	return watch
}

// followUntilOpen returns once the watch has delivered events.
func (s *scene) followUntilOpen(names ...string) *kindwatch.Watch[named] {
	watch := s.follow()
	holds(s.T, watch, true, names...)
	createConfigMaps(s, s.server, s.namespace, "passing")
	holds(s.T, watch, true, append(slices.Clone(names), "passing")...)
	s.delete("passing")
	holds(s.T, watch, true, names...)
	return watch
}

func onWatches(answer http.HandlerFunc) apiserver.Fault {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if isWatch(r.URL.Query()) {
			server = answer
		}
		server.ServeHTTP(w, r)
	}
}

func tooManyRequests(seconds string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", seconds)
		http.Error(w, "Too many requests, please try again later.", http.StatusTooManyRequests)
	}
}

// expired is how a server says that it no longer has the events: after it has accepted the watch.
func expired(w http.ResponseWriter, _ *http.Request) {
	_, _ = io.WriteString(w, `{"type":"ERROR","object":{"status":"Failure","reason":"Expired","code":410}}`)
}

// awaitFailures waits for so many further attempts to fail.
func awaitFailures(t *testing.T, watch *kindwatch.Watch[named], count int) {
	t.Helper()
	for range count {
		since := time.Now()
		eventually.Holds(t, func(t eventually.T) { require.True(t, watch.State().FailedAt.After(since)) })
	}
}

func TestFaults(t *testing.T) {
	server := apiserver.New(t)
	for name, test := range map[string]func(*testing.T, *apiserver.Server){
		"429 on watches causes no more lists than with a plain Reflector": throttledWatches,
		"Retry-After spaces the lists":                                    throttledLists,
		"Retry ends a long wait":                                          hurriedList,
		"a broken connection resumes, and is current only when caught up": brokenConnection,
		"an expired watch is not current until it has listed again":       expiredWatch,
		"a list that fails on its second page deletes nothing":            cutList,
		"the stored version needs no conversion webhook":                  deadWebhook,
		"a field that a new schema adds is seen":                          widerSchema,
	} {
		t.Run(name, func(t *testing.T) { test(t, server) })
	}
}

func throttledWatches(t *testing.T, server *apiserver.Server) {
	s := newScene(t, server, "a")
	s.set(onWatches(tooManyRequests("1")))
	plain := &scene{T: t, proxy: apiserver.NewProxy(t, server.Config)}
	plain.set(onWatches(tooManyRequests("1")))
	runPlainReflector(t, plain.proxy.Config, s.namespace)

	watch := s.follow()
	eventually.Holds(t, func(t eventually.T) { require.Error(t, watch.State().Err) })
	awaitFailures(t, watch, 2)
	require.True(t, apierrors.IsTooManyRequests(watch.State().Err))
	lists, watches := s.seen()
	plainLists, plainWatches := plain.seen()
	require.Len(t, plainLists, 1)
	require.Len(t, lists, len(plainLists))
	require.LessOrEqual(t, len(watches), len(plainWatches)+1)

	createConfigMaps(t, server, s.namespace, "b")
	s.set(nil)
	holds(t, watch, true, "a", "b")
	lists, _ = s.seen()
	require.Len(t, lists, 1)
}

type noStreamingLists struct{}

func (noStreamingLists) IsWatchListSemanticsUnSupported() bool { return true }

func runPlainReflector(t *testing.T, config *rest.Config, namespace string) {
	kube, err := kubernetes.NewForConfig(config)
	require.NoError(t, err)
	source := cache.NewListWatchFromClient(kube.CoreV1().RESTClient(), "configmaps", namespace, fields.Everything())
	reflector := cache.NewReflector(cache.ToListWatcherWithWatchListSemantics(source, noStreamingLists{}),
		&corev1.ConfigMap{}, cache.NewStore(cache.MetaNamespaceKeyFunc), 0)
	var running sync.WaitGroup
	running.Go(func() { reflector.RunWithContext(t.Context()) })
	t.Cleanup(running.Wait)
}

func throttledLists(t *testing.T, server *apiserver.Server) {
	s := newScene(t, server, "a")
	s.set(func(w http.ResponseWriter, r *http.Request, _ http.Handler) { tooManyRequests("3")(w, r) })
	watch := s.follow()
	eventually.Holds(t, func(t eventually.T) { require.Error(t, watch.State().Err) })
	require.False(t, watch.State().Synced)
	s.set(nil)
	holds(t, watch, true, "a")
	lists, _ := s.seen()
	require.GreaterOrEqual(t, lists[1].at.Sub(lists[0].at), 3*time.Second)
}

func hurriedList(t *testing.T, server *apiserver.Server) {
	requireEndsBackoff(t, server, (*kindwatch.Watch[named]).Retry)
}

func requireEndsBackoff(t *testing.T, server *apiserver.Server, hurry func(*kindwatch.Watch[named])) {
	s := newScene(t, server, "a")
	s.set(func(w http.ResponseWriter, r *http.Request, _ http.Handler) { tooManyRequests("300")(w, r) })
	watch := s.follow()
	eventually.Holds(t, func(t eventually.T) { require.Error(t, watch.State().Err) })
	s.set(nil)
	hurry(watch)
	holds(t, watch, true, "a")
}

func brokenConnection(t *testing.T, server *apiserver.Server) {
	s := newScene(t, server, "a", "b")
	watch := s.followUntilOpen("a", "b")
	s.set(onWatches(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }))
	s.proxy.CutConnections()
	eventually.Holds(t, func(t eventually.T) { require.True(t, apierrors.IsServiceUnavailable(watch.State().Err)) })
	s.delete("a")
	s.set(nil)
	s.recoversWith("b")
	lists, _ := s.seen()
	require.Len(t, lists, 1)
}

// recoversWith checks what the cache held at the very moment that it turned current for the second time.
func (s *scene) recoversWith(name string) {
	eventually.Holds(s, func(t eventually.T) {
		s.mu.Lock()
		defer s.mu.Unlock()
		require.Greater(t, len(s.whenCurrent), 1)
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	require.Equal(s, []kindwatch.Key{{Namespace: s.namespace, Name: name}}, s.whenCurrent[1])
}

func expiredWatch(t *testing.T, server *apiserver.Server) {
	s := newScene(t, server, "a", "b")
	watch := s.followUntilOpen("a", "b")
	deleted := make(chan struct{})
	var once sync.Once
	s.set(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		<-deleted
		once.Do(func() { server = http.HandlerFunc(expired) })
		server.ServeHTTP(w, r)
	})
	s.proxy.CutConnections()
	eventually.Holds(t, func(t eventually.T) { require.Error(t, watch.State().Err) })
	s.delete("a")
	close(deleted)
	s.recoversWith("b")
	lists, _ := s.seen()
	require.Len(t, lists, 2)
	for _, list := range lists {
		require.False(t, list.Has("resourceVersion"), "every list is a consistent one")
	}
}

func cutList(t *testing.T, server *apiserver.Server) {
	var names []string
	for i := range 501 {
		names = append(names, fmt.Sprintf("n%03d", i))
	}
	s := newScene(t, server, names...)
	watch := s.followUntilOpen(names...)
	s.set(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		switch query := r.URL.Query(); {
		case isWatch(query):
			expired(w, r)
		case query.Has("continue"):
			_, _ = io.WriteString(w, `{"metadata":{"resourceVersion":"1"},"items":[`)
		default:
			server.ServeHTTP(w, r)
		}
	})
	s.proxy.CutConnections()
	eventually.Holds(t, func(t eventually.T) { require.ErrorContains(t, watch.State().Err, "the list is cut short") })
	require.Len(t, watch.Keys(), len(names))
	s.delete(names[0])
	s.set(nil)
	holds(t, watch, true, names[1:]...)
}

func deadWebhook(t *testing.T, server *apiserver.Server) {
	t.Parallel()
	webhook := httptest.NewTLSServer(http.NotFoundHandler())
	webhook.Close()
	require.NoError(t, server.Apply(t.Context(), `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  conversion:
    strategy: Webhook
    webhook: {conversionReviewVersions: [v1], clientConfig: {url: "`+webhook.URL+`"}}
  versions:
  - {name: v1beta1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
  - {name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}`))
	create := func(name string) {
		eventually.Holds(t, func(c eventually.T) {
			body := `{"apiVersion":"example.com/v1alpha1","kind":"Widget","metadata":{"name":"` + name + `"}}`
			post := server.Kube.Discovery().RESTClient().Post().AbsPath("/apis/example.com/v1alpha1/widgets")
			post.SetHeader("Content-Type", "application/json").Body([]byte(body))
			require.NoError(c, post.Do(t.Context()).Error())
		})
	}
	follow := func(versions ...string) *kindwatch.Watch[named] {
		kind := kindwatch.Kind{Group: "example.com", Versions: versions, Resource: "widgets"}
		watch, _ := startKind[named](t, server.Config, kind, func(kindwatch.Key) {})
		return watch
	}
	create("first")
	either, converted := follow("v1beta1", "v1alpha1"), follow("v1beta1")
	holds(t, either, true, "first")
	create("second")
	holds(t, either, true, "first", "second")
	eventually.Holds(t, func(t eventually.T) { require.ErrorContains(t, converted.State().Err, "conversion webhook") })
	require.False(t, converted.State().Synced)
}

func TestAPauseOfTheServerCostsNoList(t *testing.T) {
	// HTTP/2's health check takes 45 s by default.
	t.Setenv("HTTP2_READ_IDLE_TIMEOUT_SECONDS", "1")
	t.Setenv("HTTP2_PING_TIMEOUT_SECONDS", "2")
	server := apiserver.New(t)
	createConfigMaps(t, server, "paused", "a")
	config, err := server.User("watcher", "system:masters")
	require.NoError(t, err)
	watch, _ := startKind[named](t, config, configMaps("paused"), func(kindwatch.Key) {})
	holds(t, watch, true, "a")
	createConfigMaps(t, server, "paused", "b")
	holds(t, watch, true, "a", "b")

	require.NoError(t, server.Pause())
	eventually.Holds(t, func(t eventually.T) { require.ErrorContains(t, watch.State().Err, "connection lost") })
	require.Len(t, watch.Keys(), 2)
	require.NoError(t, server.Resume())
	eventually.Holds(t, func(c eventually.T) { require.NoError(c, server.EnsureNamespace(t.Context(), "paused")) })
	createConfigMaps(t, server, "paused", "c")
	holds(t, watch, true, "a", "b", "c")

	requests, err := server.Requests()
	require.NoError(t, err)
	verbs := map[string]int{}
	for _, request := range requests {
		verbs[request.Verb]++
	}
	require.Equal(t, 1, verbs["list"])
	require.GreaterOrEqual(t, verbs["watch"], 2)
}
