//go:build integration

// Package e2e_test runs the whole product on the demo's fleet, and looks at it only from outside.
package e2e_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

// The tests take turns on one fleet, and each leaves the sample as it found it.
var (
	world   *fleet.Fleet
	spokes  map[string]*fleet.Spoke
	service *standin.Pod
)

func TestMain(m *testing.M) {
	if err := withFleet(m.Run); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func withFleet(run func() int) (err error) {
	ctx := context.Background()
	world, err = fleet.Start(ctx)
	if err != nil {
		return err
	}
	defer world.Close()
	spokes, err = world.AddSample(ctx, func(string) {})
	if err != nil {
		return fmt.Errorf("%w\n%s", err, world.Logs())
	}
	address, err := process.FreeAddress()
	if err != nil {
		return err
	}
	service, err = world.ServeOpenly(ctx, address)
	if err != nil {
		return err
	}
	if run() != 0 {
		fmt.Println(world.Logs())
	}
	return nil
}

// get asks the service for a route under /api/v1.
func get[T any](t require.TestingT, route string) (answer T) {
	response, err := http.Get("http://" + service.Address + "/api/v1" + route)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, response.StatusCode, "%s", body)
	require.NoError(t, json.Unmarshal(body, &answer))
	return answer
}

func applyOnHub(t *testing.T, manifests ...string) {
	t.Helper()
	require.NoError(t, world.Hub.Apply(t.Context(), odftest.Join(manifests...)))
}

func deleteOnHub(t *testing.T, manifests ...string) {
	t.Helper()
	require.NoError(t, world.Hub.Delete(context.Background(), odftest.Join(manifests...)))
}
