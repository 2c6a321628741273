//go:build integration

package bench

import (
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// The clusters of these two are not in the parts of the fleet that narrowAnswers changes.
func pairingPath(i int) string {
	return "/api/v1/clusters/" + name(2200+i%60*20+4) + "/pairing/" + name(2200+i%60*20+14)
}

func impactPath(i int) string { return "/api/v1/clusters/" + name(2200+i%60*20+1) + "/impact" }

// wholeFleetAnswers times the first answer after a provider with paired clients has gone down, or come back.
func (h *hubBench) wholeFleetAnswers(s *service) {
	await, stop := s.watch()
	defer stop()
	afterAChange := func(caller *service, path string, samples int) time.Duration {
		caller.time(path)
		return median(samples, func(i int) time.Duration {
			await(h.setAvailable(pairedProvider(i/2), i%2 == 1))
			return caller.time(path)
		})
	}
	tenant := h.tenant(s)
	for _, route := range []string{"/topology", "/findings", "/summary", "/applications"} {
		path := "/api/v1" + route
		admin := afterAChange(s, path, 40)
		faster(fmt.Sprintf("%s (%d kB), after a change", route, len(s.text(path))/1000), admin, h.lists, 1500)
		atMost("    for a tenant who sees all but ten clusters", afterAChange(tenant, path, 40), admin, 10)
	}
	for _, route := range []string{
		"/findings?limit=5000", "/applications?limit=5000", "/applications?sort=protection", "/clusters", "/pairs",
		"/policies", "/clusters/" + name(5) + "/candidates", "/topology?cluster=" + name(0),
	} {
		path := "/api/v1" + route
		note(fmt.Sprintf("%s (%d kB), after a change", route, len(s.text(path))/1000), round(afterAChange(s, path, 10)))
	}
	note("/metrics, after a change", round(afterAChange(s, "/metrics", 10)))
}

// narrowAnswers makes a change elsewhere before each answer, and also before each /healthz.
func (h *hubBench) narrowAnswers(s *service) {
	await, stop := s.watch()
	defer stop()
	paths := []func(int) string{func(int) string { return "/healthz" }, pairingPath, impactPath}
	samples := make([][]time.Duration, len(paths))
	for i := range 60 {
		for at, path := range paths {
			await(h.change(pairedProvider(i)))
			samples[at] = append(samples[at], s.time(path(i)))
		}
	}
	healthz := percentile(samples[0], 50)
	atMost("Pairing, after a change", percentile(samples[1], 50), healthz, 3)
	atMost("One cluster's impact, after a change", percentile(samples[2], 50), healthz, 3)
}

// everyRoute asks each route for its largest answer, and for the past.
func (h *hubBench) everyRoute(s *service) {
	const all = "?limit=5000"
	past := read[api.Status](s, "/api/v1/status").HistoryStart.Format(time.RFC3339Nano)
	for _, route := range []string{
		"/status", "/summary", "/topology", "/clusters" + all, "/providers" + all, "/clients" + all, "/pairs" + all,
		"/findings" + all, "/applications" + all, "/policies" + all, "/changes" + all, "/mco/client-info",
		"/mco/client-info/" + name(1) + "_client", "/applications/" + applicationNamespace + "/" + applicationName(0),
		"/clusters/" + name(1), "/clusters/" + name(5) + "/candidates" + all, "/impact?down=true",
		"/runbook?clusters=" + name(0), "/coverage" + all,
		"/summary?at=" + past, "/diff?from=" + past,
	} {
		require.NoError(h, s.fetch("/api/v1"+route, io.Discard))
	}
	changes := read[api.ChangeList](s, "/api/v1/changes?limit=1").Total
	note(fmt.Sprintf("/audit of a history of %d changes", changes), round(s.time("/api/v1/audit")))
	for _, path := range []string{pairingPath(0), impactPath(0), "/metrics", "/"} {
		require.NoError(h, s.fetch(path, io.Discard))
	}
	for _, open := range []func() (io.ReadCloser, error){
		func() (io.ReadCloser, error) { return s.open("/api/v1/watch/view") },
		func() (io.ReadCloser, error) {
			return s.send(http.MethodPost, "/api/v1/validate", story.Manifests(story.Regional(name(4), name(14))),
				http.Header{"Content-Type": {"application/yaml"}})
		},
	} {
		body, err := open()
		require.NoError(h, err)
		_, err = body.Read(make([]byte, 1))
		require.NoError(h, err)
		require.NoError(h, body.Close())
	}
	peakWithin(h.B, "Peak memory of the collecting replica, after every route", s.PID(), 192)
}

// stalledReaders has 40 users ask for the largest page, each at another revision, and never read it.
func (h *hubBench) stalledReaders(s *service) {
	const largest, readers = "/api/v1/clusters?limit=5000", 40
	bytes, refused := len(s.text(largest)), 0
	await, stop := s.watch()
	defer stop()
	for i := range readers {
		reader := s.as(h.account("reader", "cluster-admin"))
		await(h.change(i))
		if body, err := reader.open(largest); err == nil {
			defer body.Close()
		} else {
			require.ErrorContains(h, err, "429")
			refused++
		}
	}
	require.NoError(h, s.fetch("/api/v1/clusters", io.Discard))
	peakWithin(h.B, fmt.Sprintf("The same with %d stalled readers of %.0f MB (%d refused)", readers, float64(bytes)/1e6,
		refused), s.PID(), 320)
}

// tenant may list all applications, and see all clusters but ten, which lie in as many parts of the fleet.
func (h *hubBench) tenant(s *service) *service {
	var visible []string
	for i := range fleetSize {
		if i%360 != 1 {
			visible = append(visible, name(i))
		}
	}
	role, err := h.hub.Kube.RbacV1().ClusterRoles().Create(h.Context(), &rbacv1.ClusterRole{
		ObjectMeta: metav1.ObjectMeta{GenerateName: "tenant-"},
		Rules: []rbacv1.PolicyRule{{
			APIGroups: []string{"cluster.open-cluster-management.io"}, Resources: []string{"managedclusters"},
			Verbs: []string{"get"}, ResourceNames: visible,
		}, {
			APIGroups: []string{"ramendr.openshift.io"}, Resources: []string{"drplacementcontrols"},
			Verbs: []string{"list"},
		}},
	}, metav1.CreateOptions{})
	require.NoError(h, err)
	tenant := s.as(h.account("tenant", role.Name))
	h.until(time.Second, func() bool {
		return read[api.Summary](tenant, "/api/v1/summary").Clusters.Total == fleetSize-10
	})
	return tenant
}
