package main

import (
	"archive/tar"
	"bytes"
	"encoding/pem"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"golang.org/x/crypto/x509roots/fallback/bundle"
)

const programsFolder = "usr/local/bin"

// files maps a path in the image, with no leading slash, to its content.
type files map[string][]byte

func (b build) image(platform v1.Platform) (v1.Image, error) {
	license, err := os.ReadFile(b.license)
	if err != nil {
		return nil, err
	}
	data, err := b.layer(files{"etc/ssl/certs/ca-certificates.crt": publicRoots(), "licenses/LICENSE": license}, 0o644)
	if err != nil {
		return nil, err
	}
	built, err := readPrograms(filepath.Join(b.programs, platform.OS, platform.Architecture), platform)
	if err != nil {
		return nil, err
	}
	programs, err := b.layer(built, 0o755)
	if err != nil {
		return nil, err
	}
	base := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
	base, err = mutate.ConfigFile(base, b.config(platform))
	if err != nil {
		return nil, err
	}
	history := v1.History{Created: v1.Time{Time: b.created}}
	return mutate.Append(base,
		mutate.Addendum{Layer: data, History: history}, mutate.Addendum{Layer: programs, History: history})
}

func (b build) config(platform v1.Platform) *v1.ConfigFile {
	return &v1.ConfigFile{
		OS: platform.OS, Architecture: platform.Architecture,
		Created: v1.Time{Time: b.created}, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			// A number, so that the kubelet can see that it is not root.
			User: "65532:65532",
			Env:  []string{"PATH=/" + programsFolder},
			Cmd:  []string{"hub", "--help"},
			Labels: map[string]string{
				"org.opencontainers.image.title":    "odf-topology",
				"org.opencontainers.image.version":  b.tag.TagStr(),
				"org.opencontainers.image.licenses": "Apache-2.0",
			},
		},
	}
}

// publicRoots is Mozilla's list at the version that go.mod pins, since the building machine's own would vary.
func publicRoots() (roots []byte) {
	for root := range bundle.Roots() {
		// A PEM file cannot say that a root is only partly trusted.
		if root.Constraint == nil {
			roots = append(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return roots
}

// layer gives everything to root, and takes no time, owner or mode from the building machine.
func (b build) layer(content files, mode int64) (v1.Layer, error) {
	headers := map[string]*tar.Header{}
	for name, data := range content {
		headers[name] = &tar.Header{Typeflag: tar.TypeReg, Mode: mode, Size: int64(len(data))}
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			headers[folder+"/"] = &tar.Header{Typeflag: tar.TypeDir, Mode: 0o755}
		}
	}
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		header := headers[name]
		header.Name, header.ModTime = name, b.created
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(content[name]); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(packed.Bytes())), nil }
	return tarball.LayerFromOpener(open, tarball.WithMediaType(types.OCILayer), tarball.WithCompressedCaching)
}
