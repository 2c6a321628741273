//go:build integration

package e2e_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

// The leader's heartbeat, once a second, is the evidence behind Collected-At. A standby needs no such thing.
func TestAStandbySeldomAsksTheHub(t *testing.T) {
	address, err := process.FreeAddress()
	require.NoError(t, err)
	standby, err := world.ServeOpenly(t.Context(), address)
	require.NoError(t, err)
	defer func() { require.NoError(t, standby.Stop()) }()
	probes := func() (count int) {
		requests, err := world.Hub.Requests()
		require.NoError(t, err)
		for _, request := range requests {
			if request.Name == "kube-system" && isOurAccount.MatchString(request.User) {
				count++
			}
		}
		return count
	}

	began := time.Now()
	before := probes()
	idleUntil := time.Now().Add(6 * time.Second)
	eventually.Holds(t, func(t eventually.T) {
		response, err := http.Get("http://" + address + "/api/v1/clusters")
		require.NoError(t, err)
		defer response.Body.Close()
		collectedAt, err := time.Parse(time.RFC3339, response.Header.Get("Collected-At"))
		require.NoError(t, err)
		require.True(t, collectedAt.After(idleUntil))
	})
	made, seconds := probes()-before, time.Since(began).Seconds()
	t.Logf("%d requests in %.1f s", made, seconds)
	require.True(t, get[api.Status](t, "/status").Collector, "the first replica still leads")
	require.NotZero(t, made)
	require.LessOrEqual(t, float64(made), (seconds+1)+(seconds/5+1))
}
