// Command drtopo asks about a fleet's storage and disaster recovery, of the service or of files.
package main

import (
	"os"

	"github.com/odf-topology/odf-topology/internal/drtopo"
)

func main() { os.Exit(drtopo.Run(os.Args, os.Stdin, os.Stdout, os.Stderr)) }
