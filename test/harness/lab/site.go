package lab

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/servers"
)

// Part is something on a site that can fail alone.
type Part string

// The parts. While Fencing is broken each NetworkFence fails; the others go silent.
const (
	Operator  Part = "operator"
	ViewAgent Part = "view agent"
	S3        Part = "S3"
	Velero    Part = "Velero"
	Fencing   Part = "fencing"
	// LogsSync is the mirroring of one volume, that of the PVC logs.
	LogsSync Part = "sync of logs"

	// power is all that runs on the cluster.
	power Part = "power"
)

// Site is a managed cluster with its storage and its S3 store.
type Site struct {
	*cluster
	Name string

	lab      *Lab
	peer     *Site
	cidr     string
	spoke    *fleet.Spoke
	operator *operator
	store    *store
	broken   sync.Map // Of Part.

	// mu is held while the stand-ins run, and guards their memory.
	mu         sync.Mutex
	viewedAt   map[types.UID]time.Time
	isDeployed map[string]bool
	services   string
}

func (l *Lab) newSite(name, cidr string) *Site {
	s := &Site{Name: name, lab: l, cidr: cidr, viewedAt: map[types.UID]time.Time{}, isDeployed: map[string]bool{}}
	s.store = startStore(l.t, func() bool { return s.works(S3) })
	return s
}

func (s *Site) join(ctx context.Context, hub *Hub) (err error) {
	if s.spoke, err = hub.fleet.Join(ctx, s.Name, fleet.CSR); err != nil {
		return err
	}
	if s.cluster, err = s.lab.Release.installCRDs(ctx, s.spoke.Server, "spoke"); err != nil {
		return err
	}
	if s.operator, err = s.lab.newOperator(s.Server, "dr-cluster"); err != nil {
		return err
	}
	err = errors.Join(s.startControllerManager(), s.EnsureNamespace(ctx, opsNamespace),
		s.EnsureNamespace(ctx, veleroNamespace), s.installODF(ctx), s.showServices(ctx))
	if err != nil {
		return err
	}
	return s.enableAddons(ctx, hub)
}

func (s *Site) enableAddons(ctx context.Context, hub *Hub) error {
	if err := hub.Apply(ctx, workManager(s.Name)); err != nil {
		return err
	}
	return s.spoke.Enable(ctx)
}

// startControllerManager leaves the binding of volumes to Kubernetes, since a restore rests on its details.
func (s *Site) startControllerManager() error {
	path, err := servers.Find("kube-controller-manager")
	if err != nil {
		return err
	}
	manager, err := process.Start(process.Spec{
		Path: path, LogFile: filepath.Join(filepath.Dir(s.Kubeconfig), "kube-controller-manager.log"),
		Args: []string{
			"--kubeconfig=" + s.Kubeconfig, "--leader-elect=false", "--secure-port=0", "--pvclaimbinder-sync-period=3s",
			"--controllers=persistentvolume-binder,pvc-protection,pv-protection,garbagecollector,serviceaccount",
		},
	})
	if err == nil {
		s.lab.t.Cleanup(manager.Kill)
	}
	return err
}

func (s *Site) reconcile(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isUp() {
		return nil
	}
	errs := []error{s.operator.keep(ctx, s.works(Operator))}
	for _, step := range []func(context.Context) error{
		s.showServices, s.refreshViews, s.deploy, s.runPods, s.provision, s.mirror, s.maintain, s.fence, s.runVolSync,
		s.runVelero,
	} {
		errs = append(errs, step(ctx))
	}
	return errors.Join(errs...)
}

// showServices keeps the objects by which a cluster tells that a part is available.
func (s *Site) showServices(ctx context.Context) error {
	services := odftest.Join(odftest.RamenOperator(s.works(Operator)), odftest.Velero(s.works(Velero)))
	if !s.lab.OtherS3 {
		services = odftest.Join(services, odftest.NooBaa(s.works(S3)))
	}
	if services == s.services {
		return nil
	}
	err := s.Apply(ctx, services)
	if err == nil {
		s.services = services
	}
	return err
}

func (s *Site) works(part Part) bool {
	_, isBroken := s.broken.Load(part)
	return !isBroken
}

func (s *Site) isUp() bool { return s.works(power) }

// Break has taken effect when it returns.
func (s *Site) Break(part Part) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.broken.Store(part, true)
	if part == Operator || part == power {
		s.operator.stop()
	}
}

// Repair undoes Break.
func (s *Site) Repair(part Part) { s.broken.Delete(part) }

// Down ends all that runs on the cluster, and marks it on the hub. Its S3 store is a Part of its own.
// Its API server stays up, so that the lab can tell what it holds.
func (s *Site) Down() {
	s.Break(power)
	require.NoError(s.lab.t, s.spoke.Disconnect(s.lab.t.Context()))
}

// Up undoes Down.
func (s *Site) Up() {
	s.Repair(power)
	require.NoError(s.lab.t, s.spoke.Connect(s.lab.t.Context()))
}

// IsAvailable reports what the hub says of the cluster.
func (s *Site) IsAvailable() bool {
	conditions := s.lab.Hub().get("ManagedCluster", "", s.Name).items("status.conditions")
	return slices.ContainsFunc(conditions, func(c object) bool {
		return c.text("type") == "ManagedClusterConditionAvailable" && c.text("status") == "True"
	})
}
