package agent

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"
)

func TestNewRefusesBadOptions(t *testing.T) {
	for message, spoil := range map[string]func(*Options){
		"--cluster-name and --hub-kubeconfig": func(o *Options) { o.ClusterName = "" },
		"no more than 63":                     func(o *Options) { o.ClusterName = strings.Repeat("a", 64) },
		`--namespace: "a/b"`:                  func(o *Options) { o.Namespace = "a/b" },
		"--addon needs --namespace":           func(o *Options) { o.Addon = true },
		"--lease-interval":                    func(o *Options) { o.LeaseInterval = 0 },
		"use auto or observe":                 func(o *Options) { o.Settings.Mode = "always" },
		`odf-namespaces: "A"`:                 func(o *Options) { o.Settings.Namespaces = []string{"A"} },
		"read the hub's kubeconfig":           func(*Options) {},
	} {
		options := Options{
			Cluster: &rest.Config{}, ClusterName: "east", HubKubeconfig: filepath.Join(t.TempDir(), "missing"),
			LeaseInterval: DefaultLeaseInterval, Settings: DefaultSettings(),
		}
		spoil(&options)
		_, err := New(options)
		require.ErrorContains(t, err, message)
	}
}

func TestHubCABundleAddsToTheKubeconfigsAuthority(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"ca.crt": "hub", "bundle": "proxy", "kubeconfig": `
current-context: hub
contexts: [{name: hub, context: {cluster: hub}}]
clusters: [{name: hub, cluster: {server: "https://127.0.0.1", certificate-authority: ca.crt}}]`} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	config, err := loadHubConfig(filepath.Join(dir, "kubeconfig"), filepath.Join(dir, "bundle"))
	require.NoError(t, err)
	require.Equal(t, "hub\nproxy", string(config.CAData))
}
