package localpg

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// noSetuidFixup is SECBIT_NO_SETUID_FIXUP. Without it access(2), by which PostgreSQL finds its own programs, ignores
// capabilities.
const noSetuidFixup = 1 << 2

// prepareThread readies the calling thread to start a child. The child is kept out of the terminal's Ctrl-C, and shuts
// down if we are killed. The one capability lets an unprivileged server reach data, or programs, under root's home.
func prepareThread(account *syscall.Credential) *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGINT, Credential: account}
	if account == nil {
		return attributes
	}
	held, err := unix.PrctlRetInt(unix.PR_CAPBSET_READ, unix.CAP_DAC_READ_SEARCH, 0, 0, 0)
	if err != nil || held != 1 {
		return attributes
	}
	if err := unix.Prctl(unix.PR_SET_SECUREBITS, noSetuidFixup, 0, 0, 0); err == nil {
		attributes.AmbientCaps = []uintptr{unix.CAP_DAC_READ_SEARCH}
	}
	return attributes
}
