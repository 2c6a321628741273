package agent

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/kube/cli"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

// credentialCheckInterval is how often the kubeconfig and the files that it names are read again.
const credentialCheckInterval = time.Second

var reportResource = v1alpha1.GroupVersion.WithResource("storagereports")

// hubLink keeps a connection to whichever hub the kubeconfig names now. The klusterlet rewrites
// those files when it rotates the certificate, and when the cluster moves to a restored hub.
type hubLink struct {
	options   Options
	telemetry *telemetry
	onChange  func()
	current   atomic.Pointer[hubConnection]
}

type hubConnection struct {
	fingerprint [sha256.Size]byte
	telemetry   *telemetry
	reports     dynamic.ResourceInterface
	report      *kindwatch.Watch[v1alpha1.StorageReport]
}

func newHubLink(options Options, telemetry *telemetry, onChange func()) (*hubLink, error) {
	link := &hubLink{options: options, telemetry: telemetry, onChange: onChange}
	_, err := link.refresh()
	return link, err
}

// refresh makes a new connection if the files have changed.
func (l *hubLink) refresh() (changed bool, err error) {
	// Read first: if the file changes before it is loaded, the next check sees that.
	kubeconfig, err := os.ReadFile(l.options.HubKubeconfig)
	if err != nil {
		return false, fmt.Errorf("read the hub's kubeconfig: %w", err)
	}
	config, err := loadHubConfig(l.options.HubKubeconfig, l.options.HubCABundle)
	if err != nil {
		return false, fmt.Errorf("read the hub's kubeconfig: %w", err)
	}
	next := &hubConnection{fingerprint: fingerprint(kubeconfig, config), telemetry: l.telemetry}
	if current := l.current.Load(); current != nil && current.fingerprint == next.fingerprint {
		return false, nil
	}
	watches, writes, err := connect(config)
	if err != nil {
		return false, fmt.Errorf("use the hub's kubeconfig: %w", err)
	}
	next.reports = writes.Resource(reportResource).Namespace(l.options.ClusterName)
	next.report = kindwatch.New(watches, kindwatch.Kind{
		Group: reportResource.Group, Versions: []string{reportResource.Version}, Resource: reportResource.Resource,
		Namespace: l.options.ClusterName, Name: v1alpha1.ReportName,
		BuiltIn: true, // An agent has no rights outside its namespace, so it cannot follow the CRD.
	}, kindwatch.JSON[v1alpha1.StorageReport], func(kindwatch.Key) { l.onChange() })
	l.current.Store(next)
	slog.Info("Reporting to the hub", "server", config.Host, "cluster", l.options.ClusterName)
	return true, nil
}

func (l *hubLink) run(ctx context.Context) {
	for ctx.Err() == nil {
		watchCtx, stop := context.WithCancel(ctx)
		var watching sync.WaitGroup
		report := l.current.Load().report
		watching.Go(func() { report.Run(watchCtx) })
		l.awaitNewFiles(ctx)
		stop()
		watching.Wait()
	}
}

func (l *hubLink) awaitNewFiles(ctx context.Context) {
	var failures errorLog
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(credentialCheckInterval):
		}
		changed, err := l.refresh()
		if changed {
			return
		}
		failures.log("Keeping the last hub credentials", err)
	}
}

// loadHubConfig reads every file that the kubeconfig names, so that the result does not change under its user.
func loadHubConfig(path, caBundle string) (*rest.Config, error) {
	config, err := cli.LoadKubeconfig(path)
	if err != nil {
		return nil, err
	}
	if err := rest.LoadTLSFiles(config); err != nil {
		return nil, err
	}
	config.CAFile, config.CertFile, config.KeyFile = "", "", ""
	if caBundle == "" {
		return config, nil
	}
	bundle, err := os.ReadFile(caBundle) // The operator names the file.
	// With no authority of its own the kubeconfig trusts the system's, which a bundle would displace.
	if len(config.CAData) > 0 {
		config.CAData = slices.Concat(config.CAData, []byte("\n"), bundle)
	}
	return config, err
}

// fingerprint covers the whole kubeconfig, so that no field is missed, and the content of the files that it names.
func fingerprint(kubeconfig []byte, config *rest.Config) [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %q",
		kubeconfig, config.BearerToken, config.CAData, config.CertData, config.KeyData))
}
