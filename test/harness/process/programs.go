package process

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/servers"
)

// builtVariable names a folder of programs that are already built. make sets it.
const builtVariable = "ODF_TOPOLOGY_BIN"

var builds sync.Map // Program name to its func() (string, error).

// Program returns the path of one of our programs, such as "hub", building it if make has not.
func Program(name string) (string, error) {
	if dir := os.Getenv(builtVariable); dir != "" {
		return exec.LookPath(filepath.Join(dir, name))
	}
	once, _ := builds.LoadOrStore(name, sync.OnceValues(func() (string, error) { return build(name) }))
	return once.(func() (string, error))()
}

func build(name string) (string, error) {
	root, err := servers.Root()
	if err != nil {
		return "", err
	}
	// Test packages run side by side, and would otherwise link the same file at once.
	source, err := os.Open(filepath.Join(root, "cmd", name))
	if err != nil {
		return "", fmt.Errorf("build %s: %w", name, err)
	}
	defer source.Close()
	if err := syscall.Flock(int(source.Fd()), syscall.LOCK_EX); err != nil {
		return "", fmt.Errorf("lock the build of %s: %w", name, err)
	}
	path := filepath.Join(root, "bin", name)
	if underRaceDetector() {
		path = filepath.Join(root, ".local", "race", name)
	}
	cmd := exec.Command("go", "build", fmt.Sprint("-race=", underRaceDetector()), "-ldflags=-s -w", "-o", path,
		"./cmd/"+name)
	cmd.Dir = root
	if !underRaceDetector() {
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0") // As make builds them: the image has no C library.
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s: %w\n%s", name, err, output)
	}
	return path, nil
}

// Run starts one of our programs for the length of a test.
func Run(t testing.TB, name string, args ...string) *Process {
	t.Helper()
	return RunWithEnv(t, nil, name, args...)
}

// RunWithEnv is Run with more variables, as NAME=value. If the test fails, it shows the log's end.
// A race report in the log fails the test.
func RunWithEnv(t testing.TB, env []string, name string, args ...string) *Process {
	t.Helper()
	path, err := Program(name)
	require.NoError(t, err)
	env = append([]string{"GORACE=atexit_sleep_ms=0"}, env...) // A race build would wait a second at each exit.
	p, err := Start(Spec{Path: path, Args: args, Env: env, LogFile: filepath.Join(t.TempDir(), name+".log")})
	require.NoError(t, err)
	t.Cleanup(func() {
		_ = p.Stop() // Tests that care about the exit status ask for it themselves.
		if report := raceReport(p.Log()); report != "" {
			t.Errorf("%s has a data race:\n%s", name, report)
		}
		if t.Failed() {
			t.Logf("log of %s %v:\n%s", name, args, p.Tail())
		}
	})
	return p
}
