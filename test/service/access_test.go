//go:build integration

package service

import (
	"crypto/tls"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const clusterGroup = "cluster.open-cluster-management.io"

func rule(group, resource, verbs string, names ...string) story.Object {
	return story.Object{
		"apiGroups": []string{group}, "resources": []string{resource}, "verbs": strings.Fields(verbs),
		"resourceNames": names,
	}
}

var everyCluster = rule(clusterGroup, "managedclusters", "get list")

func clusters(names ...string) story.Object {
	return rule(clusterGroup, "managedclusters", "get", names...)
}

func userOf(account string) string { return "system:serviceaccount:callers:" + account }

func binding(kind, name, user string) story.Thing {
	return story.Thing{
		"apiVersion": "rbac.authorization.k8s.io/v1", "kind": kind, "metadata": story.Object{"name": name},
		"roleRef":  story.Object{"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": name},
		"subjects": []story.Object{{"kind": "User", "name": user}},
	}
}

// grant replaces a user's rights.
func (w *world) grant(user string, rules ...story.Object) {
	w.t.Helper()
	role := story.Thing{
		"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": story.Object{"name": user},
	}
	w.apply(role.Set("rules", rules), binding("ClusterRoleBinding", user, user))
}

func (w *world) allows(t require.TestingT, user string, what authorizationv1.ResourceAttributes) bool {
	review, err := w.hub.Kube.AuthorizationV1().SubjectAccessReviews().Create(w.t.Context(),
		&authorizationv1.SubjectAccessReview{
			Spec: authorizationv1.SubjectAccessReviewSpec{User: user, ResourceAttributes: &what},
		}, metav1.CreateOptions{})
	require.NoError(t, err)
	return review.Status.Allowed
}

// caller makes a service account with these rights, and returns the header with its token.
func (w *world) caller(account string, rules ...story.Object) http.Header {
	w.t.Helper()
	config, err := w.hub.ServiceAccount(w.t.Context(), "callers", account)
	require.NoError(w.t, err)
	w.grant(userOf(account), rules...)
	return http.Header{"Authorization": {"Bearer " + config.BearerToken}}
}

func (r *replica) clusterNames(t require.TestingT) (names []string) {
	for _, cluster := range read[api.ClusterList](t, r, "/clusters").Items {
		names = append(names, cluster.Name)
	}
	return names
}

func TestAccess(t *testing.T) {
	w := newWorld(t)
	w.apply(drFleet())
	r := w.serve("--auth=kubernetes", "--log-level=debug", "--requests-per-second=0")
	admin := r.with(w.caller("admin", everyCluster, rule("ramendr.openshift.io", "drplacementcontrols", "list"),
		story.Object{"nonResourceURLs": []string{"/metrics"}, "verbs": []string{"get"}}))
	tenant := r.with(w.caller("tenant", clusters("east", "west-apps", "metro-a")))

	// This one waits for a review to run out, so it is begun first.
	revoked := r.with(w.caller("revoked", everyCluster))
	require.Len(t, revoked.clusterNames(t), 7)
	revokedWatch := revoked.open(api.WatchChangesParams{})
	w.grant(userOf("revoked"), clusters("old"))

	t.Run("no token or a bad one is 401", func(t *testing.T) {
		for _, path := range append(everyPath("east", "west"), "/api/v1/watch", "/metrics") {
			require.Equal(t, "Bearer",
				r.refuses(t, path, http.StatusUnauthorized, "token").header.Get("WWW-Authenticate"))
			r.refuses(t, path, http.StatusUnauthorized, "token", "Authorization", "Bearer forged-token")
		}
	})

	t.Run("no route names what is hidden", func(t *testing.T) {
		hidden := []string{
			`"west"`, "west ", "west.", "west_", "east-apps", "metro-b", `"old"`, "old ", "ceph-west", "ceph-old",
			"peer-east-west", "policy-", `"shop"`,
		}
		var seenByAdmin string
		for _, names := range [][2]string{{"east", "west-apps"}, {"west-apps", "metro-a"}, {"metro-a", "east"}} {
			for _, path := range everyPath(names[0], names[1]) {
				// The admin goes first, so that a cache has its answer at hand.
				theirs := admin.get(t, path)
				seenByAdmin += theirs.body
				ours := tenant.get(t, path, "If-None-Match", theirs.header.Get("ETag"))
				if ours.status == http.StatusNotModified {
					ours.body = theirs.body
				}
				for _, secret := range hidden {
					require.NotContains(t, ours.body, secret, path)
				}
			}
		}
		for _, secret := range hidden {
			require.Contains(t, seenByAdmin, secret)
		}
		require.Equal(t, 3, read[api.ClusterList](t, tenant, "/clusters").Total)
		require.True(t, read[api.ClientList](t, tenant, "/clients?cluster=west-apps").Items[0].Provider.Hidden)
		require.True(t, read[api.PairList](t, tenant, "/pairs?cluster=east").Items[0].Sides[1].Hidden)
	})

	t.Run("a hidden cluster is like one that does not exist", func(t *testing.T) {
		for _, path := range []string{
			"/clusters/%s", "/clusters/east/pairing/%s", "/clusters/%s/impact", "/topology?cluster=%s",
			"/clients?provider=%s", "/mco/client-info/%s_client",
		} {
			hidden := tenant.get(t, "/api/v1"+fmt.Sprintf(path, "west"))
			absent := tenant.get(t, "/api/v1"+fmt.Sprintf(path, "zzz"))
			require.Equal(t, absent.status, hidden.status)
			require.Equal(t, strings.ReplaceAll(absent.body, "zzz", "west"), hidden.body)
		}
	})

	t.Run("the past, applications and metrics need their own rights", func(t *testing.T) {
		for _, path := range []string{
			"/api/v1/clusters?at=2030-01-01T00:00:00Z", "/api/v1/changes", "/api/v1/watch", "/metrics",
		} {
			tenant.refuses(t, path, http.StatusForbidden, "right")
		}
		require.Equal(t, http.StatusOK, admin.get(t, "/metrics").status)
		require.Len(t, read[api.Impact](t, admin, "/clusters/east/impact").Applications, 1)

		fleetReader := r.with(w.caller("fleet-reader", everyCluster))
		impact := read[api.Impact](t, fleetReader, "/clusters/east/impact")
		require.Equal(t, 1, impact.ApplicationCount)
		require.Empty(t, impact.Applications)
		require.Contains(t, admin.get(t, "/api/v1/changes").body, "shop")
		require.NotContains(t, fleetReader.get(t, "/api/v1/changes").body, "shop")
	})

	t.Run("a continue token is good for its own rights only", func(t *testing.T) {
		token := url.QueryEscape(*read[api.ClusterList](t, admin, "/clusters?limit=1").Continue)
		tenant.refuses(t, "/api/v1/clusters?continue="+token, http.StatusGone, "other rights")
		paged, err := service.List[api.ClusterList](t.Context(), tenant.Client, "/clusters",
			api.ListClustersParams{Limit: new(1)})
		require.NoError(t, err)
		require.Len(t, paged.Items, 3)
	})

	t.Run("impersonation is honoured with the proper check", func(t *testing.T) {
		admin.refuses(t, "/api/v1/clusters", http.StatusForbidden, "impersonate", "Impersonate-User", userOf("tenant"))
		admin.refuses(t, "/api/v1/clusters", http.StatusBadRequest, "Impersonate-User", "Impersonate-Group",
			"system:masters")
		header := w.caller("support", everyCluster, rule("", "serviceaccounts", "impersonate", "tenant"),
			rule("authentication.k8s.io", "userextras/scope", "impersonate"))
		header.Set("Impersonate-User", userOf("tenant"))
		require.Equal(t, tenant.clusterNames(t), r.with(header).clusterNames(t))
		r.with(header).refuses(t, "/api/v1/clusters", http.StatusForbidden, "impersonate", "Impersonate-Group",
			"system:masters")

		// With extras a rules review cannot be trusted, so each cluster gets a review of its own.
		header.Set("Impersonate-Extra-Scope", "narrow")
		require.Equal(t, tenant.clusterNames(t), r.with(header).clusterNames(t))
		r.with(header).refuses(t, "/api/v1/clusters/west", http.StatusNotFound, "west")
	})

	t.Run("random roles give what one review per cluster gives, in three calls", func(t *testing.T) {
		random, all := rand.New(rand.NewPCG(3, 4)), admin.clusterNames(t)
		pick := func(from ...string) string { return from[random.IntN(len(from))] }
		sizes := map[int]bool{}
		for i := range 20 {
			var rules []story.Object
			for range 1 + random.IntN(3) {
				rules = append(rules, rule(pick(clusterGroup, clusterGroup, "*", "other"),
					pick("managedclusters", "managedclusters", "*", "managedclusters/status"),
					pick("get", "get watch", "*", "list"),
					[]string{pick(all...), pick(all...), "*"}[:(random.IntN(7)+1)/2]...))
			}
			account := fmt.Sprint("random-", i)
			caller := r.with(w.caller(account, rules...))
			// A RoleBinding gives nothing that is cluster-scoped, whatever its role says.
			w.apply(binding("RoleBinding", userOf("admin"), userOf(account)).Set("metadata.namespace", "default"))
			var want []string
			for _, name := range all {
				if w.allows(t, userOf(account), authorizationv1.ResourceAttributes{
					Verb: "get", Group: clusterGroup, Resource: "managedclusters", Name: name,
				}) {
					want = append(want, name)
				}
			}
			require.Equal(t, want, caller.clusterNames(t), "%v", rules)
			read[api.FindingList](t, caller, "/findings")
			sizes[len(want)] = true
		}
		require.True(t, sizes[0] && sizes[len(all)] && len(sizes) > 3, "the roles must differ: %v", sizes)

		requests, err := w.hub.Requests()
		require.NoError(t, err)
		calls := map[string]int{}
		for _, request := range requests {
			calls[request.User]++
		}
		for i := range 20 {
			require.Contains(t, []int{1, 2}, calls[userOf(fmt.Sprint("random-", i))], "beside the token review")
		}
	})

	t.Run("one caller's limits do not touch another", func(t *testing.T) {
		limited := w.serve("--auth=kubernetes", "--requests-per-second=1", "--request-burst=3",
			"--watches-per-caller=1")
		greedy := limited.with(admin.header)
		greedy.open(api.WatchChangesParams{})
		greedy.refuses(t, "/api/v1/watch", http.StatusTooManyRequests, "1 open watches")
		eventually.Holds(t, func(t eventually.T) {
			require.NotEmpty(t, greedy.refuses(t, "/api/v1/status", http.StatusTooManyRequests,
				"1 requests a second").header.Get("Retry-After"))
		})
		eventually.Holds(t, func(t eventually.T) {
			greedy.refuses(t, "/api/v1/status", http.StatusTooManyRequests, "a second", "Impersonate-User",
				fmt.Sprint("someone-", rand.Int()))
		})
		require.Len(t, limited.with(tenant.header).clusterNames(t), 3)

		open := w.serve("--requests-per-second=1", "--request-burst=1", "--watches-per-caller=1")
		for range 3 {
			open.open(api.WatchChangesParams{})
		}
	})

	t.Run("only those who see all read why the service is degraded", func(t *testing.T) {
		w.apply(story.MCOKnows().Set("metadata", story.Object{"namespace": "bad", "name": "odf-topology-settings"}).
			Set("data.west", "x"))
		degraded := w.serve("--auth=kubernetes", "--namespace=bad")
		require.Contains(t, degraded.with(admin.header).degraded("SettingsNotApplied"), "west")
		require.Empty(t, degraded.with(tenant.header).degraded("SettingsNotApplied"))
	})

	t.Run("a revoked right stops working, on open watches too", func(t *testing.T) {
		require.Equal(t, "error", nextLine(t, revokedWatch, "event: "))
		require.Contains(t, nextLine(t, revokedWatch, "data: "), `"status":403`)
		require.Equal(t, []string{"old"}, revoked.clusterNames(t))
	})

	for _, secret := range []string{"forged-token", strings.TrimPrefix(admin.header.Get("Authorization"), "Bearer ")} {
		require.NotContains(t, r.Log(), secret)
	}
}

func TestTLS(t *testing.T) {
	w := newWorld(t)
	// These are refused before anything listens.
	for cause, args := range map[string][]string{
		"--auth=none works on loopback only": {"--listen=:0"},
		"plain HTTP works on loopback only":  {"--listen=:0", "--auth=kubernetes"},
		"go together":                        {"--tls-cert-file=x"},
		"--feature-gates=ClientInfoCopies":   {"--copy-namespaces=x"},
		"not a version":                      {"--mco-version=latest"},
	} {
		refused := w.start(args...)
		require.Error(t, refused.Wait(t.Context()))
		require.Contains(t, refused.Log(), cause)
	}

	certFile, keyFile := filepath.Join(t.TempDir(), "tls.crt"), filepath.Join(t.TempDir(), "tls.key")
	issue := func() *http.Client {
		certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
		require.NoError(t, err)
		require.NoError(t, apiserver.ReplaceFile(keyFile, key))
		require.NoError(t, apiserver.ReplaceFile(certFile, certificate))
		roots, err := cert.NewPoolFromBytes(certificate)
		require.NoError(t, err)
		return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
	}
	trusting := issue()
	r := w.start("--tls-cert-file", certFile, "--tls-private-key-file", keyFile)
	r.base, r.http = "https://"+r.address, trusting
	r.await("/readyz")
	r.http = issue()
	r.await("/readyz")
}
