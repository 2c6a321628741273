package drtopo

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/odf-topology/odf-topology/internal/kube/cli"
)

const completionTimeout = 5 * time.Second

// fullPage is the API's largest, so that most lists take one request.
var fullPage = new(5000)

// filter is a flag for a parameter that is nil until it is given. It takes its choices, if any, in either case.
type filter[T ~string] struct {
	value   **T
	choices []T
}

func (filter[T]) Type() string { return "string" }

func (f filter[T]) String() string {
	if *f.value == nil {
		return ""
	}
	return string(**f.value)
}

func (f filter[T]) Set(text string) error {
	value := T(text)
	if i := slices.IndexFunc(f.choices, func(choice T) bool {
		return strings.EqualFold(string(choice), text)
	}); i >= 0 {
		value = f.choices[i]
	} else if len(f.choices) > 0 {
		return fmt.Errorf("it is one of %v", f.choices)
	}
	*f.value = &value
	return nil
}

func addFilter[T ~string](cmd *cobra.Command, value **T, name, usage string, choices ...T) {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	if len(words) > 0 {
		usage += ": " + strings.Join(words, ", ")
	}
	cmd.Flags().Var(filter[T]{value, choices}, name, usage)
	completeWith(cmd, name, words...)
}

func (p *program) addClusterFilter(cmd *cobra.Command, value **string, name, usage string) {
	cmd.Flags().Var(filter[string]{value: value}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, p.completeCluster) // It fails only for a flag that is not there.
}

// addApplicationFlags adds -n and --apps.
func addApplicationFlags(cmd *cobra.Command, namespace, selector **string) {
	cmd.Flags().VarP(filter[string]{value: namespace}, "namespace", "n", "only DRPlacementControls in this namespace")
	cmd.Flags().Var(filter[string]{value: selector}, "apps",
		"only DRPlacementControls with these labels, such as tier=1")
}

// addApplicationListFlags is for a list of applications, where -l selects those.
func addApplicationListFlags(cmd *cobra.Command, namespace, selector **string) {
	addApplicationFlags(cmd, namespace, selector)
	cmd.Flags().VarP(filter[string]{value: selector}, "selector", "l", "the same as --apps")
	cmd.MarkFlagsMutuallyExclusive("apps", "selector")
	cmd.PreRun = func(cmd *cobra.Command, _ []string) {
		if cmd.Flag("all-namespaces").Value.String() == "true" {
			*namespace = nil // As in kubectl.
		}
	}
}

// once is a flag that refuses a second value, which would otherwise replace the first in silence.
type once struct {
	pflag.Value
	given *string
}

func (o *once) Set(text string) error {
	// Cobra parses the line twice when it completes.
	if o.given != nil && *o.given != text {
		return fmt.Errorf("it is given twice, and takes one value: the first is %q", *o.given)
	}
	o.given = &text
	return o.Value.Set(text)
}

// valueOf gives the value that a flag was declared with.
func valueOf(flag *pflag.Flag) pflag.Value {
	if wrapped, ok := flag.Value.(*once); ok {
		return wrapped.Value
	}
	return flag.Value
}

// restrictFlags lets a flag be given once, and keeps the environment from choosing what is asked. A variable that was
// exported long ago would otherwise leave applications out of a runbook.
func restrictFlags(root *cobra.Command) {
	for _, cmd := range append(root.Commands(), root) {
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if _, repeats := flag.Value.(pflag.SliceValue); !repeats {
				flag.Value = &once{Value: flag.Value}
			}
			if cmd != root && flag.Name != "listen" || flag.Name == "at" {
				cli.KeepFromEnvironment(flag)
			}
		})
	}
}

// announceEnvironment names each variable that changes the answer, or that may be expected to.
func (p *program) announceEnvironment(cmd *cobra.Command) {
	sources := []string{"client-info-source", "direct", "from", "mco-version"}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		name := cli.EnvName(flag.Name)
		if value, taken := cli.FromEnvironment(flag); taken && slices.Contains(sources, flag.Name) {
			p.tell(fmt.Sprintf("Using --%s=%s from %s", flag.Name, value, name))
		} else if cli.IsKeptFromEnvironment(flag) && !flag.Changed && os.Getenv(name) != "" {
			p.tell(fmt.Sprintf("Ignoring %s: --%s is taken only from the command line", name, flag.Name))
		}
	})
}

func completeWith(cmd *cobra.Command, flag string, words ...string) {
	// As above.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func (p *program) completeCluster(
	cmd *cobra.Command, given []string, typed string,
) ([]string, cobra.ShellCompDirective) {
	ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
	defer cancel()
	// Cobra runs no hook before it completes, so the environment has not been read.
	p.remote.server = cmp.Or(p.remote.server, os.Getenv(cli.EnvName("server")))
	p.stdin, p.stderr = strings.NewReader(""), io.Discard
	if p.connect(ctx) != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return slices.DeleteFunc(p.clusterNames(ctx), func(name string) bool {
		return !strings.HasPrefix(name, typed) || slices.Contains(given, name)
	}), cobra.ShellCompDirectiveNoFileComp
}
