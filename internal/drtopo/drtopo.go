// Package drtopo is the drtopo command. It asks every question through one client: of the service, or of the same
// REST handler run in this process on files or on what it gathers.
// It must not import the collector, or apply a rule itself.
package drtopo

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/odf-topology/odf-topology/internal/drtopo/output"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/internal/kube/cli"
)

// The exit statuses.
const (
	exitAnswered = iota
	exitNegative
	exitUnanswered
)

// errNegative ends a command that has printed its answer, which was no.
var errNegative = errors.New("the answer is negative")

// program is one run of the command.
type program struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	remote remote
	from   []string
	direct bool
	mco    facts.MCOSettings
	at     moment
	output string

	service *service.Client
	printer *output.Printer
	// absentKinds are those whose objects are not known, as when the files hold none.
	absentKinds []string
	// damage is set when some input could not be read. The answer is then printed, but counts as none.
	damage error
}

// Run runs the command line, whose first word is the program, and returns the exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	p := &program{stdin: stdin, stdout: stdout, stderr: stderr, printer: newPrinter(stdout)}
	root := p.rootCommand()
	if plugin, ok := strings.CutPrefix(strings.TrimSuffix(filepath.Base(args[0]), ".exe"), "kubectl-"); ok {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl " + plugin}
	}
	root.SetArgs(args[1:])
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := cli.Execute(root)
	if failed := p.printer.Flush(); failed != nil {
		err = failed
	}
	if p.damage != nil && (err == nil || errors.Is(err, errNegative)) {
		err = p.damage
	} else if p.damage != nil {
		err = fmt.Errorf("%w; %w", p.damage, err)
	}
	switch {
	case err == nil:
		return exitAnswered
	case errors.Is(err, errNegative):
		return exitNegative
	}
	p.tell("drtopo: " + strings.Join(strings.Fields(err.Error()), " "))
	return exitUnanswered
}

func (p *program) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "drtopo",
		Short: "Ask whether your applications would come back if a site were lost",
		Long: "Ask whether your applications would come back if a site were lost, which cluster stores its data\n" +
			"where, and with whom it can pair for disaster recovery.\n" +
			"Answers come from the hub itself (--direct), from the service (--server), or from files such as a\n" +
			"must-gather (--from).\n\n" +
			"The exit status is 0, or 1 for a negative answer, or 2 when there is no answer or the input is damaged.",
		Example: "  drtopo --direct status\n" +
			"  drtopo --server https://odf-topology.apps.hub.example.com runbook --down\n" +
			"  drtopo --from must-gather.tar.gz check east west\n" +
			"  drtopo --from hub/ --from east=odf-info.yaml topology",
	}
	flags := root.PersistentFlags()
	p.remote.bind(flags)
	flags.StringArrayVar(&p.from, "from", nil,
		"a file, folder or archive to answer from, or - for standard input; NAME=PATH names a spoke's cluster "+
			"(repeatable)")
	flags.BoolVar(&p.direct, "direct", false, "read the hub through the kubeconfig, with no service")
	flags.StringVar(&p.mco.Version, "mco-version", "",
		"with --from or --direct: MCO's version, such as 4.21 (unset: read from its CSV)")
	flags.Var(&p.mco.Source, "client-info-source", "with --from or --direct: "+facts.ClientInfoSourceUsage)
	flags.Var(&p.at, "at",
		"answer as of this time, such as '2026-03-01 08:30' or 2h; with --from, the time that lag is measured at")
	flags.StringVarP(&p.output, "output", "o", formatTable,
		"table, wide, json or yaml; for lists also name or csv, for runbook sh, and for topology mermaid")
	completeWith(root, "output", formatTable, formatWide, formatName, formatJSON, formatYAML, formatCSV, formatShell,
		formatMermaid)
	flags.BoolVar(&p.printer.NoHeaders, "no-headers", false, "print tables without their headings")

	addGroup(root, "Start here",
		p.statusCommand(), p.impactCommand(), p.runbookCommand(), p.applicationsCommand(), p.findingsCommand())
	addGroup(root, "The fleet",
		p.describeCommand(), p.clustersCommand(), p.providersCommand(), p.clientsCommand(), p.pairsCommand(),
		p.policiesCommand(), p.coverageCommand(), p.topologyCommand(), p.clientInfoCommand())
	addGroup(root, "Setting up DR", p.candidatesCommand(), p.checkCommand(), p.validateCommand())
	addGroup(root, "The past, and files",
		p.changesCommand(), p.diffCommand(), p.actionsCommand(), p.reportCommand(), p.gatherCommand(), p.serveCommand())
	root.AddCommand(p.explainCommand(), p.versionCommand())
	restrictFlags(root)
	return root
}

func init() { cobra.EnableCommandSorting = false }

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// tell writes a line beside the answer.
func (p *program) tell(line string) { _, _ = fmt.Fprintln(p.stderr, output.Escape(line)) }

func newPrinter(out io.Writer) *output.Printer {
	printer := output.New(out, isTerminal(out) && os.Getenv("NO_COLOR") == "")
	printer.Terminal = isTerminal(out)
	if printer.Terminal {
		printer.Width, _, _ = term.GetSize(int(out.(*os.File).Fd())) // With no width, nothing is fitted.
	}
	return printer
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" // A descriptor is small.
}
