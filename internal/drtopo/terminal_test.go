package drtopo_test

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/drtopo"
	"github.com/odf-topology/odf-topology/test/harness/proxied"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func onTerminal(t *testing.T, columns uint16, fleet story.Part, line string) string {
	t.Setenv("TERM", "xterm")
	screen, terminal, err := pty.Open()
	require.NoError(t, err)
	defer screen.Close()
	require.NoError(t, pty.Setsize(screen, &pty.Winsize{Rows: 24, Cols: columns}))
	manifests := strings.NewReader(story.Manifests(fleet))
	go func() {
		defer terminal.Close()
		drtopo.Run(strings.Fields("drtopo --from - "+line), manifests, terminal, io.Discard)
	}()
	shown, _ := io.ReadAll(screen) // A terminal that is closed gives an error, and no EOF.
	return strings.ReplaceAll(ansi.Strip(string(shown)), "\r", "")
}

func TestTablesFitTheTerminal(t *testing.T) {
	long := strings.Repeat("x", 62)
	fleet := story.Parts{
		proxied.Sample(), story.Provider(long + "a"), story.Provider(long + "b"), story.Regional(long+"a", long+"b"),
		story.Application("late", long+"a", long+"b"),
	}
	for _, line := range []string{
		"clusters", "providers", "clients", "pairs", "findings", "applications", "policies", "client-info",
		"candidates north", "impact metro-a", "status", "describe cluster east", "check east north",
	} {
		for _, columns := range []uint16{80, 100, 132} {
			shown := onTerminal(t, columns, fleet, line)
			require.NotEmpty(t, shown, line)
			for row := range strings.Lines(shown) {
				require.LessOrEqual(t, ansi.StringWidth(row), int(columns), "%s\n%s", line, shown)
			}
		}
	}
}

func TestANarrowTerminalLosesNoWordAndNamesWhatItLeavesOut(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), "") }
	const findings = "findings --no-headers"
	require.Equal(t, words(ask(proxied.Sample(), findings).stdout),
		words(onTerminal(t, 80, proxied.Sample(), findings)))

	require.Contains(t, onTerminal(t, 80, proxied.Sample(), "policies"), "(-o wide adds ")
	const wide = "applications -o wide"
	require.Equal(t, ask(proxied.Sample(), wide).stdout, onTerminal(t, 80, proxied.Sample(), wide))
}

// late ends only after the second that passes before progress is shown.
type late struct{}

func (late) Read([]byte) (int, error) {
	time.Sleep(time.Second)
	return 0, io.EOF
}

func TestALongReadOfOneFileShowsProgressAndClearsIt(t *testing.T) {
	t.Setenv("TERM", "xterm")
	screen, terminal, err := pty.Open()
	require.NoError(t, err)
	defer screen.Close()
	copies := strings.Repeat(`{"kind": "ManagedCluster", "metadata": {"name": "a"}}`, 100)
	input := io.MultiReader(strings.NewReader(copies), late{})
	go func() {
		defer terminal.Close()
		drtopo.Run(strings.Fields("drtopo --from - clusters"), input, io.Discard, terminal)
	}()
	shown := bufio.NewReader(screen)
	first, err := shown.ReadString('\r')
	require.NoError(t, err)
	require.Equal(t, "Reading: file 1, object 1\r", first)
	rest, _ := io.ReadAll(shown) // As in onTerminal.
	require.Contains(t, string(rest), "\x1b[KRead 1 object")
}
