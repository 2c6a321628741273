package probes

import (
	"errors"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/process"
)

func TestAProgramThatIsNotReadyIsStillAlive(t *testing.T) {
	address, err := process.FreeAddress()
	require.NoError(t, err)
	stop, err := Listen(address, func() error { return errors.New("not yet") })
	require.NoError(t, err)
	defer stop()
	get := func(path string) error {
		return process.Answers(http.DefaultClient, "http://"+address+path)(t.Context())
	}
	require.NoError(t, get("/healthz"))
	require.ErrorContains(t, get("/readyz"), "503")
	stop()
	require.Error(t, get("/healthz"))
}
