// Package database gives tests a real PostgreSQL that they can crash, freeze and restore. Only tests may import it.
package database

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/hub/localpg"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/servers"
)

// Server is one PostgreSQL.
type Server struct {
	*localpg.Server
	dir, programs string
}

// Start starts a server in a new folder. Close removes it.
func Start(ctx context.Context) (s *Server, err error) {
	s = &Server{}
	s.programs, err = servers.PostgresDir()
	if err != nil {
		return nil, err
	}
	s.dir, err = os.MkdirTemp("", "odf-topology-postgres-")
	if err != nil {
		return nil, err
	}
	if err := os.Setenv("PATH", s.programs+string(os.PathListSeparator)+os.Getenv("PATH")); err != nil {
		return nil, err
	}
	s.Server, err = localpg.Start(ctx, localpg.Options{Dir: s.dir})
	return s, err
}

// New starts a server for the length of a test.
func New(t testing.TB) *Server {
	t.Helper()
	s, err := Start(t.Context())
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

// Close stops the server and removes its data.
func (s *Server) Close() {
	s.Signal(syscall.SIGCONT)
	s.Stop()
	_ = os.RemoveAll(s.dir)
}

// NewDatabase makes an empty database, and returns its URL.
func (s *Server) NewDatabase(t testing.TB) string {
	t.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	Exec(t, s.URL(), "CREATE DATABASE "+name)
	return strings.Replace(s.URL(), "/postgres?", "/"+name+"?", 1)
}

// Signal reaches the postmaster and all its children: SIGSTOP makes the server hang with its connections open.
func (s *Server) Signal(signal syscall.Signal) {
	select {
	case <-s.Exited():
		return
	default:
	}
	// The postmaster is stopped first, so that it starts no child that would be missed.
	_ = syscall.Kill(s.PID(), syscall.SIGSTOP)
	for _, pid := range s.Children() {
		_ = syscall.Kill(pid, signal)
	}
	_ = syscall.Kill(s.PID(), signal)
}

// Children lists the postmaster's child processes.
func (s *Server) Children() (pids []int) {
	isChild := fmt.Appendf(nil, "\nPPid:\t%d\n", s.PID())
	files, _ := filepath.Glob("/proc/[0-9]*/status") // The pattern is valid.
	for _, file := range files {
		status, _ := os.ReadFile(file) // The process may have ended.
		pid, err := strconv.Atoi(filepath.Base(filepath.Dir(file)))
		if err == nil && bytes.Contains(status, isChild) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// Crash kills the server with no shutdown.
func (s *Server) Crash() {
	s.Signal(syscall.SIGKILL)
	<-s.Exited()
	s.Stop()
}

// FillDisk makes each write to a file fail, as on a full volume. PostgreSQL then panics at its next commit, and cannot
// start again. Crash and Recover end that.
func (s *Server) FillDisk(t testing.TB) {
	t.Helper()
	postmaster, err := os.Stat(fmt.Sprint("/proc/", s.PID()))
	require.NoError(t, err)
	limit := func(pid int) error {
		command := exec.CommandContext(t.Context(), "prlimit", "--fsize=0", "--pid", strconv.Itoa(pid))
		// In a container, root may not set the limits of another user.
		if owner := postmaster.Sys().(*syscall.Stat_t); os.Geteuid() == 0 {
			command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
		}
		return command.Run()
	}
	require.NoError(t, limit(s.PID()))
	for _, pid := range s.Children() {
		_ = limit(pid) // It may have ended.
	}
}

// FillTable has a table refuse new rows with PostgreSQL's error for a full disk. Rows can still be updated, as they can
// on a full volume while their pages have room and the WAL lies elsewhere.
func FillTable(t testing.TB, url, table string) (free func()) {
	t.Helper()
	Exec(t, url, `CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
		RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$;
		CREATE TRIGGER no_space BEFORE INSERT ON `+table+` EXECUTE FUNCTION no_space()`)
	return func() { Exec(t, url, "DROP FUNCTION no_space CASCADE") }
}

// Recover starts a crashed server again, on the same port.
func (s *Server) Recover(t testing.TB) {
	t.Helper()
	eventually.Holds(t, func(attempt eventually.T) {
		again, err := localpg.Start(t.Context(), localpg.Options{Dir: s.dir, Port: s.Port()})
		require.NoError(attempt, err)
		s.Server = again
	})
}

// Dump saves a database, and returns a function that puts it back as the manual says to.
func (s *Server) Dump(t testing.TB, url string) (restore func()) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "dump")
	run := func(program string, args ...string) error {
		if output, err := exec.CommandContext(t.Context(), filepath.Join(s.programs, program), args...).
			CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w: %s", program, err, output)
		}
		return nil
	}
	require.NoError(t, run("pg_dump", "--format=custom", "--file", file, url))
	return func() {
		// It can lose a deadlock against a running replica, and then changes nothing.
		eventually.Holds(t, func(t eventually.T) {
			require.NoError(t, run("pg_restore", "--clean", "--if-exists", "--single-transaction", "--dbname", url,
				file))
		})
	}
}

// Connect opens a connection for the length of a test.
func Connect(t testing.TB, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.WithoutCancel(t.Context())) })
	return conn
}

// Exec runs statements on a connection of their own. It tries again after losing a deadlock to a running replica.
func Exec(t testing.TB, url, sql string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	for {
		_, err = conn.Exec(t.Context(), sql)
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || refusal.Code != pgerrcode.DeadlockDetected {
			break
		}
	}
	require.NoError(t, err)
}
