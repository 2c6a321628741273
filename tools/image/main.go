// Command image packs built programs into the container image. It needs no daemon and no registry, and the same
// input gives the same bytes. `make image` and `make release` run it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

type build struct {
	tag                       name.Tag
	created                   time.Time
	programs, license, output string
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	var b build
	tag := flag.String("tag", "", "the image's name and tag")
	created := flag.Int64("created", 0, "the time of the image and its files, in seconds since 1970")
	flag.StringVar(&b.programs, "programs", "", "a folder with the programs of each platform, as in linux/amd64/hub")
	flag.StringVar(&b.license, "license", "", "the license file")
	flag.StringVar(&b.output, "output", "", "the folder that gets the OCI layout, and an archive for each platform")
	flag.Parse()
	if flag.NArg() == 0 || b.programs == "" || b.output == "" {
		return errors.New("give -programs, -output, and platforms such as linux/amd64")
	}
	b.created = time.Unix(*created, 0).UTC()
	b.tag, err = name.NewTag(*tag)
	if err != nil {
		return fmt.Errorf("-tag: %w", err)
	}
	return b.write(flag.Args())
}

func (b build) write(platforms []string) error {
	if err := os.MkdirAll(b.output, 0o755); err != nil {
		return err
	}
	var index v1.ImageIndex = empty.Index
	for _, text := range platforms {
		platform, err := v1.ParsePlatform(text)
		if err != nil {
			return err
		}
		image, err := b.image(*platform)
		if err != nil {
			return fmt.Errorf("build for %s: %w", platform, err)
		}
		archive := filepath.Join(b.output, platform.OS+"-"+platform.Architecture+".tar")
		if err := tarball.WriteToFile(archive, b.tag, image); err != nil {
			return fmt.Errorf("write %s: %w", archive, err)
		}
		index = mutate.AppendManifests(index,
			mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: platform}})
	}
	return b.writeLayout(index)
}

// writeLayout makes the index the layout's only entry, so that a tool which copies the layout need not choose.
func (b build) writeLayout(index v1.ImageIndex) error {
	path, err := layout.Write(filepath.Join(b.output, "oci"), empty.Index)
	if err == nil {
		err = path.AppendIndex(index,
			layout.WithAnnotations(map[string]string{"org.opencontainers.image.ref.name": b.tag.TagStr()}))
	}
	if err != nil {
		return fmt.Errorf("write the OCI layout: %w", err)
	}
	digest, err := index.Digest()
	if err != nil {
		return err
	}
	fmt.Printf("%s@%s is in %s\n", b.tag, digest, b.output)
	return nil
}
