// Package cli holds what the three programs share at start: environment variables, logging, signals and kubeconfigs.
// It must not import the packages that do the programs' work.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/odf-topology/odf-topology/internal/kube/version"
)

// Execute runs a program until it ends or is signalled. A second signal ends the process at once.
// It takes over root's PersistentPreRunE, to fill unset flags from the environment.
func Execute(root *cobra.Command) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	root.Version = version.String()
	root.SilenceUsage, root.SilenceErrors = true, true
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error { return flagsFromEnvironment(cmd.Flags()) }
	root.SetUsageTemplate(root.UsageTemplate() + "\nA setting can also come from the environment: --some-flag is " +
		EnvName("some-flag") + ". What is asked, such as a filter or a time, cannot.\n")
	return root.ExecuteContext(ctx)
}

// Main is Execute for a service: it prints the error, if any, and exits with 1.
func Main(root *cobra.Command) {
	if err := Execute(root); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", root.Name(), err)
		os.Exit(1)
	}
}

// EnvName is the environment variable of a flag.
func EnvName(flag string) string {
	return "ODF_TOPOLOGY_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

const (
	environmentAnnotation = "from-environment"
	commandLineAnnotation = "command-line-only"
)

// KeepFromEnvironment has Execute leave a flag's environment variable unread.
func KeepFromEnvironment(flag *pflag.Flag) {
	if flag.Annotations == nil {
		flag.Annotations = map[string][]string{}
	}
	flag.Annotations[commandLineAnnotation] = nil
}

// IsKeptFromEnvironment reports whether KeepFromEnvironment was called.
func IsKeptFromEnvironment(flag *pflag.Flag) bool {
	_, isKept := flag.Annotations[commandLineAnnotation]
	return isKept
}

// FromEnvironment returns the text that Execute took from a flag's environment variable, if it did.
func FromEnvironment(flag *pflag.Flag) (value string, taken bool) {
	values, taken := flag.Annotations[environmentAnnotation]
	return strings.Join(values, ""), taken
}

func flagsFromEnvironment(flags *pflag.FlagSet) error {
	var errs []error
	flags.VisitAll(func(flag *pflag.Flag) {
		value := os.Getenv(EnvName(flag.Name))
		// ODF_TOPOLOGY_VERSION is a natural name for a script's own use, so cobra's two switches are left out.
		if flag.Changed || value == "" || flag.Name == "help" || flag.Name == "version" ||
			IsKeptFromEnvironment(flag) {
			return
		}
		if err := flags.Set(flag.Name, value); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", EnvName(flag.Name), err))
		}
		errs = append(errs, flags.SetAnnotation(flag.Name, environmentAnnotation, []string{value}))
	})
	return errors.Join(errs...)
}
