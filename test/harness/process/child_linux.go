package process

import "syscall"

// childAttributes ends the child also when the parent is killed or panics.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
