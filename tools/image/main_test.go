package main

import (
	"crypto/x509"
	"debug/elf"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
	"github.com/stretchr/testify/require"
)

var platforms = []string{"linux/amd64", "linux/arm64", "linux/ppc64le", "linux/s390x"}

// program is an ELF file with nothing but its headers.
func program(t *testing.T, machine elf.Machine, segment elf.ProgType) []byte {
	header := elf.Header64{Machine: uint16(machine), Version: 1, Phoff: 64, Phentsize: 56, Phnum: 1}
	copy(header.Ident[:], elf.ELFMAG+"\x02\x01\x01") // 64 bits, little-endian, version 1.
	file, err := binary.Append(nil, binary.LittleEndian, struct {
		elf.Header64
		elf.Prog64
	}{header, elf.Prog64{Type: uint32(segment)}})
	require.NoError(t, err)
	return file
}

// newBuild has a program of each name for each platform, in files of the given mode.
func newBuild(t *testing.T, mode fs.FileMode) build {
	tag, err := name.NewTag("registry.example.com/odf-topology:v1.2.3")
	require.NoError(t, err)
	b := build{
		tag: tag, created: time.Unix(1e9, 0).UTC(), programs: t.TempDir(), license: "../../LICENSE",
		output: t.TempDir(),
	}
	for _, platform := range platforms {
		folder := filepath.Join(b.programs, platform)
		require.NoError(t, os.MkdirAll(folder, 0o755))
		for _, name := range programNames {
			content := program(t, machines[platform], elf.PT_LOAD)
			require.NoError(t, os.WriteFile(filepath.Join(folder, name), content, mode))
		}
	}
	return b
}

func TestEachPlatformIsInTheIndexAndHasAnArchive(t *testing.T) {
	b := newBuild(t, 0o755)
	require.NoError(t, b.write(platforms))

	top, err := layout.ImageIndexFromPath(filepath.Join(b.output, "oci"))
	require.NoError(t, err)
	require.NoError(t, validate.Index(top))
	entries, err := top.IndexManifest()
	require.NoError(t, err)
	require.Len(t, entries.Manifests, 1)
	index, err := top.ImageIndex(entries.Manifests[0].Digest)
	require.NoError(t, err)
	images, err := index.IndexManifest()
	require.NoError(t, err)

	var listed []string
	for _, entry := range images.Manifests {
		listed = append(listed, entry.Platform.String())
		image, err := index.Image(entry.Digest)
		require.NoError(t, err)
		want, err := image.ConfigFile()
		require.NoError(t, err)
		archived, err := tarball.ImageFromPath(filepath.Join(b.output, "linux-"+want.Architecture+".tar"), &b.tag)
		require.NoError(t, err)
		got, err := archived.ConfigFile()
		require.NoError(t, err)
		require.Equal(t, want, got)
		require.Equal(t, entry.Platform.Architecture, got.Architecture)
	}
	require.Equal(t, platforms, listed)
}

func TestTheSameProgramsGiveTheSameBytes(t *testing.T) {
	output := func(mode fs.FileMode, modified time.Time) files {
		b, written := newBuild(t, mode), files{}
		require.NoError(t, os.Chtimes(filepath.Join(b.programs, "linux/amd64/hub"), modified, modified))
		require.NoError(t, b.write(platforms))
		require.NoError(t, fs.WalkDir(os.DirFS(b.output), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				written[path], err = os.ReadFile(filepath.Join(b.output, path))
			}
			return err
		}))
		require.Contains(t, written, "linux-s390x.tar")
		return written
	}
	require.Equal(t, output(0o755, time.Now()), output(0o600, time.Unix(1, 0)))
}

func TestAProgramThatCouldNotRunIsRefused(t *testing.T) {
	for cause, content := range map[string][]byte{
		"built for EM_X86_64": program(t, elf.EM_X86_64, elf.PT_LOAD),
		"linked dynamically":  program(t, elf.EM_AARCH64, elf.PT_INTERP),
		"not a Linux program": []byte("#!/bin/sh\n"),
	} {
		b := newBuild(t, 0o755)
		require.NoError(t, os.WriteFile(filepath.Join(b.programs, "linux/arm64/agent"), content, 0o755))
		require.ErrorContains(t, b.write(platforms), cause)
	}
}

func TestPublicRootsCanBeLoaded(t *testing.T) {
	require.True(t, x509.NewCertPool().AppendCertsFromPEM(publicRoots()))
}
