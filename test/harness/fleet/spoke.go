package fleet

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"time"

	"github.com/google/uuid"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	clusterclient "open-cluster-management.io/api/client/cluster/clientset/versioned"
	clusterv1 "open-cluster-management.io/api/cluster/v1"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

const (
	// AgentNamespace is where the agent runs unless an AddOnDeploymentConfig says otherwise.
	AgentNamespace = "open-cluster-management-agent-addon"

	addonName = "odf-topology"
	patience  = 2 * time.Minute
)

// Driver is the way in which a cluster's addons register with the hub.
type Driver string

// The registration drivers.
const (
	CSR   Driver = "csr"
	Token Driver = "token"
)

// Spoke is a managed cluster with an API server of its own.
type Spoke struct {
	*apiserver.Server
	Name string
	// Kubelet runs the agent while the cluster is connected.
	Kubelet *standin.Kubelet

	fleet          *Fleet
	dir            string
	klusterlet     func(context.Context) (stop func(), err error)
	stopKlusterlet func()
}

// ID returns a UUID that is always the same for one name. It is a cluster's OpenShift ID.
func ID(name string) string {
	return uuid.NewHash(sha256.New(), uuid.NameSpaceDNS, []byte(name), 4).String()
}

// Join starts a cluster that has ODF's CRDs but no storage and no addon, and waits until it is Available on the hub.
func (f *Fleet) Join(ctx context.Context, name string, driver Driver) (*Spoke, error) {
	dir := filepath.Join(f.Dir, name)
	server, err := apiserver.Start(ctx, dir, apiserver.SpokeCRDs...)
	if err != nil {
		return nil, fmt.Errorf("start cluster %s: %w", name, err)
	}
	s := &Spoke{Server: server, Name: name, fleet: f, dir: dir}
	s.klusterlet = f.ocm.klusterlet(f.Hub, s, driver)
	f.onClose(func() {
		s.stopAgents()
		s.Close()
	})
	if err := s.Apply(ctx, odftest.Join(odftest.ClusterVersion(ID(name)), namespace(AgentNamespace))); err != nil {
		return nil, err
	}
	if err := f.Hub.Apply(ctx, managedCluster(name)); err != nil {
		return nil, err
	}
	return s, s.Connect(ctx)
}

// Connect brings the cluster back after Disconnect, and waits until it is Available on the hub.
func (s *Spoke) Connect(ctx context.Context) (err error) {
	s.stopKlusterlet, err = s.klusterlet(ctx)
	if err != nil {
		return err
	}
	s.Kubelet = standin.StartKubelet(s.Server, s.dir)
	clusters := clusterclient.NewForConfigOrDie(s.fleet.Hub.Config).ClusterV1().ManagedClusters()
	return await(ctx, "cluster "+s.Name+" to be Available", func(ctx context.Context) bool {
		cluster, err := clusters.Get(ctx, s.Name, metav1.GetOptions{})
		return err == nil && meta.IsStatusConditionTrue(cluster.Status.Conditions,
			clusterv1.ManagedClusterConditionAvailable)
	})
}

// Disconnect kills the klusterlet and the agent. It marks the cluster as the hub would five minutes later.
func (s *Spoke) Disconnect(ctx context.Context) error {
	s.stopAgents()
	return s.fleet.markAvailable(ctx, s.Name, false)
}

// MoveTo makes the cluster join another hub, as it does when a backup is restored there.
// It keeps what the old hub's ManifestWorks carried, and still ends with its first fleet.
func (s *Spoke) MoveTo(ctx context.Context, f *Fleet) error {
	s.stopAgents()
	s.fleet, s.klusterlet = f, f.ocm.klusterlet(f.Hub, s, CSR)
	if err := f.Hub.Apply(ctx, managedCluster(s.Name)); err != nil {
		return err
	}
	return s.Connect(ctx)
}

func (s *Spoke) stopAgents() {
	if s.stopKlusterlet != nil {
		s.stopKlusterlet()
		s.Kubelet.Stop()
		s.stopKlusterlet = nil
	}
}

// Addon is the manifest of the cluster's ManagedClusterAddOn. spec is a YAML mapping.
func (s *Spoke) Addon(spec string) string {
	return fmt.Sprintf(`apiVersion: %s
kind: ManagedClusterAddOn
metadata: {namespace: %q, name: %s}
spec: %s`, apiserver.AddonAPI, s.Name, addonName, spec)
}

// Enable creates the cluster's addon, and waits until its agent has reported.
func (s *Spoke) Enable(ctx context.Context) error {
	if err := s.fleet.Hub.Apply(ctx, s.Addon("{}")); err != nil {
		return err
	}
	return s.AwaitAgent(ctx)
}

// AwaitAgent waits until the addon is Available and the hub has the cluster's report.
func (s *Spoke) AwaitAgent(ctx context.Context) error {
	hub := s.fleet.Hub
	addons := hub.Dynamic.Resource(apiserver.Resource("managedclusteraddons")).Namespace(s.Name)
	return await(ctx, "the agent of "+s.Name, func(ctx context.Context) bool {
		var addon struct {
			Status struct{ Conditions []metav1.Condition }
		}
		object, err := addons.Get(ctx, addonName, metav1.GetOptions{})
		if err != nil || json.Unmarshal([]byte(odftest.JSON(object)), &addon) != nil ||
			!meta.IsStatusConditionTrue(addon.Status.Conditions, "Available") {
			return false
		}
		_, err = hub.Dynamic.Resource(apiserver.Resource("storagereports")).Namespace(s.Name).
			Get(ctx, addonName, metav1.GetOptions{})
		return err == nil
	})
}

func await(ctx context.Context, what string, done func(context.Context) bool) error {
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, patience, true,
		func(ctx context.Context) (bool, error) { return done(ctx), nil })
	if err != nil {
		return fmt.Errorf("wait for %s: %w", what, err)
	}
	return nil
}

func namespace(name string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: Namespace\nmetadata: {name: %q}", name)
}

// managedCluster has the clusterID label, which ACM would copy from the cluster.
func managedCluster(name string) string {
	return odftest.Join(namespace(name), fmt.Sprintf(`apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata: {name: %q, labels: {clusterID: %s, vendor: OpenShift}}
spec: {hubAcceptsClient: true}`, name, ID(name)))
}
