// Package addon is the hub's side of the odf-topology addon: it deploys the agent, approves its certificate,
// lets it write its own cluster's report, and removes the report of a disabled addon.
// It must not import the store, the rules or the REST service.
package addon

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

// Name is the name of the ClusterManagementAddOn and of each ManagedClusterAddOn.
const Name = v1alpha1.ReportName

// ErrUnsupportedHub means that the hub has no addon API.
var ErrUnsupportedHub = errors.New("this hub does not serve addon.open-cluster-management.io/v1beta1 or v1alpha1. " +
	"`hub serve` works without the addon, from MCO's views")

// Manager manages the addon on every cluster of one hub. Run one for each hub.
type Manager struct {
	kube        kubernetes.Interface
	watches     *kindwatch.Client
	api         *addonAPI
	controllers *controllers
	configs     *kindwatch.Watch[addonv1beta1.AddOnDeploymentConfig]
	permissions *permissions
	sweeper     *sweeper
	telemetry   *telemetry
	// pullSecret is nil unless one is in use.
	pullSecret *kindwatch.Watch[string]

	image   atomic.Pointer[string]
	started atomic.Bool
}

// NewManager prepares a manager that deploys the given agent image. It makes no request.
func NewManager(hub *rest.Config, agentImage string) (*Manager, error) {
	hub = rest.CopyConfig(hub)
	if hub.QPS == 0 {
		// Each of a few workers waits for its answer, so the hub sets the pace.
		hub.QPS = -1
	}
	m := &Manager{api: &addonAPI{}}
	m.image.Store(&agentImage)
	var err error
	if m.telemetry, err = newTelemetry(hub, m.addonOf, m.started.Load, m.synced); err != nil {
		return nil, fmt.Errorf("use the hub's kubeconfig: %w", err)
	}
	hub.Wrap(m.api.wrap)
	hub.Wrap(m.telemetry.wrap)
	kube, kubeErr := kubernetes.NewForConfig(hub)
	objects, objectsErr := dynamic.NewForConfig(hub)
	watches, watchesErr := kindwatch.NewClient(hub)
	if err := errors.Join(kubeErr, objectsErr, watchesErr); err != nil {
		return nil, fmt.Errorf("use the hub's kubeconfig: %w", err)
	}

	m.kube, m.watches = kube, watches
	// These caches can be behind the framework's own, so a change in one must render again.
	m.sweeper = newSweeper(watches, objects, m.redeploy)
	m.configs = kindwatch.New(watches, addonKind("addondeploymentconfigs", ""), decodeConfig, m.redeployUsersOf)
	m.permissions = newPermissions(watches, kube, m.redeploy)
	image := func() string { return *m.image.Load() }
	agent, err := newAgentAddon(cachedConfigs{m.configs}, image, m.pullSecretValues, m.approve, m.permissions.grant)
	if err != nil {
		return nil, fmt.Errorf("load the agent's chart: %w", err)
	}
	if m.controllers, err = newControllers(hub, observedAgent{agent, m.telemetry}); err != nil {
		return nil, fmt.Errorf("use the hub's kubeconfig: %w", err)
	}
	return m, nil
}

// SetAgentImage rolls another image out to every cluster.
func (m *Manager) SetAgentImage(image string) {
	previous := m.image.Swap(&image)
	if *previous != image {
		m.redeployAll()
	}
}

// Ready returns an error until the manager has read the hub and is at work.
func (m *Manager) Ready() error {
	if m.started.Load() {
		return nil
	}
	for _, w := range m.neededWatches() {
		if err := w.State().Err; err != nil {
			return fmt.Errorf("still reading the hub: %w", err)
		}
	}
	return errors.New("still reading the hub")
}

// Metrics are the manager's own. No label names a cluster.
func (m *Manager) Metrics() prometheus.Collector { return m.telemetry.registry }

func (m *Manager) synced() bool {
	return m.started.Load() && allCurrent(append(m.neededWatches(), m.sweeper.watches()...)...)
}

// addonOf is the object of a cluster's Events. `kubectl describe` finds them by its UID.
func (m *Manager) addonOf(cluster string) corev1.ObjectReference {
	addon, _ := m.sweeper.addons.Get(cluster, Name)
	return corev1.ObjectReference{
		APIVersion: m.api.version().String(), Kind: "ManagedClusterAddOn", Namespace: cluster, Name: Name,
		UID: addon.uid,
	}
}

func (m *Manager) neededWatches() []watch {
	needed := []watch{m.configs, m.permissions.roles, m.permissions.bindings}
	if m.pullSecret != nil {
		needed = append(needed, m.pullSecret)
	}
	return needed
}

// Run works until ctx ends. It returns ErrUnsupportedHub at once where the framework would wait in silence,
// and another error if the hub stops serving the addon API version in use.
func (m *Manager) Run(ctx context.Context) error {
	if err := m.api.discover(m.kube.Discovery()); err != nil {
		return err
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	m.telemetry.events.Start(ctx)
	running.Go(func() { m.sweeper.run(ctx) })
	needed := m.neededWatches()
	for _, w := range needed {
		running.Go(func() { w.Run(ctx) })
	}
	synced := func(context.Context) (bool, error) { return allCurrent(needed...), nil }
	if err := wait.PollUntilContextCancel(ctx, 50*time.Millisecond, true, synced); err != nil {
		return nil // Only the end of ctx stops the wait.
	}
	if err := m.controllers.start(ctx); err != nil {
		return fmt.Errorf("start the addon manager: %w", err)
	}
	m.started.Store(true)
	if wait.PollUntilContextCancel(ctx, time.Second, false, m.apiIsGone) == nil {
		return fmt.Errorf("the hub no longer serves %s; start again to use what it does serve", m.api.version())
	}
	return nil
}

// apiIsGone notices an upgrade of the hub. Only a new start helps then, since the caches hold converted objects.
func (m *Manager) apiIsGone(context.Context) (bool, error) {
	if !apierrors.IsNotFound(m.configs.State().Err) {
		return false, nil
	}
	served, err := servesAddons(m.kube.Discovery(), m.api.version())
	return err == nil && !served, nil
}

// redeploy does nothing before the start, which visits every addon anyway.
func (m *Manager) redeploy(cluster string) {
	if m.started.Load() && cluster != "" {
		m.controllers.visit(cluster)
	}
}

func (m *Manager) redeployAll() {
	for _, key := range m.sweeper.addons.Keys() {
		m.redeploy(key.Namespace)
	}
}

func (m *Manager) redeployUsersOf(config kindwatch.Key) {
	if !m.started.Load() || config.Name == "" {
		return
	}
	for _, key := range m.sweeper.addons.Keys() {
		if addon, _ := m.sweeper.addons.Get(key.Namespace, key.Name); addon.config == config {
			m.redeploy(key.Namespace)
		}
	}
}

type watch interface {
	Run(context.Context)
	State() kindwatch.State
}

func allCurrent(watches ...watch) bool {
	return !slices.ContainsFunc(watches, func(w watch) bool { return !w.State().Current() })
}

// addonKind counts as built in, because the manager does not start without the addon API.
func addonKind(resource, name string) kindwatch.Kind {
	return kindwatch.Kind{
		Group: addonv1beta1.GroupName, Versions: []string{addonv1beta1.GroupVersion.Version}, Resource: resource,
		Name: name, BuiltIn: true,
	}
}
