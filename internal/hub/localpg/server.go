// Package localpg runs a private PostgreSQL from the installed server programs,
// for a service that was given no database. It imports nothing else of this project.
package localpg

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	superuser    = "postgres"
	startTimeout = 2 * time.Minute
	stopTimeout  = 15 * time.Second
)

// Options says where the server lives.
type Options struct {
	// Dir holds the data, the password and the log. It is made if it is missing.
	Dir string
	// Port is the loopback port. Zero takes a free one.
	Port int
}

// Server is a running PostgreSQL that listens on loopback and asks for a password.
type Server struct {
	dir      string
	port     int
	password string
	account  *syscall.Credential
	lock     *os.File
	process  *os.Process
	exited   chan struct{}
	// exitErr may be read once exited is closed.
	exitErr error
}

// Start makes the database if Dir has none, starts it, and waits until it takes connections.
func Start(ctx context.Context, options Options) (*Server, error) {
	dir, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, err
	}
	s := &Server{dir: dir, port: options.Port, exited: make(chan struct{})}
	if err := s.start(ctx); err != nil {
		s.Stop()
		return nil, fmt.Errorf("start a private PostgreSQL: %w", err)
	}
	return s, nil
}

// URL connects to the server as its superuser. It holds the password.
func (s *Server) URL() string {
	address := url.URL{
		Scheme: "postgres", User: url.UserPassword(superuser, s.password),
		Host: net.JoinHostPort("127.0.0.1", strconv.Itoa(s.port)), Path: "postgres", RawQuery: "sslmode=disable",
	}
	return address.String()
}

// Port is the port that the server listens on.
func (s *Server) Port() int { return s.port }

// PID is the postmaster's process ID.
func (s *Server) PID() int { return s.process.Pid }

// Exited is closed when the postmaster has ended.
func (s *Server) Exited() <-chan struct{} { return s.exited }

// LogPath is the server's log file.
func (s *Server) LogPath() string { return filepath.Join(s.dir, "postgres.log") }

// Stop shuts the server down and frees its directory. The data stays.
func (s *Server) Stop() {
	if s.process != nil {
		for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGQUIT, syscall.SIGKILL} {
			_ = s.process.Signal(signal) // It fails only if the process is gone.
			select {
			case <-s.exited:
			case <-time.After(stopTimeout):
			}
		}
	}
	_ = s.lock.Close()
}

func (s *Server) dataDir() string { return filepath.Join(s.dir, "postgres") }

func (s *Server) start(ctx context.Context) (err error) {
	s.account, err = unprivilegedAccount()
	if err != nil {
		return err
	}
	if err := s.lockDir(); err != nil {
		return err
	}
	programs, err := s.findPrograms()
	if err != nil {
		return err
	}
	if err := s.initialize(programs); err != nil {
		return err
	}
	if s.port == 0 {
		s.port, err = freePort(ctx)
		if err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if err := s.launch(programs); err != nil {
		return err
	}
	return s.awaitConnections(ctx)
}

// unprivilegedAccount is who runs the server when we are root, which PostgreSQL refuses to be.
func unprivilegedAccount() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil // No account means our own.
	}
	account, err := user.Lookup("postgres")
	if err != nil {
		account, err = user.Lookup("nobody")
		if err != nil {
			return nil, fmt.Errorf("find an account other than root: %w", err)
		}
	}
	uid, uidErr := strconv.ParseUint(account.Uid, 10, 32)
	gid, gidErr := strconv.ParseUint(account.Gid, 10, 32)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
}

func (s *Server) lockDir() (err error) {
	if err := os.MkdirAll(s.dir, 0o711); err != nil { // The server's account must pass through.
		return err
	}
	s.lock, err = os.OpenFile(filepath.Join(s.dir, "lock"), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	if err := syscall.Flock(int(s.lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil { // A descriptor fits.
		return fmt.Errorf("%s is in use by another process; give this one its own --data-dir: %w", s.dir, err)
	}
	return nil
}

// initialize runs initdb beside the final place and then renames,
// so that an interrupted run leaves no half-made database.
func (s *Server) initialize(programs string) error {
	passwordFile := filepath.Join(s.dir, "password")
	if _, err := os.Stat(s.dataDir()); err == nil {
		password, err := os.ReadFile(passwordFile) // The path is under --data-dir.
		s.password = string(password)
		return err
	}
	s.password = rand.Text()
	draft := s.dataDir() + ".new"
	if err := s.prepareInitdb(draft, passwordFile); err != nil {
		return err
	}
	output, err := s.run(programs, "initdb", "--pgdata", draft, "--username", superuser, "--pwfile", passwordFile,
		"--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C")
	if err != nil {
		return fmt.Errorf("initdb: %w: %s", err, output)
	}
	return os.Rename(draft, s.dataDir())
}

// prepareInitdb makes an empty folder and the password file, both owned by the server's account.
func (s *Server) prepareInitdb(folder, passwordFile string) error {
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(passwordFile, []byte(s.password), 0o600); err != nil {
		return err
	}
	if s.account == nil {
		return nil
	}
	uid, gid := int(s.account.Uid), int(s.account.Gid)
	if err := os.Chown(folder, uid, gid); err != nil {
		return err
	}
	return os.Chown(passwordFile, uid, gid)
}

func freePort(ctx context.Context) (int, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

func (s *Server) launch(programs string) error {
	log, err := os.OpenFile(s.LogPath(), os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	var ended <-chan error
	s.process, ended, err = s.spawn(log, programs, "postgres",
		"-D", s.dataDir(), "-h", "127.0.0.1", "-p", strconv.Itoa(s.port), "-k", "")
	if err != nil {
		return err
	}
	go func() {
		s.exitErr = <-ended
		close(s.exited)
	}()
	return nil
}

func (s *Server) awaitConnections(ctx context.Context) error {
	var refusal error
	err := wait.PollUntilContextCancel(ctx, 20*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		select {
		case <-s.exited:
			log, _ := os.ReadFile(s.LogPath())
			return false, fmt.Errorf("the server exited (%w): %s", s.exitErr, log)
		default:
		}
		var conn *pgconn.PgConn
		conn, refusal = pgconn.Connect(ctx, s.URL())
		if refusal == nil {
			return true, conn.Close(ctx)
		}
		return false, nil
	})
	if err != nil {
		return errors.Join(err, refusal)
	}
	return nil
}
