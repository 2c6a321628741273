// Package metrics exports the service's Prometheus metrics. The series that carry a name are bounded. It must not
// import the HTTP layer.
package metrics

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

const (
	prefix = "odf_topology_"
	// maxPolicies bounds the series that carry a policy's name.
	maxPolicies = 100
	// maxRoutes bounds those that carry what an alert is routed on.
	maxRoutes = 500
)

var (
	revision = prometheus.NewDesc(prefix+"revision", "The number of the revision that this replica answers from.",
		nil, nil)
	lag = prometheus.NewDesc(prefix+"collection_lag_seconds",
		"Time since the collector was last known to be synced with the hub.", nil, nil)
	clusters = prometheus.NewDesc(prefix+"clusters", "ManagedClusters by state.", []string{"state"}, nil)
	stale    = prometheus.NewDesc(prefix+"stale_clusters",
		"Clusters whose facts are stale, by whether they are in a DR pair.", []string{"paired"}, nil)
	findings = prometheus.NewDesc(prefix+"findings", "Findings by code and severity.", []string{"code", "severity"},
		nil)
	applications = prometheus.NewDesc(prefix+"applications", "Protected applications by protection.",
		[]string{"protection"}, nil)
	syncLag = prometheus.NewDesc(prefix+"policy_sync_lag_seconds",
		"Time since the oldest last sync among a policy's applications, for the 100 policies with the greatest.",
		[]string{"policy"}, nil)
	findingHits = prometheus.NewDesc(prefix+"finding_applications",
		"Applications that the findings of a code hit. One that two findings hit counts twice.",
		[]string{"code", "severity"}, nil)
	unprotected = prometheus.NewDesc(prefix+"unprotected_applications",
		"Applications that would not come back. Those beyond the first 500 series have empty labels.",
		[]string{"application_namespace", "managed_cluster", "policy"}, nil)
	down = prometheus.NewDesc(prefix+"down_clusters",
		"Clusters that DR depends on and that are down, by their site, or with none by their name.", []string{"site"},
		nil)
	degraded     = prometheus.NewDesc(prefix+"degraded", "1 while this replica's Degraded condition is true.", nil, nil)
	history      = prometheus.NewDesc(prefix+"history_bytes", "The estimated size of the kept history.", nil, nil)
	historyLimit = prometheus.NewDesc(prefix+"history_max_bytes", "The size at which the oldest history is pruned.",
		nil, nil)

	states = []api.State{
		api.StateReported, api.StateUnparsable, api.StateClientOnly, api.StateConfigMapMissing, api.StateAwaitingReport,
		api.StateNoStorage, api.StateUnknown,
	}
)

// Monitor counts requests, and describes the snapshot when it is scraped.
type Monitor struct {
	replica    *replica.Replica
	isDegraded func() bool
	requests   *prometheus.CounterVec
	durations  *prometheus.HistogramVec
}

// New makes a Monitor that reads the service's state from its replica.
func New(replica *replica.Replica, isDegraded func() bool) *Monitor {
	return &Monitor{
		replica: replica, isDegraded: isDegraded,
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: prefix + "http_requests_total", Help: "Answered API requests.",
		}, []string{"route", "code"}),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name:    prefix + "http_request_duration_seconds",
			Help:    "Time to answer an API request; for /watch, how long it stayed open.",
			Buckets: prometheus.ExponentialBuckets(0.0001, 4, 10),
		}, []string{"route"}),
	}
}

// Handler serves the metrics.
func (m *Monitor) Handler() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(m, m.requests, m.durations, collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

// Observe counts one request.
func (m *Monitor) Observe(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.durations.WithLabelValues(route).Observe(took.Seconds())
}

// Describe implements prometheus.Collector.
func (*Monitor) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{
		revision, lag, clusters, stale, findings, findingHits, applications, syncLag, unprotected, down, degraded,
		history, historyLimit,
	} {
		out <- desc
	}
}

// Collect implements prometheus.Collector.
func (m *Monitor) Collect(out chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	if m.isDegraded() {
		gauge(degraded, 1)
	} else {
		gauge(degraded, 0)
	}
	snapshot, collectedAt := m.replica.Current()
	if collectedAt != nil {
		gauge(lag, time.Since(*collectedAt).Seconds())
	}
	if snapshot == nil {
		return
	}
	gauge(revision, float64(snapshot.Revision.Number))
	bytes, limit := m.replica.HistorySize()
	gauge(history, float64(bytes))
	gauge(historyLimit, float64(limit))
	counts := aggregate.CensusOf(snapshot.Fleet)
	for _, state := range states {
		gauge(clusters, float64(counts.ByState[state]), string(state))
	}
	gauge(stale, float64(counts.StalePaired), "true")
	gauge(stale, float64(counts.StaleUnpaired), "false")
	view := aggregate.NewView(snapshot.Fleet, aggregate.Access{}).At(snapshot.Moment(collectedAt),
		m.replica.SyncTimes())
	if !snapshot.IsCurrent(collectedAt) {
		view = view.NotCurrent()
	}
	collectFindings(view, gauge)
	for site, count := range bounded(view.DownBySite(), cmp.Compare) {
		gauge(down, float64(count), site)
	}
	// A count of zero would be an all-clear.
	if snapshot.Fleet.CheckApplicationsKnown() == nil && snapshot.Fleet.HasApplicationKind() {
		collectApplications(view, gauge)
	}
}

type gaugeFunc func(desc *prometheus.Desc, value float64, labels ...string)

func collectFindings(view aggregate.View, gauge gaugeFunc) {
	counts, hits := map[[2]string]int{}, map[[2]string]int{}
	for _, finding := range view.Findings(aggregate.FindingFilter{}) {
		labels := [2]string{string(finding.Code), string(finding.Severity)}
		counts[labels]++
		hits[labels] += finding.Applications
	}
	for labels, count := range counts {
		gauge(findings, float64(count), labels[:]...)
		gauge(findingHits, float64(hits[labels]), labels[:]...)
	}
}

func collectApplications(view aggregate.View, gauge gaugeFunc) {
	counts := view.ProtectionCounts()
	for protection, count := range map[api.Protection]int{
		api.ProtectionProtected: counts.Protected, api.ProtectionAtRisk: counts.AtRisk,
		api.ProtectionUnknown: counts.Unknown, api.ProtectionUnprotected: counts.Unprotected,
	} {
		gauge(applications, float64(count), string(protection))
	}
	for route, count := range bounded(view.Unprotected(), func(a, b aggregate.Route) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Cluster, b.Cluster),
			cmp.Compare(a.Policy, b.Policy))
	}) {
		gauge(unprotected, float64(count), route.Namespace, route.Cluster, route.Policy)
	}
	lags := view.WorstLags()
	policies := slices.SortedFunc(maps.Keys(lags), func(a, b string) int {
		return cmp.Or(cmp.Compare(lags[b], lags[a]), cmp.Compare(a, b))
	})
	for _, policy := range policies[:min(len(policies), maxPolicies)] {
		gauge(syncLag, lags[policy].Seconds(), policy)
	}
}

// bounded sums the counts beyond the first under the zero key.
func bounded[K comparable](counts map[K]int, compare func(a, b K) int) map[K]int {
	var rest K
	keys := slices.SortedFunc(maps.Keys(counts), compare)
	for _, key := range keys[min(len(keys), maxRoutes):] {
		counts[rest] += counts[key]
		delete(counts, key)
	}
	return counts
}
