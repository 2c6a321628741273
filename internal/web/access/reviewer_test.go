//go:build integration

package access

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	testingclock "k8s.io/utils/clock/testing"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

const (
	testGrace = time.Hour
	testRoles = `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: admins}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: Group, name: "system:serviceaccounts:admins"}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: tenant}
rules:
- {apiGroups: [cluster.open-cluster-management.io], resources: [managedclusters], verbs: [get], resourceNames: [east]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: tenant}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: tenant}
subjects: [{kind: User, name: tenant}]`
)

// scene is a Reviewer whose clock and probes the test drives, on a hub that the test can break.
type scene struct {
	*testing.T
	server   *apiserver.Server
	proxy    *apiserver.Proxy
	clock    *testingclock.FakeClock
	reviewer *Reviewer
	prober   *prober
	requests atomic.Int32
}

func newScene(t *testing.T, server *apiserver.Server, grace time.Duration) *scene {
	s := &scene{T: t, server: server, clock: testingclock.NewFakeClock(time.Now())}
	s.proxy = apiserver.NewProxy(t, server.Anonymous())
	s.answer(0, "")
	s.proxy.Config.BearerToken = s.token("service")
	var err error
	s.reviewer, err = newReviewer(s.proxy.Config, grace, s.clock.Now)
	require.NoError(t, err)
	s.prober = &prober{hub: s.reviewer.hub}
	return s
}

func (s *scene) token(account string) string {
	config, err := s.server.ServiceAccount(s.Context(), "admins", account)
	require.NoError(s, err)
	return config.BearerToken
}

func (s *scene) admin(account string) http.Header {
	return http.Header{"Authorization": {"Bearer " + s.token(account)}}
}

func asTenant(header http.Header) http.Header {
	header = header.Clone()
	header.Set("Impersonate-User", "tenant")
	return header
}

// answer makes the hub fail with a status, for requests whose Authorization holds the text. Status 0 fixes it.
func (s *scene) answer(status int, authorization string) {
	s.proxy.Set(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		s.requests.Add(1)
		if status != 0 && strings.Contains(r.Header.Get("Authorization"), authorization) {
			w.WriteHeader(status)
			return
		}
		server.ServeHTTP(w, r)
	})
}

// pass lets time go by, and then probes as the service would.
func (s *scene) pass(duration time.Duration) {
	s.clock.Step(duration)
	s.prober.probe(s.Context())
}

func (s *scene) identify(header http.Header) (*Caller, error) {
	return s.reviewer.Identify(s.Context(), header, func(string) error { return nil })
}

func (s *scene) admits(header http.Header) *Caller {
	s.Helper()
	caller, err := s.identify(header)
	require.NoError(s, err)
	return caller
}

func (s *scene) refuses(header http.Header, want error) {
	s.Helper()
	_, err := s.identify(header)
	require.ErrorIs(s, err, want)
}

func (s *scene) allows(header http.Header, right Right) {
	s.Helper()
	allowed, err := s.admits(header).May(s.Context(), right)
	require.NoError(s, err)
	require.True(s, allowed)
}

func TestReviewer(t *testing.T) {
	server := apiserver.New(t)
	require.NoError(t, server.Apply(t.Context(), testRoles))
	first := newScene(t, server, 0)
	header := asTenant(first.admin("first"))
	eventually.Holds(t, func(t eventually.T) {
		first.clock.Step(TrustFor)
		caller, err := first.identify(header)
		require.NoError(t, err)
		require.True(t, caller.clusters["east"], "the authorizer has the roles")
	})
	run := func(name string, grace time.Duration, test func(*scene)) {
		t.Run(name, func(t *testing.T) { test(newScene(t, server, grace)) })
	}

	run("a review is believed for 30 s and no longer", 0, reviewsExpire)
	run("a token's expiry ends its review", testGrace, func(s *scene) { tokenExpires(s, 10*time.Second) })
	run("a token's expiry ends its grace", testGrace, func(s *scene) { tokenExpires(s, 10*time.Minute) })
	for _, readable := range []string{"useroauthaccesstokens", "oauthaccesstokens"} {
		run("the expiry in "+readable+" ends the grace", testGrace, func(s *scene) { oauthTokenExpires(s, readable) })
	}
	run("an expiry that the hub will not tell", testGrace, untoldExpiry)
	run("an expiry that the hub fails to tell", testGrace, failedExpiry)
	run("unknown tokens starve no known caller", 0, unknownTokensStarveNobody)
	run("unknown tokens are reviewed at a bounded rate", 0, unknownTokensAreRated)
	for _, status := range []int{http.StatusTooManyRequests, http.StatusInternalServerError, http.StatusBadGateway} {
		run(fmt.Sprint("grace outlasts a hub that answers ", status), testGrace, func(s *scene) { grace(s, status) })
	}
	run("no grace when it is off", 0, func(s *scene) {
		alice := s.admin("alice")
		s.admits(alice)
		s.answer(http.StatusBadGateway, "")
		s.pass(TrustFor)
		s.refuses(alice, ErrUnchecked)
	})
	run("no grace for a review that ran out before the outage", testGrace, noGraceForOldReviews)
	run("no grace for a caller whose own reviews fail", testGrace, func(s *scene) {
		alice := s.admin("alice")
		s.admits(alice)
		s.answer(http.StatusTooManyRequests, alice.Get("Authorization"))
		s.pass(TrustFor)
		s.refuses(alice, ErrUnchecked)
		s.admits(s.admin("bob"))
	})
	run("an answer ends the grace", testGrace, answerEndsGrace)
	run("a refusal ends the grace", testGrace, refusalEndsGrace)
	run("a review in use is renewed before it runs out", testGrace, renewal)
}

