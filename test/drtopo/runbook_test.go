//go:build integration

package drtopo

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/standin"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// sh runs a script from standard input, as a pipe from drtopo does.
func (u user) sh(t *testing.T, script string) (output string, err error) {
	shell := exec.CommandContext(t.Context(), "sh")
	shell.Env = append(slices.Clone(u.env), "PATH="+filepath.Dir(u.kubectl)+":"+os.Getenv("PATH"))
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // On a terminal it would wait for Enter.
	shell.Stdin = strings.NewReader(script)
	text, err := shell.CombinedOutput()
	return string(text), err
}

func requireOrder(t *testing.T, phases []string, want ...string) {
	t.Helper()
	require.Equal(t, want, slices.DeleteFunc(slices.Clone(phases), func(phase string) bool {
		return !slices.Contains(want, phase)
	}))
}

func TestTheRunbooksScriptsFailOverAndComeBack(t *testing.T) {
	t.Parallel()
	hub, now := apiserver.New(t, apiserver.HubCRDs...), time.Now().UTC()
	u := userOf(t, hub.Config)
	site := Parts{Provider("east"), External("metro-a", "ceph")}
	metro := func(name string) Thing {
		return Application(name, "metro-a", "metro-b").SyncedAt(now).Set("status.lastGroupSyncTime", nil)
	}
	require.NoError(t, hub.Apply(t.Context(), Manifests(
		MCO(Version), Provider("east").With(Down), Provider("west"), Regional("east", "west"),
		External("metro-a", "ceph").With(Down), External("metro-b", "ceph"), Metro("metro-a", "metro-b"),
		Application("shop", "east", "west").SyncedAt(now), metro("ledger"), metro("payroll"),
		Application("blocked", "east", "west").SyncedAt(now).Reports("PeerReady", "False", "Error", "", now),
	)))
	away, _ := u.run(t, 0, "drtopo --direct runbook --down -o sh")
	specs := func() string {
		text, _ := u.run(t, 0, `get drplacementcontrols -A -o `+
			`jsonpath={range.items[*]}{.metadata.name}:{.spec.action}:{.spec.failoverCluster},{end}`)
		return text
	}

	// The fence is the first command, and fails.
	require.NoError(t, hub.Delete(t.Context(), Manifests(DRCluster("metro-a"))))
	output, err := u.sh(t, away)
	require.Error(t, err, output)
	require.Contains(t, output, "Skipped: apps/blocked (PeerNotReady")
	require.Equal(t, "blocked::,ledger::,payroll::,shop::,", specs(), "it stops at the first failure")
	require.NoError(t, hub.Apply(t.Context(), Manifests(DRCluster("metro-a"))))

	ramen := standin.StartRamen(hub, filepath.Join(t.TempDir(), "ramen.log"))
	t.Cleanup(ramen.Stop)
	runTwice := func(script string) []string {
		output, err := u.sh(t, script)
		require.NoError(t, err, output)
		phases := ramen.Phases()
		output, err = u.sh(t, script)
		require.NoError(t, err, output)
		require.Equal(t, phases, ramen.Phases(), "a second run asks for nothing new")
		return phases
	}
	phases := runTwice(away)
	requireOrder(t, phases, "metro-a Fenced", "ledger FailingOver", "ledger FailedOver")
	requireOrder(t, phases, "metro-a Fenced", "payroll FailingOver", "payroll FailedOver")
	requireOrder(t, phases, "shop FailingOver", "shop FailedOver")
	require.Equal(t, "blocked::,ledger:Failover:metro-b,payroll:Failover:metro-b,shop:Failover:west,", specs())

	tooEarly, _ := u.run(t, 0, "drtopo --direct runbook east metro-a --back")
	require.NotContains(t, tooEarly, "[ ]", "the site is still down")

	require.NoError(t, hub.Apply(t.Context(), Manifests(site)))
	back, _ := u.run(t, 0, "drtopo --direct runbook east metro-a --back -o sh")
	output, err = u.sh(t, back)
	require.Error(t, err, "nobody has checked that the fence can be lifted")
	require.Contains(t, output, "MANUAL_STEPS_DONE=yes")
	require.Equal(t, phases, ramen.Phases())
	phases = runTwice("MANUAL_STEPS_DONE=yes\n" + back)
	requireOrder(t, phases, "metro-a Unfenced", "ledger Relocating", "ledger Relocated")
	requireOrder(t, phases, "shop Relocating", "shop Relocated")
	home, _ := u.run(t, 0, "drtopo --direct applications")
	require.Regexp(t, `ledger +metro-a +Protected.*\n.*payroll +metro-a +Protected.*\n.*shop +east +Protected`, home)
}
