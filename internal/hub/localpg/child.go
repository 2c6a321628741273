package localpg

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// spawn starts one of the server's programs. ended gets the result of its end.
func (s *Server) spawn(
	output io.Writer, folder, program string, args ...string,
) (process *os.Process, ended <-chan error, err error) {
	cmd := exec.Command(filepath.Join(folder, program), args...) // Stop ends the server gracefully.
	cmd.Dir, cmd.Stdout, cmd.Stderr = "/", output, output
	started, result := make(chan error), make(chan error, 1)
	go func() {
		// The child is tied to the thread that starts it. The thread is never unlocked, so its settings end with it.
		runtime.LockOSThread()
		cmd.SysProcAttr = prepareThread(s.account)
		err := cmd.Start()
		started <- err
		if err == nil {
			result <- cmd.Wait()
		}
	}()
	err = <-started
	return cmd.Process, result, err
}

// run is spawn for a program that ends by itself.
func (s *Server) run(folder, program string, args ...string) ([]byte, error) {
	var output bytes.Buffer
	_, ended, err := s.spawn(&output, folder, program, args...)
	if err == nil {
		err = <-ended
	}
	return output.Bytes(), err
}
