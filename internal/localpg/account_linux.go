package localpg

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// processAttributes keeps the server out of the terminal's Ctrl-C, and has it shut down if we are killed.
// The one capability lets an unprivileged server reach a data directory, or programs, under root's home.
func processAttributes(account *syscall.Credential) *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGINT, Credential: account}
	if account != nil {
		if held, err := unix.PrctlRetInt(unix.PR_CAPBSET_READ, unix.CAP_DAC_READ_SEARCH, 0, 0, 0); err == nil && held == 1 {
			attributes.AmbientCaps = []uintptr{unix.CAP_DAC_READ_SEARCH}
		}
	}
	return attributes
}
