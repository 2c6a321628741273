// Command drtopo asks about a fleet's storage and disaster recovery, of the service or of files.
package main

import (
	"os"
	"runtime"

	"github.com/odf-topology/odf-topology/internal/drtopo"
)

// ballastBytes are allocated and never touched, so that garbage is collected less often: the YAML parser makes many
// times a file's size of it. A higher GOGC would multiply the memory that a large input takes, and this only adds.
const ballastBytes = 64 << 20

func main() {
	ballast := make([]byte, ballastBytes)
	status := drtopo.Run(os.Args, os.Stdin, os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
