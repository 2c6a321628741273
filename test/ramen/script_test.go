//go:build ramen

package ramen

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/lab"
	"github.com/odf-topology/odf-topology/test/harness/servers"
)

// followRunbook runs the script that drtopo prints. Meanwhile a person cleans up wherever Ramen asks for it.
func (r *run) followRunbook(args ...string) {
	r.t.Helper()
	script, complaint := r.drtopo(append([]string{"--server=" + r.Hub().Service, "runbook", "-o", "sh"}, args...)...)
	require.Contains(r.t, string(script), "patch", complaint)
	var output string
	ended := make(chan error, 1)
	go func() {
		var err error
		output, err = r.sh(string(script), "MANUAL_STEPS_DONE=yes")
		ended <- err
	}()
	r.Await("the script's end", func() bool {
		for _, site := range []*lab.Site{r.East, r.West} {
			if truth := site.Truth(); truth.Up && truth.Workload != "" && r.awaitsCleanUpOn(site) {
				site.DeleteWorkload()
			}
		}
		return len(ended) > 0
	})
	require.NoError(r.t, <-ended, output)
}

func (r *run) sh(script string, env ...string) (string, error) {
	kubectl, err := servers.Find("kubectl")
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(r.t.Context(), 15*time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "sh")
	shell.Env = append(append(os.Environ(), env...), "KUBECONFIG="+r.Hub().Kubeconfig, "HOME="+r.t.TempDir(),
		"PATH="+filepath.Dir(kubectl)+":"+os.Getenv("PATH"))
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // On a terminal it would wait for Enter.
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }
	shell.Stdin = strings.NewReader(script)
	output, err := shell.CombinedOutput()
	return string(output), err
}

func (r *run) awaitsCleanUpOn(site *lab.Site) bool {
	return r.Status().Progression == "WaitOnUserToCleanUp" && r.Truth().Placement != site.Name
}
