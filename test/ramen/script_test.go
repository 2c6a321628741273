//go:build ramen

package ramen

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/lab"
	. "github.com/odf-topology/odf-topology/test/harness/recording"
	"github.com/odf-topology/odf-topology/test/harness/servers"
)

var (
	asksToConfirm = regexp.MustCompile(`run this again with (MANUAL_STEPS_DONE=\S+)`)
	asksToCleanUp = regexp.MustCompile(`By hand: .*On (\w+), delete its workload`)
)

// followRunbook runs the script that drtopo prints, as a person would: whenever it stops at a step by hand, they do
// what it says, and run it again.
func (r *run) followRunbook(args ...string) {
	r.t.Helper()
	script, complaint := r.drtopo(append([]string{"--server=" + r.Hub().Service, "runbook", "-o", "sh"}, args...)...)
	require.Contains(r.t, string(script), "patch", complaint)
	for confirmed := "MANUAL_STEPS_DONE="; ; {
		output, err := r.sh(string(script), confirmed, "WAIT_SECONDS=360")
		r.t.Logf("with %s the script says:\n%s", confirmed, output)
		again := asksToConfirm.FindStringSubmatch(output)
		if again == nil {
			require.NoError(r.t, err)
			return
		}
		require.NotEqual(r.t, confirmed, again[1], "it asks for a step that is confirmed")
		if cleanUp := asksToCleanUp.FindStringSubmatch(output); cleanUp != nil {
			r.cleanUp(map[string]*lab.Site{East: r.East, West: r.West}[cleanUp[1]])
		}
		confirmed = again[1]
	}
}

func (r *run) cleanUp(site *lab.Site) {
	require.True(r.t, r.awaitsCleanUpOn(site), "the script has the workload deleted on %s, unasked by Ramen", site.Name)
	site.DeleteWorkload()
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
