// Package process runs programs as children that keep their logs and never outlive their parent.
// It must not import the product's packages: tests see those programs from outside.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

const (
	patience  = 2 * time.Minute
	stopGrace = 20 * time.Second
	tailLines = 40
)

// Spec says what to run.
type Spec struct {
	Path string
	Args []string
	// Env is added to the parent's environment, as NAME=value.
	Env []string
	// LogFile receives both output streams. It is appended to, so a restart keeps the earlier log.
	LogFile string
}

// Process is a running or finished child.
type Process struct {
	spec Spec
	cmd  *exec.Cmd
	done chan struct{}
	err  error // Set before done is closed.
}

// Start starts a child in a process group of its own, so that Ctrl-C reaches only the parent,
// which then stops its children in order.
func Start(spec Spec) (*Process, error) {
	log, err := os.OpenFile(spec.LogFile, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("open the log of %s: %w", spec.Path, err)
	}
	defer log.Close()

	cmd := exec.Command(spec.Path, spec.Args...)
	cmd.Env = append(os.Environ(), spec.Env...)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = childAttributes()
	p := &Process{spec: spec, cmd: cmd, done: make(chan struct{})}

	started := make(chan error)
	go func() {
		// The parent-death signal follows the thread that forked, so keep that thread alive.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			p.err = cmd.Wait()
			close(p.done)
		}
	}()
	if err := <-started; err != nil {
		return nil, fmt.Errorf("start %s: %w", spec.Path, err)
	}
	return p, nil
}

// PID returns the child's process ID.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Exited reports whether the child has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Signal sends a signal to the child alone.
func (p *Process) Signal(signal os.Signal) error { return p.cmd.Process.Signal(signal) }

// Wait returns nil once the child exits with status 0, an *exec.ExitError for any other end,
// or the context's error.
func (p *Process) Wait(ctx context.Context) error {
	select {
	case <-p.done:
		return p.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Kill ends the child and its process group at once, as a crash would.
func (p *Process) Kill() {
	if !p.Exited() {
		_ = syscall.Kill(-p.PID(), syscall.SIGKILL) // It may have just ended.
	}
	<-p.done
}

// Stop asks the child to end, kills it if it does not, and returns what Wait would.
func (p *Process) Stop() error {
	_ = p.Signal(syscall.SIGTERM) // It may have ended already.
	_ = p.Signal(syscall.SIGCONT) // A paused child cannot act on SIGTERM.
	select {
	case <-p.done:
	case <-time.After(stopGrace):
		p.Kill()
	}
	return p.err
}

// Log returns all that the child has printed.
func (p *Process) Log() string {
	text, err := os.ReadFile(p.spec.LogFile)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// Tail returns the end of the log.
func (p *Process) Tail() string { return Tail(p.Log()) }

// Tail returns the last lines of a log.
func Tail(log string) string {
	lines := strings.Split(strings.TrimSpace(log), "\n")
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}

// Await polls until ready returns nil. It gives up after two minutes, or as soon as the child ends.
func (p *Process) Await(ctx context.Context, ready func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		err := ready(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-time.After(100 * time.Millisecond):
			continue
		case <-p.done:
			err = errors.Join(errors.New("it ended"), p.err)
		case <-ctx.Done():
			err = errors.Join(ctx.Err(), err)
		}
		return fmt.Errorf("wait for %s: %w\n%s", p.spec.Path, err, p.Tail())
	}
}
