//go:build integration

package localpg

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/servers"
)

func TestDataOutlivesTheServer(t *testing.T) {
	// Under root's home this is a folder that the server's account may not enter by itself.
	private := filepath.Join(t.TempDir(), "private")
	require.NoError(t, os.Mkdir(private, 0o700))
	options := Options{Dir: filepath.Join(private, "data")}

	first, err := Start(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(first.Stop)
	conn, err := pgx.Connect(t.Context(), first.URL())
	require.NoError(t, err)
	_, err = conn.Exec(t.Context(), "CREATE TABLE kept AS SELECT 42 AS answer")
	require.NoError(t, err)

	_, err = Start(t.Context(), options)
	require.ErrorContains(t, err, "in use by another process")

	first.Stop()
	_, err = pgx.Connect(t.Context(), first.URL())
	require.Error(t, err)

	second, err := Start(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(second.Stop)
	conn, err = pgx.Connect(t.Context(), second.URL())
	require.NoError(t, err)
	var answer int
	require.NoError(t, conn.QueryRow(t.Context(), "SELECT answer FROM kept").Scan(&answer))
	require.Equal(t, 42, answer)
}

func TestProgramsOnThePathAreEnough(t *testing.T) {
	installed, err := servers.PostgresDir()
	require.NoError(t, err)
	t.Setenv("PATH", installed)
	folders := offPathFolders
	offPathFolders = nil
	t.Cleanup(func() { offPathFolders = folders })

	server, err := Start(t.Context(), Options{Dir: t.TempDir()})
	require.NoError(t, err)
	server.Stop()
}

func TestNoServerInstalled(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	folders := offPathFolders
	offPathFolders = nil
	t.Cleanup(func() { offPathFolders = folders })

	_, err := Start(t.Context(), Options{Dir: t.TempDir()})
	require.ErrorIs(t, err, ErrNotInstalled)
	require.ErrorContains(t, err, "apt install postgresql")
}
