//go:build integration

package bench

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
)

const hangFor, outageFor = 12 * time.Second, 150 * time.Second

// standby starts another replica, and waits until it has listed the hub.
func (h *hubBench) standby() *service {
	s := h.serve(h.hub.Kubeconfig, h.databaseURL)
	h.until(100*time.Millisecond, func() bool { return strings.Contains(s.Log(), "as a standby") })
	return s
}

func (s *service) isCurrent() bool {
	status := read[api.Status](s, "/api/v1/status")
	isDegraded := slices.ContainsFunc(status.Conditions, func(c api.Condition) bool {
		return c.Type == "Degraded" && c.Status != "False"
	})
	return !isDegraded && status.CollectedAt != nil && time.Since(*status.CollectedAt) < 3*time.Second
}

// recovery runs two replicas, as the chart does. It returns the one that is left.
func (h *hubBench) recovery(leader *service) *service {
	standby := h.standby()
	note("A start on a full database, to ready", round(standby.startup))
	now, peak := residentMiB(h.B, standby.PID())
	note("Memory of a standby, now and at its peak", fmt.Sprint(now, ", ", peak, " MiB"))

	h.postgres.Signal(syscall.SIGSTOP)
	mark := h.change(1)
	time.Sleep(hangFor)
	h.postgres.Signal(syscall.SIGCONT)
	note("Postgres is back after a 12 s hang, until both are current", round(timed(func() {
		for _, replica := range []*service{leader, standby} {
			replica.poll("/api/v1/clusters/"+name(1), mark)
			h.until(10*time.Millisecond, replica.isCurrent)
		}
	})))

	if read[api.Status](standby, "/api/v1/status").Collector {
		leader, standby = standby, leader
	}
	leader.Kill()
	note("The collector dies, until a new edit shows",
		round(timed(func() { standby.poll("/api/v1/clusters/"+name(2), h.change(2)) })))
	return standby
}

// hubOutage freezes the API server for so long that every connection to it is given up.
func (h *hubBench) hubOutage(s *service) {
	h.hubIsUp.Lock()
	require.NoError(h, h.hub.Pause())
	time.Sleep(outageFor)
	require.NoError(h, h.hub.Resume())
	h.hubIsUp.Unlock()
	within("The API server is back after 150 s, until answers are current", timed(func() {
		mark := h.change(0)
		h.until(10*time.Millisecond, func() bool { return s.fetch("/api/v1/status", io.Discard) == nil })
		s.poll("/api/v1/clusters/"+name(0), mark)
		h.until(10*time.Millisecond, s.isCurrent)
	}), 5*time.Second)
}
