//go:build integration

// This file's name puts it last, because it moves the fleet's applications.

package e2e_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

func TestTheDemosOutage(t *testing.T) {
	dir := folderWithPrograms(t)
	shows := func(command, want string) {
		t.Helper()
		eventually.Holds(t, func(c eventually.T) { require.Regexp(c, want, runSample(t, dir, command)) })
	}
	world.PlayOutages(t.Context(), spokes, 200*time.Millisecond)

	runSample(t, dir, "kubectl label managedcluster east east-apps power=off")
	shows("drtopo status", `(?s)^Down: +east, east-apps.*States: +3 Down`)
	require.Contains(t, runSample(t, dir, "drtopo runbook east -o sh | sh; echo status $?"),
		"billing/billing: Serves on west\ncatalog/catalog: Serves on west-apps\norders/orders: Serves on west-apps\n"+
			"status 0")
	shows("drtopo impact east", `billing +west .*CleaningUp`)

	runSample(t, dir, "kubectl label managedcluster east east-apps power-")
	shows("drtopo applications", `billing +west +Protected.*\n.*catalog +west-apps +Protected`)
	require.Contains(t, runSample(t, dir, "drtopo runbook east --back -o sh | sh; echo status $?"),
		"orders/orders: Serves on east-apps\nstatus 0")
	shows("drtopo applications", `billing +east +Protected`)
}
