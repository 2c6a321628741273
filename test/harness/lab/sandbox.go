package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/servers"
)

// Ramen 4.22 listens on fixed ports of every address, whatever its configuration says, and reads its namespace from
// a pod's path. So each operator runs under bubblewrap, in a network of its own that has only loopback.
// The test program runs in there first, and relays the addresses that Ramen needs through Unix sockets.

const (
	relayVariable = "ODF_TOPOLOGY_LAB_RELAY"
	// sandboxDir is where an operator's folder appears inside.
	sandboxDir = "/operator"
)

// EnterSandbox must come first in TestMain. Inside an operator's sandbox it runs the operator, and never returns.
func EnterSandbox() {
	addresses := strings.Fields(os.Getenv(relayVariable))
	if len(addresses) == 0 {
		return
	}
	for _, address := range addresses {
		listener, err := net.Listen("tcp", address)
		if err != nil {
			log.Fatal(err)
		}
		go relay(listener, "unix", filepath.Join(sandboxDir, address))
	}
	program := exec.Command(os.Args[1], os.Args[2:]...)
	program.Stdout, program.Stderr = os.Stdout, os.Stderr
	log.Fatal("the operator has ended: ", program.Run())
}

// sandbox describes a process that sees dir as sandboxDir, and can reach only the given loopback addresses.
func sandbox(ctx context.Context, dir string, addresses []string, inside process.Spec) (process.Spec, error) {
	bwrap, notFound := servers.Find("bwrap")
	self, err := os.Executable()
	if err := errors.Join(notFound, err); err != nil {
		return inside, err
	}
	for _, address := range addresses {
		listener, err := net.Listen("unix", filepath.Join(dir, address))
		if err != nil {
			return inside, fmt.Errorf("relay %s: %w", address, err)
		}
		context.AfterFunc(ctx, func() { listener.Close() })
		go relay(listener, "tcp", address)
	}
	args := []string{
		"--unshare-user", "--unshare-net", "--unshare-pid", "--die-with-parent", "--proc", "/proc", "--dev", "/dev",
		"--tmpfs", "/tmp", "--ro-bind-try", "/lib", "/lib", "--ro-bind-try", "/lib64", "/lib64",
		"--ro-bind", dir, sandboxDir, "--ro-bind", dir, "/var/run/secrets/kubernetes.io/serviceaccount",
		"--ro-bind", self, "/relay", "--ro-bind", inside.Path, "/program", "--clearenv",
		"--setenv", relayVariable, strings.Join(addresses, " "),
	}
	for _, variable := range inside.Env {
		name, value, _ := strings.Cut(variable, "=")
		args = append(args, "--setenv", name, value)
	}
	args = append(append(args, "--", "/relay", "/program"), inside.Args...)
	return process.Spec{Path: bwrap, Args: args, LogFile: inside.LogFile}, nil
}

func relay(listener net.Listener, network, address string) {
	for {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		far, err := net.Dial(network, address)
		if err != nil {
			_ = near.Close()
			continue
		}
		for from, to := range map[net.Conn]net.Conn{near: far, far: near} {
			go func() {
				_, _ = io.Copy(to, from) // Either end sees a failure as a closed connection.
				_ = to.Close()
			}()
		}
	}
}
