package agent

import (
	"errors"
	"fmt"
	"log/slog"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/odf-topology/odf-topology/internal/kube/cli"
	"github.com/odf-topology/odf-topology/internal/kube/settings"
	"github.com/odf-topology/odf-topology/internal/odf"
)

// The values of --odf-info.
const (
	modeAuto    = "auto"
	modeObserve = "observe"
)

// Settings are what can change while the agent runs.
type Settings struct {
	LogLevel slog.Level
	Mode     string
	// Namespaces limits where odf-info is looked for. Use it where people who should not define
	// the cluster's storage can create ConfigMaps.
	Namespaces []string
	// Provisioners select the StorageClasses to report. They match as substrings, as in the DR console.
	Provisioners []string
}

// DefaultSettings returns the settings of an agent that was given none.
func DefaultSettings() Settings {
	return Settings{Mode: modeAuto, Provisioners: odf.DRProvisioners()}
}

// BindSettings adds a flag for each setting.
func BindSettings(flags *pflag.FlagSet, s *Settings) {
	cli.LogLevelFlag(flags, &s.LogLevel)
	flags.StringVar(&s.Mode, "odf-info", s.Mode,
		"auto writes odf-info and its claim where nobody else does; observe never writes them")
	flags.StringSliceVar(&s.Namespaces, "odf-namespaces", s.Namespaces,
		"the only namespaces in which odf-info counts (default wherever ODF is)")
	flags.StringSliceVar(&s.Provisioners, "provisioners", s.Provisioners,
		"report the StorageClasses whose provisioner contains one of these")
}

var settingsSchema = settings.Schema[Settings]{
	ConfigMap: "odf-topology-agent-settings", Bind: BindSettings, Validate: Settings.validate,
}

func (s Settings) validate() error {
	if s.Mode != modeAuto && s.Mode != modeObserve {
		return fmt.Errorf("odf-info is %q: use auto or observe", s.Mode)
	}
	for _, namespace := range s.Namespaces {
		if err := checkName("odf-namespaces", namespace); err != nil {
			return err
		}
	}
	for _, provisioner := range s.Provisioners {
		if provisioner == "" {
			return errors.New("provisioners has an empty item")
		}
	}
	return nil
}

// checkName checks the name of a namespace, which a cluster's name must also be.
func checkName(setting, name string) error {
	if problems := validation.IsDNS1123Label(name); len(problems) > 0 {
		return fmt.Errorf("%s: %q is not a valid name: %s", setting, name, problems[0])
	}
	return nil
}
