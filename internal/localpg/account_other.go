//go:build !linux

package localpg

import "syscall"

// processAttributes keeps the server out of the terminal's Ctrl-C.
func processAttributes(account *syscall.Credential) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Credential: account}
}
