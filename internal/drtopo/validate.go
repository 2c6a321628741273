package drtopo

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/internal/facts"
)

// maxManifestFile is above the service's limit, since a file may hold much that is not sent.
const maxManifestFile = 32 << 20

// batch is the DR objects of some files. Nothing else in them, such as a Secret, leaves this machine.
type batch struct {
	manifests []facts.RawManifest
	// files has the name of each manifest's file.
	files  []string
	others int
}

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
		b, err := p.readBatch(append(paths, args...))
		if err != nil {
			return err
		}
		body, err := json.Marshal(b.manifests)
		if err != nil {
			return err
		}
		params.At = p.at.time
		validation, err := service.Post[api.Validation](ctx, p.service, "/validate", params, bytes.NewReader(body))
		if err != nil {
			return err
		}
		if len(validation.Objects) != len(b.files) {
			return fmt.Errorf("the service judged %d of %d objects", len(validation.Objects), len(b.files))
		}
		return p.showValidation(validation, b)
	})
}

func (p *program) showValidation(validation api.Validation, b batch) error {
	if b.others > 0 {
		p.tell(fmt.Sprintf("Objects of other kinds, which are not judged: %d", b.others))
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
		answer.Objects = append(answer.Objects, objectInFile{b.files[i], object})
	}
	err := show(p, any(answer), func(any) { p.printer.Validation(validation, b.files) })
	if err == nil && !validation.Valid {
		return errNegative
	}
	return err
}

func (p *program) readBatch(paths []string) (b batch, err error) {
	if len(paths) == 0 {
		return b, errors.New("name the manifests with -f FILE")
	}
	for _, path := range paths {
		switch {
		case path == "-" && slices.Contains(p.from, "-"):
			err = errors.New("standard input cannot give both the fleet and the manifests")
		case path == "-":
			err = b.add("standard input", p.stdin)
		default:
			err = b.addPath(path)
		}
		if err != nil {
			return b, err
		}
	}
	if len(b.manifests) == 0 {
		return b, errors.New("found no " + facts.ManifestKinds + " to validate")
	}
	return b, nil
}

func (b *batch) addPath(root string) error {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return b.addFile(root)
	}
	return fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		extension := strings.ToLower(filepath.Ext(path))
		if err != nil || entry.IsDir() || !slices.Contains([]string{".yaml", ".yml", ".json"}, extension) {
			return err
		}
		return b.addFile(filepath.Join(root, path))
	})
}

func (b *batch) addFile(path string) error {
	file, err := os.Open(path) // The user names the files.
	if err != nil {
		return err
	}
	defer file.Close()
	return b.add(path, file)
}

func (b *batch) add(name string, content io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(content, maxManifestFile+1))
	if err != nil {
		return err
	}
	if len(text) > maxManifestFile {
		return fmt.Errorf("%s is larger than the limit of %d MiB", name, maxManifestFile>>20)
	}
	manifests, others, err := facts.ReadManifests(text)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	b.manifests, b.others = append(b.manifests, manifests...), b.others+others
	b.files = append(b.files, slices.Repeat([]string{name}, len(manifests))...)
	return nil
}
