package drtopo

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/internal/kube/version"
)

func (p *program) versionCommand() *cobra.Command {
	var clientOnly bool
	cmd := &cobra.Command{
		Use: "version", Args: cobra.NoArgs, Short: "Print the version of drtopo, and of the service if there is one",
	}
	cmd.Flags().BoolVar(&clientOnly, "client", false, "do not ask the service")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := p.chooseFormat(cmd); err != nil {
			return err
		}
		versions := struct {
			Client string `json:"clientVersion"`
			Server string `json:"serverVersion,omitempty"`
		}{Client: version.String()}
		lines := []string{"Client Version: " + versions.Client}
		var err error
		if !clientOnly && !p.direct && len(p.from) == 0 {
			versions.Server, err = p.serverVersion(cmd)
		}
		if versions.Server != "" {
			lines = append(lines, "Server Version: "+versions.Server)
		}
		return errors.Join(show(p, any(versions), func(any) { p.printer.Names(lines) }), err)
	}
	return cmd
}

// serverVersion is empty if no service is named or found.
func (p *program) serverVersion(cmd *cobra.Command) (string, error) {
	err := p.connect(cmd.Context())
	if errors.Is(err, errNoSource) {
		p.tell("The service's version is not known: " + err.Error())
		return "", nil
	} else if err != nil {
		return "", err
	}
	status, err := service.Get[api.Status](cmd.Context(), p.service, "/status", nil)
	return status.Version, p.explain(cmd.Context(), err, nil)
}
