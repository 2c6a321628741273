package script_test

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/pkg/aggregate/runbook/script"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

const readsNames = "#!/bin/sh\nset -- $(cat)\n"

// shellFor gives a script with a step for each batch of names. Its kubectl is the given shell code, with the names as
// its arguments.
func shellFor(t *testing.T, kubectl string, batches ...string) *exec.Cmd {
	s := script.Script{Preamble: []string{"A test."}}
	for _, batch := range batches {
		step := script.Step{ID: batch, Title: batch}
		for name := range strings.FieldsSeq(batch) {
			s.Objects = append(s.Objects, script.Object{Key: name, Name: name, Outcome: "Done"})
			step.Tasks = append(step.Tasks, script.Task{
				Subjects: []string{name}, Shared: "kubectl", Argument: "apps/" + name, Manifest: "%.0s%s ",
			})
		}
		s.Steps = append(s.Steps, step)
	}
	s.Queries = []string{"echo " + s.Objects[0].Key}
	text, err := s.Write()
	require.NoError(t, err)
	shell := exec.CommandContext(t.Context(), "sh", "-c", text)
	shell.Dir, shell.SysProcAttr = t.TempDir(), &syscall.SysProcAttr{Setsid: true}
	shell.Env = []string{"PATH=" + shell.Dir + ":" + os.Getenv("PATH")}
	require.NoError(t, os.WriteFile(filepath.Join(shell.Dir, "kubectl"), []byte(readsNames+kubectl), 0o700))
	return shell
}

func TestBatchesRunSideBySide(t *testing.T) {
	const awaitsBoth = `touch "$1"
for _ in $(seq 600); do [ -e a ] && [ -e b ] && exit; sleep 0.1; done; exit 1`
	shell := shellFor(t, `echo "$*" >>calls; `+awaitsBoth, strings.Fields("a b c d e f g h i j k")...)
	output, err := shell.Output()
	require.NoError(t, err)
	require.Equal(t, 11, strings.Count(string(output), ": Done\n"))
	calls, err := os.ReadFile(filepath.Join(shell.Dir, "calls"))
	require.NoError(t, err)
	require.Len(t, strings.Fields(string(calls)), 11, "none had to be tried again")
}

func TestAFailedBatchFailsOnlyTheTaskAtFault(t *testing.T) {
	output, err := shellFor(t, `case "$*" in *bad*) echo refused >&2; exit 1;; esac`, "a bad c", "d").Output()
	require.Error(t, err)
	require.Equal(t, "a: Done\nbad: Failed at step 1. a bad c: refused\nc: Done\nd: Done\n", string(output))
}

func TestStoppingTheScriptEndsARequestThatHangs(t *testing.T) {
	// A shell cannot trap a signal that its parent ignores.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	defer signal.Reset(os.Interrupt)
	stopWith(t, func(pid int) error { return syscall.Kill(-pid, syscall.SIGINT) }) // As a terminal does.
	stopWith(t, func(pid int) error { return syscall.Kill(pid, syscall.SIGTERM) })
}

func stopWith(t *testing.T, stop func(pid int) error) {
	shell := shellFor(t, `echo $$ >pid; exec sleep 120`, "a")
	require.NoError(t, shell.Start())
	var pid int
	eventually.Holds(t, func(t eventually.T) {
		text, _ := os.ReadFile(filepath.Join(shell.Dir, "pid"))
		var err error
		pid, err = strconv.Atoi(strings.TrimSpace(string(text)))
		require.NoError(t, err)
	})
	require.NoError(t, stop(shell.Process.Pid))
	require.Error(t, shell.Wait())
	eventually.Holds(t, func(t eventually.T) {
		command, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
		require.Empty(t, command)
	})
}
