// Command hub runs the hub's two processes: the topology service and the addon manager.
package main

import (
	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/internal/kube/cli"
)

func main() {
	root := &cobra.Command{Use: "hub", Short: "The hub side of odf-topology"}
	root.AddCommand(serveCommand(), addonCommand(), createSecretsCommand())
	cli.Main(root)
}
