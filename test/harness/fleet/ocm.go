package fleet

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/servers"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

// ocmVariable names a folder with OCM's own programs: registration, work, addon and placement.
const ocmVariable = "ODF_TOPOLOGY_OCM"

// ocm is what plays Open Cluster Management's part.
type ocm interface {
	startHub(ctx context.Context, hub *apiserver.Server, dir string) (stop func(), err error)
	// klusterlet returns a function that starts the spoke's agents, as often as it is reconnected.
	klusterlet(hub *apiserver.Server, spoke *Spoke, driver Driver) func(context.Context) (stop func(), err error)
}

func chooseOCM() ocm {
	if folder := os.Getenv(ocmVariable); folder != "" {
		return realOCM{folder}
	}
	return standInOCM{}
}

// LongestName returns a cluster name of the greatest length that can join in a test's time.
func (f *Fleet) LongestName() string {
	if _, ownPrograms := f.ocm.(realOCM); ownPrograms {
		// OCM's klusterlet knows its certificate request by a name that the API server cuts at 58 characters.
		// With a longer cluster name it notices the certificate only at its next resync.
		return strings.Repeat("x", 57)
	}
	return strings.Repeat("x", 63)
}

type standInOCM struct{}

func (standInOCM) startHub(_ context.Context, hub *apiserver.Server, dir string) (func(), error) {
	return standin.StartHub(hub, filepath.Join(dir, "ocm.log")), nil
}

func (standInOCM) klusterlet(hub *apiserver.Server, spoke *Spoke, driver Driver) func(context.Context) (func(), error) {
	klusterlet := &standin.Klusterlet{Cluster: spoke.Name, Hub: hub, Spoke: spoke.Server, Driver: string(driver)}
	return func(context.Context) (func(), error) {
		return klusterlet.Start(filepath.Join(spoke.dir, "klusterlet.log")), nil
	}
}

type realOCM struct{ folder string }

// group is a set of things that stop together. It keeps the first failure to start.
type group struct {
	dir   string
	stops []func()
	err   error
}

func (g *group) start(path string, args ...string) {
	if g.err != nil {
		return
	}
	var p *process.Process
	p, g.err = process.Start(process.Spec{
		Path: path, Args: args, LogFile: filepath.Join(g.dir, filepath.Base(path)+".log"),
	})
	if g.err == nil {
		g.stops = append(g.stops, p.Kill)
	}
}

func (g *group) result() (func(), error) {
	stop := func() {
		for _, stop := range g.stops {
			stop()
		}
	}
	if g.err != nil {
		stop()
		return nil, g.err
	}
	return stop, nil
}

func (o realOCM) start(g *group, server *apiserver.Server, namespace, program string, args ...string) {
	address, err := process.FreeAddress()
	if err != nil {
		g.err = err
	}
	g.start(filepath.Join(o.folder, program),
		append(args, "--kubeconfig="+server.Kubeconfig, "--namespace="+namespace, "--disable-leader-election",
			"--listen="+address)...)
}

func (o realOCM) startHub(ctx context.Context, hub *apiserver.Server, dir string) (func(), error) {
	const home = "open-cluster-management-hub"
	if err := hub.InstallCRDs(ctx, "addontemplates", "addonplacementscores"); err != nil {
		return nil, err
	}
	controllerManager, err := servers.Find("kube-controller-manager")
	if err != nil {
		return nil, err
	}
	g := &group{dir: dir, err: hub.EnsureNamespace(ctx, home)}
	certificate, key := hub.AuthorityFiles()
	g.start(controllerManager, "--kubeconfig="+hub.Kubeconfig, "--controllers=csrsigning,garbagecollector",
		"--leader-elect=false",
		"--secure-port=0", "--cluster-signing-cert-file="+certificate, "--cluster-signing-key-file="+key)
	o.start(g, hub, home, "registration", "controller",
		"--feature-gates=ManagedClusterAutoApproval=true,DefaultClusterSet=true", "--cluster-auto-approval-users=admin")
	o.start(g, hub, home, "addon", "manager")
	o.start(g, hub, home, "placement", "controller")
	return g.result()
}

const driverFlag = "--addon-kubeclient-registration-auth"

// hasDrivers is false before OCM 1.2, where every addon registers by certificate.
func (o realOCM) hasDrivers(ctx context.Context) bool {
	help, _ := exec.CommandContext(ctx, filepath.Join(o.folder, "registration"), "agent", "--help").Output()
	return strings.Contains(string(help), driverFlag)
}

func (o realOCM) klusterlet(hub *apiserver.Server, spoke *Spoke, driver Driver) func(context.Context) (func(), error) {
	return func(ctx context.Context) (func(), error) {
		const home, secret = "open-cluster-management-agent", "hub-kubeconfig-secret"
		if err := spoke.InstallCRDs(ctx, "appliedmanifestworks"); err != nil {
			return nil, err
		}
		g := &group{dir: spoke.dir, err: spoke.EnsureNamespace(ctx, home)}
		credentials := filepath.Join(spoke.dir, secret)
		kubeconfig := filepath.Join(credentials, "kubeconfig")
		g.stops = append(g.stops, standin.MountSecret(spoke.Server, home, secret, credentials))
		args := []string{
			"agent", "--spoke-cluster-name=" + spoke.Name, "--agent-id=local", "--cluster-healthcheck-period=2s",
			"--bootstrap-kubeconfig=" + hub.Kubeconfig, "--hub-kubeconfig-secret=" + secret,
			"--hub-kubeconfig-dir=" + credentials,
		}
		if o.hasDrivers(ctx) {
			args = append(args, driverFlag+"="+string(driver))
		}
		o.start(g, spoke.Server, home, "registration", args...)
		if g.err == nil {
			g.err = await(ctx, "cluster "+spoke.Name+" to register", func(context.Context) bool {
				_, err := os.Stat(filepath.Join(credentials, "tls.crt"))
				return err == nil
			})
		}
		o.start(g, spoke.Server, home, "work", "agent", "--spoke-cluster-name="+spoke.Name, "--agent-id=local",
			"--workload-source-config="+kubeconfig)
		return g.result()
	}
}
