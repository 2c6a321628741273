// Command demo runs the sample fleet until it is interrupted. `make demo` builds and starts it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/servers"
)

const guide = `
The fleet is ready. Open http://%[1]s/ or try:

  export ODF_TOPOLOGY_SERVER=http://%[1]s KUBECONFIG=%[3]s PATH=%[2]s:$PATH
  bin/drtopo status
  bin/drtopo applications
  bin/drtopo impact east
  curl -s http://%[1]s/api/v1/clusters/east-apps/pairing/metro-a

Take a site down, fail over, and watch the recovery. Then bring the site up, and go back:

  kubectl label managedcluster east east-apps power=off
  bin/drtopo status
  bin/drtopo runbook east -o sh | sh
  bin/drtopo impact east
  kubectl label managedcluster east east-apps power-
  kubectl wait managedcluster east east-apps --for=condition=ManagedClusterConditionAvailable
  bin/drtopo runbook east --back -o sh | sh

The application reports has stopped syncing. Find out why payroll is at risk, and repair it:

  bin/drtopo applications payroll/payroll
  kubectl patch drcluster metro-b --type merge -p '{"spec":{"cidrs":["198.51.100.0/24"]}}'

Make Ceph on east unhealthy, and see which applications that hits:

  kubectl --kubeconfig %[4]s -n openshift-storage \
    patch cephcluster ocs-storagecluster-cephcluster --subresource status --type merge \
    -p '{"status":{"ceph":{"health":"HEALTH_ERR"}}}'
  bin/drtopo status

Logs and kubeconfigs are in %[5]s. Ctrl-C stops everything and removes that folder.
`

func main() {
	listen := flag.String("listen", "127.0.0.1:8080", "loopback address of the service")
	flag.Parse()
	// The stand-ins' watches would only complain of the clusters that the demo takes down.
	slog.SetDefault(slog.New(slog.DiscardHandler))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, *listen)
	interrupted := ctx.Err() != nil
	stop()
	if err != nil && !interrupted {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, listen string) error {
	// Otherwise whatever holds the port could pass for the service.
	listener, err := net.Listen("tcp", listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with LISTEN=127.0.0.1:PORT", err)
	}
	_ = listener.Close()
	kubectl, err := servers.Find("kubectl")
	if err != nil {
		return err
	}
	started := time.Now()
	progress := func(step string) { fmt.Printf("%5.1fs  %s\n", time.Since(started).Seconds(), step) }

	progress("Starting the hub's API server")
	f, err := fleet.Start(ctx)
	if err != nil {
		return err
	}
	defer f.Close()
	progress("The chart is installed and `hub addon` runs; starting five clusters")
	spokes, err := f.AddSample(ctx, progress)
	if err != nil {
		return fmt.Errorf("%w\n%s", err, f.Logs())
	}
	f.PlayOutages(ctx, spokes, 3*time.Second)
	service, err := f.ServeOpenly(ctx, listen)
	if err != nil {
		return err
	}
	progress("Postgres and `hub serve` are ready")
	fmt.Printf(guide, listen, filepath.Dir(kubectl), f.Hub.Kubeconfig, spokes["east"].Kubeconfig, f.Dir)

	err = service.Wait(ctx)
	if ctx.Err() != nil {
		fmt.Println("\nStopping")
		return nil
	}
	return fmt.Errorf("`hub serve` has ended (%w):\n%s", err, service.Tail())
}
