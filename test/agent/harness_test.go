//go:build integration

// Package agent_test runs the real agent between two real API servers, with only the rights that its chart gives it.
package agent_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

const (
	agentNamespace = "agent"
	agentAccount   = "system:serviceaccount:agent:odf-topology-agent"
	infoPath       = odftest.Namespace + "/odf-info"
	fsid           = "5f0c2a9e-7b1d-4c3a-9e64-0d8f1b2c3a4d"
	leaseInterval  = 250 * time.Millisecond
)

// The tests take turns on these two.
var hub, spoke *apiserver.Server

func TestMain(m *testing.M) {
	if err := withServers(m.Run); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func withServers(run func() int) error {
	dir, err := os.MkdirTemp("", "odf-topology-agent-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	var starting errgroup.Group
	starting.Go(func() (err error) {
		hub, err = apiserver.Start(context.Background(), filepath.Join(dir, "hub"), "storagereports")
		return err
	})
	starting.Go(func() (err error) {
		spoke, err = apiserver.Start(context.Background(), filepath.Join(dir, "spoke"), apiserver.SpokeCRDs...)
		return err
	})
	if err := starting.Wait(); err != nil {
		return err
	}
	defer hub.Close()
	defer spoke.Close()
	run()
	return nil
}

// site is the spoke, emptied, under a cluster name of its own.
type site struct {
	t     testing.TB
	name  string
	hub   *apiserver.Server
	agent *process.Process
	// credentials is the folder with the hub's kubeconfig, certificate and key.
	credentials string
	// since counts the spoke's requests from before the test.
	since int
}

var sites int

func newSite(t testing.TB, manifests ...string) *site {
	sites++
	s := &site{t: t, name: fmt.Sprintf("cluster-%d", sites), credentials: t.TempDir(), since: len(requests(t, spoke))}
	t.Cleanup(s.empty)
	s.apply(append(manifests, agentRBAC(t))...)
	s.register(hub, s.name)
	return s
}

func agentRBAC(t testing.TB) string {
	chart, err := loader.Load("../../charts/odf-topology-agent")
	require.NoError(t, err)
	values, err := chartutil.ToRenderValues(chart, nil, chartutil.ReleaseOptions{Namespace: agentNamespace}, nil)
	require.NoError(t, err)
	files, err := engine.Render(chart, values)
	require.NoError(t, err)
	return files["odf-topology-agent/templates/rbac.yaml"]
}

func (s *site) empty() {
	ctx, all := context.Background(), metav1.ListOptions{}
	for _, name := range apiserver.SpokeCRDs {
		objects, err := spoke.Dynamic.Resource(apiserver.Resource(name)).List(ctx, all)
		require.NoError(s.t, err)
		for _, object := range objects.Items {
			require.NoError(s.t, spoke.ClientFor(&object).Delete(ctx, object.GetName(), metav1.DeleteOptions{}))
		}
	}
	for _, namespace := range []string{odftest.Namespace, agentNamespace, "tenant"} {
		require.NoError(s.t, spoke.Kube.CoreV1().ConfigMaps(namespace).
			DeleteCollection(ctx, metav1.DeleteOptions{}, all))
	}
	for _, namespace := range []string{"openshift-dr-system", "openshift-adp"} {
		require.NoError(s.t, spoke.Kube.AppsV1().Deployments(namespace).DeleteCollection(ctx, metav1.DeleteOptions{},
			all))
	}
	claims := spoke.Kube.CoreV1().PersistentVolumeClaims("shop")
	require.NoError(s.t, claims.DeleteCollection(ctx, metav1.DeleteOptions{}, all))
	require.NoError(s.t, spoke.Kube.CoreV1().Events(agentNamespace).DeleteCollection(ctx, metav1.DeleteOptions{}, all))
	require.NoError(s.t, spoke.Kube.StorageV1().StorageClasses().DeleteCollection(ctx, metav1.DeleteOptions{}, all))
}

// register gives the agent a certificate for a user on a hub, in files as the klusterlet lays them out.
// That user alone may then write the cluster's report.
func (s *site) register(on *apiserver.Server, user string) {
	s.hub = on
	require.NoError(s.t, on.Apply(s.t.Context(), fmt.Sprintf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {namespace: %s, name: agent}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: %s}]`, s.name, user)))
	issued, err := on.User(user)
	require.NoError(s.t, err)
	require.NoError(s.t, apiserver.ReplaceFile(filepath.Join(s.credentials, "tls.crt"), issued.CertData))
	require.NoError(s.t, apiserver.ReplaceFile(filepath.Join(s.credentials, "tls.key"), issued.KeyData))
	config := on.Anonymous()
	config.CertFile, config.KeyFile = "tls.crt", "tls.key"
	require.NoError(s.t, apiserver.WriteKubeconfig(filepath.Join(s.credentials, "kubeconfig"), config))
}

func (s *site) start(args ...string) *site {
	account, err := spoke.ServiceAccount(s.t.Context(), agentNamespace, "odf-topology-agent")
	require.NoError(s.t, err)
	kubeconfig := filepath.Join(s.t.TempDir(), "kubeconfig")
	require.NoError(s.t, apiserver.WriteKubeconfig(kubeconfig, account))
	s.agent = process.Run(s.t, "agent", append([]string{
		"--kubeconfig=" + kubeconfig, "--hub-kubeconfig=" + filepath.Join(s.credentials, "kubeconfig"),
		"--cluster-name=" + s.name, "--namespace=" + agentNamespace, "--lease-interval=" + leaseInterval.String(),
	}, args...)...)
	return s
}

func (s *site) apply(manifests ...string) {
	s.t.Helper()
	require.NoError(s.t, spoke.Apply(s.t.Context(), odftest.Join(manifests...)))
}

func (s *site) applyAs(manager string, manifests ...string) {
	s.t.Helper()
	objects, err := apiserver.Parse(odftest.Join(manifests...))
	require.NoError(s.t, err)
	require.NoError(s.t, spoke.ApplyAs(s.t.Context(), manager, objects...))
}

func (s *site) delete(manifests ...string) {
	s.t.Helper()
	require.NoError(s.t, spoke.Delete(s.t.Context(), odftest.Join(manifests...)))
}

func (s *site) report(t require.TestingT) v1alpha1.StorageReport {
	object, err := s.hub.Dynamic.Resource(apiserver.Resource("storagereports")).Namespace(s.name).
		Get(s.t.Context(), v1alpha1.ReportName, metav1.GetOptions{})
	require.NoError(t, err)
	var report v1alpha1.StorageReport
	require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &report))
	return report
}

func (s *site) awaitReport(check func(eventually.T, v1alpha1.StorageReportSpec)) {
	s.t.Helper()
	eventually.Holds(s.t, func(t eventually.T) { check(t, s.report(t).Spec) })
}

// awaitReason waits for a condition to have a reason, and returns the condition.
func (s *site) awaitReason(conditionType, reason string) (found metav1.Condition) {
	s.t.Helper()
	eventually.Holds(s.t, func(t eventually.T) {
		condition := meta.FindStatusCondition(s.report(t).Status.Conditions, conditionType)
		require.NotNil(t, condition)
		require.Equal(t, reason, condition.Reason, condition.Message)
		found = *condition
	})
	return found
}

// info returns the spoke's odf-info, or nil.
func (s *site) info(t require.TestingT) *corev1.ConfigMap {
	info, err := spoke.Kube.CoreV1().ConfigMaps(odftest.Namespace).
		Get(s.t.Context(), odf.ConfigMapName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	require.NoError(t, err)
	return info
}

// claim returns the claim's value, or "" if there is none.
func (s *site) claim(t require.TestingT) string {
	claim, err := spoke.Dynamic.Resource(apiserver.Resource("clusterclaims")).
		Get(s.t.Context(), odf.ClaimName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return ""
	}
	require.NoError(t, err)
	value, _, _ := unstructured.NestedString(claim.Object, "spec", "value")
	return value
}

func requests(t require.TestingT, server *apiserver.Server) []apiserver.Request {
	all, err := server.Requests()
	require.NoError(t, err)
	return all
}

// writes lists the agent's attempts to write on either cluster, as "verb resource", but for its lease and Events.
func (s *site) writes() (onSpoke, onHub []string) {
	for _, r := range requests(s.t, spoke)[s.since:] {
		// An agent whose watch has yet to show the claim that it made asks again, and is refused.
		isRepeat := r.Resource == "clusterclaims" && r.Code == http.StatusConflict
		if r.User == agentAccount && r.IsWrite() && r.Resource != "leases" && r.Resource != "events" && !isRepeat {
			onSpoke = append(onSpoke, r.Verb+" "+r.Resource)
		}
	}
	for _, r := range requests(s.t, s.hub) {
		if r.Namespace == s.name && r.IsWrite() {
			onHub = append(onHub, r.Verb+" "+r.Resource)
		}
	}
	return onSpoke, onHub
}

func (s *site) events(t require.TestingT) []string {
	events, err := spoke.Events(s.t.Context(), agentNamespace)
	require.NoError(t, err)
	return events
}

func (s *site) leaseVersion(t require.TestingT) string {
	lease, err := spoke.Kube.CoordinationV1().Leases(agentNamespace).
		Get(s.t.Context(), v1alpha1.ReportName, metav1.GetOptions{})
	require.NoError(t, err)
	return lease.ResourceVersion
}

// settle waits for three renewals of the lease. Each one ends a whole pass that left the hub synced.
func (s *site) settle() {
	s.t.Helper()
	seen := map[string]bool{}
	eventually.Holds(s.t, func(t eventually.T) {
		seen[s.leaseVersion(t)] = true
		require.Greater(t, len(seen), 3)
	})
}

// requireQuiet checks that doing something makes the agent write nothing but its lease.
func (s *site) requireQuiet(do func()) {
	s.t.Helper()
	s.settle()
	before, eventsBefore := slices.Concat(s.writes()), s.events(s.t)
	do()
	s.settle()
	require.Equal(s.t, before, slices.Concat(s.writes()))
	require.Equal(s.t, eventsBefore, s.events(s.t))
}

// requireNoRenewal checks that the lease stays as it is over several failed passes. The agent must log at debug level.
func (s *site) requireNoRenewal() {
	s.t.Helper()
	failures := func() int { return strings.Count(s.agent.Log(), `msg=Reconciled error="`) }
	before := s.leaseVersion(s.t)
	for range 4 { // Each pass comes 100 ms after its cause, so these outlast the lease's interval.
		wanted := failures() + 1
		s.poke()
		eventually.Holds(s.t, func(t eventually.T) { require.GreaterOrEqual(t, failures(), wanted) })
	}
	require.Equal(s.t, before, s.leaseVersion(s.t))
}

var pokes int

// poke causes a pass, with a StorageClass that no report includes.
func (s *site) poke() {
	pokes++
	s.apply(
		fmt.Sprintf("apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: poke-%d}\nprovisioner: "+
			"example.com/poke", pokes))
}
