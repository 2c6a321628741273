package drtopo

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/odf-topology/odf-topology/internal/drtopo/dump"
	"github.com/odf-topology/odf-topology/internal/drtopo/gather"
	"github.com/odf-topology/odf-topology/internal/facts"
)

var errKindsNotListed = errors.New("some kinds could not be listed, so the answers may be incomplete or wrong")

func (p *program) listHub(ctx context.Context, take gather.Take) (facts.Gather, error) {
	hub, err := p.remote.hubAsCaller()
	if clientcmd.IsEmptyConfig(err) {
		return facts.Gather{}, errors.New("there is no kubeconfig: log in to the hub, or give --kubeconfig")
	} else if err != nil {
		return facts.Gather{}, fmt.Errorf("load kubeconfig: %w", err)
	}
	if p.remote.authority != "" {
		hub.CAFile, hub.CAData = p.remote.authority, nil
	}
	progress := newProgress(p.stderr)
	defer progress.clear()
	objects := 0
	return gather.List(ctx, hub, func(list facts.List, version string, object []byte) error {
		objects++
		progress.show("Reading the hub: %d objects", objects)
		return take(list, version, object)
	})
}

func (p *program) readFleet(ctx context.Context, options dump.Options) (dump.Result, error) {
	if !p.direct {
		return dump.Read(ctx, p.from, options)
	}
	return dump.ReadHub(func(take gather.Take) (facts.Gather, error) { return p.listHub(ctx, take) }, options)
}

func (p *program) gatherCommand() *cobra.Command {
	return &cobra.Command{
		Use: "gather FILE", Args: cobra.ExactArgs(1),
		Short:   "Save what --direct reads from the hub, and no Secret, for --from; a name in .gz is compressed",
		Example: "  drtopo gather hub.json.gz\n  drtopo --from hub.json.gz status",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(p.from) > 0 || p.at.time != nil {
				return errors.New("gather reads the hub as it is now, so it goes with neither --at nor --from")
			}
			var record facts.Gather
			path := args[0]
			err := p.save(&path, func(out io.Writer) (err error) {
				record, err = gather.Write(out, func(take gather.Take) (facts.Gather, error) {
					return p.listHub(cmd.Context(), take)
				})
				if _, absent := os.Stat(path); len(record.Failed) > 0 && absent == nil {
					path += ".partial"
					p.tell("warning: the earlier file is kept, and this incomplete one is " + path)
				}
				return err
			})
			if err != nil {
				return err
			}
			p.tell("Saved " + strings.Join(record.Listed, ", ") + " from " + record.Hub)
			for _, kind := range slices.Sorted(maps.Keys(record.Failed)) {
				p.tell("warning: " + kind + " objects could not be listed: " + record.Failed[kind])
				p.damage = errKindsNotListed
			}
			return nil
		},
	}
}

// save writes to standard output for "-". A file is replaced only once all has been written, so that a hub that is
// down does not cost the last good copy. Until then, write may change the destination.
func (p *program) save(destination *string, write func(io.Writer) error) error {
	path := *destination
	if path == "-" {
		return write(p.stdout)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file: name one, or - for standard output", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(file.Name()) }() // It is gone once it has been renamed.
	defer file.Close()
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		packed := gzip.NewWriter(file)
		err = errors.Join(write(packed), packed.Close())
	} else {
		err = write(file)
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), *destination)
}
