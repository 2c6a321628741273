//go:build !linux

package localpg

import "syscall"

// prepareThread keeps the server out of the terminal's Ctrl-C.
func prepareThread(account *syscall.Credential) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Credential: account}
}
