package hub

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/component-base/featuregate"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/internal/kube/cli"
	"github.com/odf-topology/odf-topology/internal/kube/settings"
	"github.com/odf-topology/odf-topology/internal/web"
	"github.com/odf-topology/odf-topology/internal/web/access"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// The values of --auth.
const (
	AuthKubernetes = "kubernetes"
	AuthNone       = "none"
)

// clientInfoCopies is off by default because a copy shows the whole fleet to whoever can read its namespace.
const clientInfoCopies featuregate.Feature = "ClientInfoCopies"

// Config is fixed for the life of the process, but for its Settings.
type Config struct {
	Kubeconfig, Namespace string
	DatabaseURL, DataDir  string
	AdoptDatabase         bool
	Listen, Auth          string
	AuthGrace             time.Duration
	ShutdownDelay         time.Duration
	TLSCertFile           string
	TLSKeyFile            string
	Gates                 featuregate.MutableFeatureGate
	Settings              Settings
}

// Settings can also come from the settings ConfigMap, and apply with no restart.
type Settings struct {
	LogLevel       slog.Level
	MCO            facts.MCOSettings
	History        store.HistoryLimits
	CopyNamespaces []string
	Limits         web.Limits
}

// DefaultConfig is the service on loopback, with authentication.
func DefaultConfig() Config {
	gates := featuregate.NewFeatureGate()
	// A new gate takes any feature.
	_ = gates.Add(map[featuregate.Feature]featuregate.FeatureSpec{clientInfoCopies: {PreRelease: featuregate.Alpha}})
	return Config{
		Listen: "127.0.0.1:8080", Auth: AuthKubernetes, AuthGrace: access.DefaultGrace, Gates: gates,
		Settings: Settings{Limits: web.Limits{RequestsPerSecond: 500, RequestBurst: 1000, Watches: 100}},
	}
}

// BindSettings adds a flag for each setting, with its present value as the default.
func BindSettings(flags *pflag.FlagSet, s *Settings) {
	cli.LogLevelFlag(flags, &s.LogLevel)
	flags.StringVar(&s.MCO.Version, "mco-version", s.MCO.Version,
		"MCO's version, such as 4.21 (unset: read from its CSV)")
	flags.Var(&s.MCO.Source, "client-info-source", facts.ClientInfoSourceUsage)
	flags.Var((*retentionFlag)(&s.History.Retention), "retention",
		"how long the history is kept, such as 90d or 12h (unset: as the database was last told, at first 400d)")
	flags.Var((*sizeFlag)(&s.History.MaxBytes), "max-history-size",
		"the size at which the oldest history is pruned (unset: as the database was last told, at first 2560Mi)")
	flags.StringSliceVar(&s.CopyNamespaces, "copy-namespaces", s.CopyNamespaces,
		"namespaces that get a copy of client-info (needs the feature gate ClientInfoCopies)")
	flags.IntVar(&s.Limits.RequestsPerSecond, "requests-per-second", s.Limits.RequestsPerSecond,
		"each user's sustained rate on one replica (0: no limit)")
	flags.IntVar(&s.Limits.RequestBurst, "request-burst", s.Limits.RequestBurst,
		"requests that each user may make at once")
	flags.IntVar(&s.Limits.Watches, "watches-per-caller", s.Limits.Watches,
		"open watches of each user on one replica (0: no limit)")
}

func (c Config) settingsSchema() settings.Schema[Settings] {
	return settings.Schema[Settings]{
		ConfigMap: "odf-topology-settings", Bind: BindSettings, Validate: c.validateSettings,
	}
}

func (c Config) validateSettings(s Settings) error {
	switch {
	case s.MCO.Version != "" && !isVersion(s.MCO.Version):
		return fmt.Errorf("mco-version %q is not a version such as 4.21", s.MCO.Version)
	case min(s.Limits.RequestsPerSecond, s.Limits.RequestBurst, s.Limits.Watches) < 0:
		return errors.New("requests-per-second, request-burst and watches-per-caller cannot be negative")
	case len(s.CopyNamespaces) > 0 && !c.Gates.Enabled(clientInfoCopies):
		return fmt.Errorf("copy-namespaces needs --feature-gates=%s=true", clientInfoCopies)
	}
	for _, namespace := range s.CopyNamespaces {
		if len(validation.IsDNS1123Label(namespace)) > 0 {
			return fmt.Errorf("copy-namespaces: %q is not the name of a namespace", namespace)
		}
	}
	return nil
}

func (c Config) validate() error {
	switch {
	case c.Auth != AuthKubernetes && c.Auth != AuthNone:
		return fmt.Errorf("--auth is %s or %s, not %q", AuthKubernetes, AuthNone, c.Auth)
	case c.AuthGrace < 0:
		return errors.New("--auth-grace cannot be negative")
	case c.ShutdownDelay < 0:
		return errors.New("--shutdown-delay cannot be negative")
	case (c.TLSCertFile == "") != (c.TLSKeyFile == ""):
		return errors.New("--tls-cert-file and --tls-private-key-file go together")
	case web.IsLoopback(c.Listen):
		return nil
	case c.Auth == AuthNone:
		return fmt.Errorf("--auth=none works on loopback only, and --listen is %q", c.Listen)
	case c.TLSCertFile == "":
		return fmt.Errorf("plain HTTP works on loopback only, and --listen is %q: give --tls-cert-file and "+
			"--tls-private-key-file", c.Listen)
	}
	return nil
}

// isVersion also holds the text to the length and the letters of a label, since it is stored.
func isVersion(text string) bool {
	return inventory.IsVersion(text) && len(validation.IsValidLabelValue(strings.ReplaceAll(text, "+", "-"))) == 0
}
