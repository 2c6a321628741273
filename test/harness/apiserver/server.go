// Package apiserver runs a real kube-apiserver and etcd on loopback. No controller manager runs,
// so nothing collects garbage and a deleted namespace stays Terminating.
// It must not import the product's packages, but for its API types.
package apiserver

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/servers"
)

// Server is one cluster's control plane. Its exported clients act as an administrator.
type Server struct {
	Config *rest.Config
	// Kubeconfig is the path of a file with the same rights as Config.
	Kubeconfig string
	Kube       kubernetes.Interface
	Dynamic    dynamic.Interface

	dir, address, etcdURL string
	authority             *authority
	etcd, api             *process.Process
	marking               sync.Mutex
}

// New starts a server for the length of a test, with the named CRDs.
func New(t testing.TB, crds ...string) *Server {
	t.Helper()
	s, err := Start(t.Context(), t.TempDir(), crds...)
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

// Start starts a server that keeps its data, keys and logs in dir, and installs the named CRDs.
func Start(ctx context.Context, dir string, crds ...string) (*Server, error) {
	s := &Server{dir: dir}
	for _, step := range []func(context.Context) error{s.prepare, s.startEtcd, s.Restart} {
		if err := step(ctx); err != nil {
			s.Close()
			return nil, err
		}
	}
	if err := s.InstallCRDs(ctx, crds...); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) prepare(context.Context) (err error) {
	err = os.MkdirAll(s.dir, 0o700)
	if err != nil {
		return err
	}
	s.address, err = process.FreeAddress()
	if err != nil {
		return err
	}
	s.authority, err = newAuthority(s.dir)
	if err != nil {
		return fmt.Errorf("make the server's keys: %w", err)
	}
	err = os.WriteFile(s.path("audit.yaml"), []byte(auditPolicy), 0o600)
	if err != nil {
		return err
	}
	s.Config, err = s.User(admin, "system:masters")
	if err != nil {
		return err
	}
	s.Kube, err = kubernetes.NewForConfig(s.Config)
	if err != nil {
		return err
	}
	s.Dynamic, err = dynamic.NewForConfig(s.Config)
	if err != nil {
		return err
	}
	s.Kubeconfig = s.path("kubeconfig")
	return WriteKubeconfig(s.Kubeconfig, s.Config)
}

func (s *Server) startEtcd(context.Context) error {
	clients, err := process.FreeAddress()
	if err != nil {
		return err
	}
	peers, err := process.FreeAddress()
	if err != nil {
		return err
	}
	s.etcdURL = "http://" + clients
	s.etcd, err = s.run("etcd", "--data-dir="+s.path("etcd"), "--unsafe-no-fsync",
		"--listen-client-urls="+s.etcdURL, "--advertise-client-urls="+s.etcdURL, "--listen-peer-urls=http://"+peers)
	return err
}

// Restart starts the API server again, on the same port and data, and waits until it is ready.
func (s *Server) Restart(ctx context.Context) error {
	s.Stop()
	host, port, err := net.SplitHostPort(s.address)
	if err != nil {
		return err
	}
	s.api, err = s.run("kube-apiserver",
		"--etcd-servers="+s.etcdURL,
		"--bind-address="+host, "--advertise-address="+host, "--secure-port="+port,
		"--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.96.0.0/16",
		"--tls-cert-file="+s.path(servingCert), "--tls-private-key-file="+s.path(servingKey),
		"--client-ca-file="+s.path(caCert),
		"--service-account-issuer=https://"+s.address,
		"--service-account-key-file="+s.path(servingKey), "--service-account-signing-key-file="+s.path(servingKey),
		"--authorization-mode=RBAC", "--enable-admission-plugins=OwnerReferencesPermissionEnforcement",
		"--enable-priority-and-fairness=false",
		"--audit-policy-file="+s.path("audit.yaml"), "--audit-log-path="+s.path(auditLog))
	if err != nil {
		return err
	}
	return s.api.Await(ctx, func(ctx context.Context) error {
		api := s.Kube.Discovery().RESTClient()
		if err := api.Get().AbsPath("/readyz").Do(ctx).Error(); err != nil {
			return err
		}
		return api.Get().AbsPath("/api/v1/namespaces/default").Do(ctx).Error()
	})
}

// Stop ends the API server at once, as an outage would. Its data stays, for Restart.
func (s *Server) Stop() {
	if s.api != nil {
		s.api.Kill()
	}
}

// Pause freezes the API server: its connections stay open, and it answers nothing until Resume.
func (s *Server) Pause() error { return s.api.Signal(syscall.SIGSTOP) }

// Resume ends a Pause.
func (s *Server) Resume() error { return s.api.Signal(syscall.SIGCONT) }

// Close ends the API server and etcd.
func (s *Server) Close() {
	s.Stop()
	if s.etcd != nil {
		s.etcd.Kill()
	}
}

func (s *Server) run(program string, args ...string) (*process.Process, error) {
	path, err := servers.Find(program)
	if err != nil {
		return nil, err
	}
	return process.Start(process.Spec{Path: path, Args: args, LogFile: s.path(program + ".log")})
}

func (s *Server) path(name string) string { return filepath.Join(s.dir, name) }