func reviewsExpire(s *scene) {
	header := s.admin("leaver")
	s.allows(header, GetMetrics)
	s.answer(http.StatusUnauthorized, header.Get("Authorization"))
	before := s.requests.Load()
	s.pass(TrustFor - time.Millisecond)
	s.allows(header, GetMetrics)
	require.Equal(s, before, s.requests.Load())
	s.pass(time.Millisecond)
	s.refuses(header, ErrUnauthenticated)

	before = s.requests.Load()
	s.pass(refusalFor - time.Millisecond)
	s.refuses(header, ErrUnauthenticated)
	require.Equal(s, before, s.requests.Load(), "a refusal is remembered")
	s.pass(time.Millisecond)
	s.refuses(header, ErrUnauthenticated)
	require.Greater(s, s.requests.Load(), before, "but not for long")
}

func tokenExpires(s *scene, left time.Duration) {
	token := s.token("expiring")
	header := http.Header{"Authorization": {"Bearer " + token}}
	s.clock.SetTime(time.Unix(int64(*readExpiry(token)), 0).Add(-left))
	s.admits(header)
	s.answer(http.StatusBadGateway, "")
	s.pass(left - time.Second)
	s.admits(header)
	s.pass(time.Second)
	s.refuses(header, ErrUnauthenticated)
}

func grace(s *scene, status int) {
	alice, bob, stranger := s.admin("alice"), s.admin("bob"), s.admin("stranger")
	scoped := asTenant(alice)
	scoped.Set("Impersonate-Extra-Scopes", "some")
	s.allows(alice, GetMetrics)
	s.admits(asTenant(alice))
	s.allows(scoped, getCluster("east"))
	s.admits(bob)

	s.answer(status, "")
	s.clock.Step(TrustFor)
	s.allows(alice, GetMetrics) // No probe has failed yet.
	s.pass(testGrace - TrustFor - time.Second)
	before := s.requests.Load()
	s.allows(alice, GetMetrics)
	s.allows(bob, ListApplications)
	s.allows(scoped, getCluster("east"))
	require.Equal(s, map[string]bool{"east": true}, s.admits(asTenant(alice)).clusters)
	require.False(s, s.admits(asTenant(alice)).SeesAll())

	s.refuses(stranger, ErrUnchecked)
	s.refuses(asTenant(bob), ErrUnchecked)
	_, err := s.admits(bob).May(s.Context(), GetMetrics)
	require.ErrorIs(s, err, ErrUnchecked)
	_, err = s.admits(scoped).Sees(s.Context(), "west")
	require.ErrorIs(s, err, ErrUnchecked)
	require.Equal(s, before, s.requests.Load(), "no request waits for the hub")

	s.pass(time.Second)
	s.refuses(alice, ErrUnchecked)
	s.answer(0, "")
	s.pass(time.Second)
	s.admits(stranger)
}

func noGraceForOldReviews(s *scene) {
	alice := s.admin("alice")
	s.admits(alice)
	s.pass(TrustFor)
	before := s.requests.Load()
	s.pass(time.Minute)
	require.Equal(s, before, s.requests.Load(), "an idle service does not probe")
	s.answer(http.StatusBadGateway, "")
	s.refuses(alice, ErrUnchecked)
	s.pass(time.Second)
	s.refuses(alice, ErrUnchecked)
}

func answerEndsGrace(s *scene) {
	alice := s.admin("alice")
	s.admits(alice)
	s.answer(http.StatusBadGateway, "")
	s.pass(time.Minute)
	s.answer(http.StatusForbidden, "")
	for range startupRefusals {
		s.pass(time.Second)
		s.admits(alice)
	}
	s.pass(time.Second)
	s.refuses(alice, ErrUnchecked)
	s.answer(http.StatusBadGateway, "")
	s.pass(time.Second)
	s.refuses(alice, ErrUnchecked)
}

func refusalEndsGrace(s *scene) {
	refusals := map[int]error{http.StatusUnauthorized: ErrUnauthenticated, http.StatusForbidden: ErrRefused}
	for status, want := range refusals {
		s.answer(0, "")
		s.pass(time.Second)
		header := s.admin(fmt.Sprint("refused-", status))
		caller := s.admits(header)
		s.admits(asTenant(header))
		s.answer(status, header.Get("Authorization"))
		_, err := caller.May(s.Context(), GetMetrics)
		require.ErrorIs(s, err, want)
		s.refuses(header, want)

		s.answer(http.StatusBadGateway, "")
		s.pass(time.Minute)
		s.refuses(header, ErrUnchecked)
		if status == http.StatusUnauthorized {
			s.refuses(asTenant(header), ErrUnchecked)
		}
	}
}

func renewal(s *scene) {
	alice := s.admin("alice")
	caller := s.admits(alice)
	s.pass(20 * time.Second)
	s.admits(alice)
	// The clock waits for all three: an answer that came after its step would end the grace of the others.
	eventually.Holds(s, func(t eventually.T) {
		who, _ := s.reviewer.identities.results.Get(caller.key)
		sees, _ := s.reviewer.visibilities.results.Get(caller.key)
		lists, _ := s.reviewer.hubRights.results.Get(caller.keyOf(ListApplications))
		for _, expires := range []time.Time{who.expires, sees.expires, lists.expires} {
			require.Equal(t, s.clock.Now().Add(TrustFor), expires)
		}
	})
	s.pass(15 * time.Second)
	s.answer(http.StatusBadGateway, "")
	s.pass(time.Minute)
	s.allows(alice, ListApplications)
}
