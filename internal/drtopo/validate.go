package drtopo

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/dump"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
)

func (p *program) validateCommand() *cobra.Command {
	var params api.ValidateManifestsParams
	var paths []string
	cmd := &cobra.Command{
		Use: "validate -f FILE...", Args: cobra.ArbitraryArgs,
		Short:   "Say whether manifests would work if they were applied together; exit with 1 if not",
		Example: "  drtopo validate -f mirrorpeer.yaml -f policy.yaml\n  kustomize build dr | drtopo validate -f -",
	}
	cmd.Flags().StringArrayVarP(&paths, "filename", "f", nil,
		"a file or folder of YAML or JSON, or - for standard input (repeatable)")
	cmd.Flags().VarP(filter[string]{value: &params.Namespace}, "namespace", "n",
		"the namespace of a DRPlacementControl that names none")
	return p.asking(cmd, 0, func(ctx context.Context, args []string) error {
		// A shell turns -f *.yaml into one flag and many arguments.
		b, err := p.readBatch(ctx, append(paths, args...))
		if err != nil {
			return err
		}
		body, err := json.Marshal(b.Manifests)
		if err != nil {
			return err
		}
		params.At = p.at.time
		validation, err := service.Post[api.Validation](ctx, p.service, "/validate", params, bytes.NewReader(body))
		if err != nil {
			return err
		}
		if len(validation.Objects) != len(b.Files) {
			return fmt.Errorf("the service judged %d of %d objects", len(validation.Objects), len(b.Files))
		}
		return p.showValidation(validation, b)
	})
}

func (p *program) showValidation(validation api.Validation, b dump.Batch) error {
	if b.Others > 0 {
		p.tell(fmt.Sprintf("Objects of other kinds, which are not judged: %d", b.Others))
	}
	type objectInFile struct {
		File string `json:"file"`
		api.ValidatedObject
	}
	answer := struct {
		api.Validation
		Objects []objectInFile `json:"objects"`
	}{Validation: validation}
	for i, object := range validation.Objects {
		answer.Objects = append(answer.Objects, objectInFile{b.Files[i], object})
	}
	err := show(p, any(answer), func(any) { p.printer.Validation(validation, b.Files) })
	if err == nil && !validation.Valid {
		return errNegative
	}
	return err
}

func (p *program) readBatch(ctx context.Context, paths []string) (dump.Batch, error) {
	switch {
	case len(paths) == 0:
		return dump.Batch{}, errors.New("name the manifests with -f FILE")
	case slices.Contains(paths, "-") && slices.Contains(p.from, "-"):
		return dump.Batch{}, errors.New("standard input cannot give both the fleet and the manifests")
	}
	return dump.ReadManifests(ctx, paths, p.stdin, func(message string) { p.tell("warning: " + message) })
}
