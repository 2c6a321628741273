// Package fleet runs a hub and its spokes on loopback, for the demo and the end-to-end tests: real API servers,
// real Postgres, and our own programs, run from the charts' Deployments under their service accounts.
// It must not import the packages that those programs are made of.
package fleet

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/internal/hub/localpg"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

// Namespace is where the hub's chart is installed.
const Namespace = "odf-topology"

// Fleet is a hub with the chart installed and `hub addon` running.
type Fleet struct {
	Hub *apiserver.Server
	// Addon is the running `hub addon`.
	Addon *standin.Pod
	// Dir holds all data, kubeconfigs and logs. Close removes it.
	Dir string
	// StopOCM ends OCM's controllers on the hub, for a benchmark that must not count their work.
	StopOCM func()

	ocm      ocm
	postgres *localpg.Server
	// off says, by name, whether a cluster has been switched off.
	off sync.Map

	mu       sync.Mutex
	cleanups []func()
}

// Start starts a hub with no spokes.
func Start(ctx context.Context) (*Fleet, error) {
	dir, err := os.MkdirTemp("", "odf-topology-")
	if err != nil {
		return nil, err
	}
	f := &Fleet{Dir: dir, ocm: chooseOCM()}
	f.onClose(func() { _ = os.RemoveAll(dir) })
	if err := f.startHub(ctx); err != nil {
		f.Close()
		return nil, fmt.Errorf("start the hub: %w", err)
	}
	return f, nil
}

func (f *Fleet) startHub(ctx context.Context) (err error) {
	// Under root, Postgres runs as another user, who must be able to pass through.
	if err := os.Chmod(f.Dir, 0o711); err != nil {
		return err
	}
	dir := filepath.Join(f.Dir, "hub")
	f.Hub, err = apiserver.Start(ctx, dir, apiserver.HubCRDs...)
	if err != nil {
		return err
	}
	f.onClose(f.Hub.Close)
	stop, err := f.ocm.startHub(ctx, f.Hub, dir)
	if err != nil {
		return err
	}
	f.StopOCM = sync.OnceFunc(stop)
	f.onClose(f.StopOCM)
	if err := f.InstallChart(ctx, ""); err != nil {
		return err
	}
	return f.StartAddon(ctx)
}

// StartAddon starts `hub addon` as the installed chart has it, makes it f.Addon, and waits until it is ready.
// The arguments override the chart's.
func (f *Fleet) StartAddon(ctx context.Context, args ...string) (err error) {
	f.Addon, err = f.startPod(ctx, "odf-topology-addon", standin.Overrides{Args: args})
	if err != nil {
		return err
	}
	return f.Addon.Await(ctx, process.Answers(http.DefaultClient, "http://"+f.Addon.Address+"/readyz"))
}

// Serve starts one replica of `hub serve` just as the chart has it, with TLS and authentication, on the fleet's
// Postgres.
// The arguments override the chart's. It does not wait for the service to be ready.
func (f *Fleet) Serve(ctx context.Context, args ...string) (*standin.Pod, error) {
	if f.postgres == nil {
		postgres, err := localpg.Start(ctx, localpg.Options{Dir: filepath.Join(f.Dir, "database")})
		if err != nil {
			return nil, err
		}
		f.postgres = postgres
		f.onClose(postgres.Stop)
	}
	args = append([]string{"--shutdown-delay=0"}, args...) // No load balancer needs the time.
	return f.startPod(ctx, "odf-topology",
		standin.Overrides{Args: args, Env: []string{"ODF_TOPOLOGY_DATABASE_URL=" + f.postgres.URL()}})
}

// ServeOpenly starts `hub serve` on a loopback address, with plain HTTP and no authentication, and waits until it is
// ready.
func (f *Fleet) ServeOpenly(ctx context.Context, address string) (*standin.Pod, error) {
	pod, err := f.Serve(ctx, "--listen="+address, "--auth=none", "--tls-cert-file=", "--tls-private-key-file=")
	if err != nil {
		return nil, err
	}
	pod.Address = address
	return pod, pod.Await(ctx, process.Answers(http.DefaultClient, "http://"+address+"/readyz"))
}

func (f *Fleet) startPod(ctx context.Context, name string, overrides standin.Overrides) (*standin.Pod, error) {
	deployment, err := f.Hub.Kube.AppsV1().Deployments(Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(filepath.Join(f.Dir, "hub"), name+"-")
	if err != nil {
		return nil, err
	}
	pod, err := standin.StartPod(ctx, f.Hub, deployment, dir, overrides)
	if err != nil {
		return nil, fmt.Errorf("run Deployment %s: %w", name, err)
	}
	f.onClose(func() { _ = pod.Stop() })
	return pod, nil
}

// Logs returns the end of every log but the servers' own.
func (f *Fleet) Logs() string {
	var all strings.Builder
	_ = filepath.WalkDir(f.Dir, func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Ext(path) != ".log" ||
			slices.Contains([]string{"audit.log", "etcd.log", "kube-apiserver.log"}, filepath.Base(path)) {
			return nil
		}
		if log, _ := os.ReadFile(path); len(log) > 0 {
			fmt.Fprintf(&all, "==> %s\n%s\n", strings.TrimPrefix(path, f.Dir+"/"), process.Tail(string(log)))
		}
		return nil
	})
	return all.String()
}

func (f *Fleet) onClose(cleanup func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.cleanups = append(f.cleanups, cleanup)
}

// Close ends every process, the latest first, and removes Dir.
func (f *Fleet) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, cleanup := range slices.Backward(f.cleanups) {
		cleanup()
	}
	f.cleanups = nil
}
