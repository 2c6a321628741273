//go:build integration

package image_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/standin"
)

// layout is the folder of an OCI layout. It is read without the library that wrote it.
type layout string

type descriptor struct{ Digest string }

// blob returns the path of a blob, whose content must have its digest.
func (l layout) blob(t *testing.T, d descriptor) string {
	path := filepath.Join(string(l), "blobs", strings.Replace(d.Digest, ":", "/", 1))
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, d.Digest, fmt.Sprintf("sha256:%x", sha256.Sum256(content)))
	return path
}

func readJSON(t *testing.T, path string, into any) {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(content, into))
}

func onlyEntry(t *testing.T, indexPath string) descriptor {
	var index struct{ Manifests []descriptor }
	readJSON(t, indexPath, &index)
	require.Len(t, index.Manifests, 1)
	return index.Manifests[0]
}

// unpack lays the layers of the layout's one image over each other.
func (l layout) unpack(t *testing.T) standin.Image {
	index := onlyEntry(t, filepath.Join(string(l), "index.json"))
	var manifest struct {
		Config descriptor
		Layers []descriptor
	}
	readJSON(t, l.blob(t, onlyEntry(t, l.blob(t, index))), &manifest)
	var file struct {
		Config struct {
			User string
			Env  []string
		}
	}
	readJSON(t, l.blob(t, manifest.Config), &file)
	require.Regexp(t, `^[1-9]\d*:`, file.Config.User, "runAsNonRoot needs a number")

	root := t.TempDir()
	for _, layer := range manifest.Layers {
		output, err := exec.CommandContext(t.Context(), "tar", "-xpzf", l.blob(t, layer), "-C", root).CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
	// In a user namespace the pod owns these files, so running it would not show a right that only their owner has.
	require.NoError(t, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err == nil && path != root {
			require.Equal(t, info.Mode().Perm()>>6&0o5, info.Mode().Perm()&0o7, "others' rights to %s", path)
		}
		return err
	}))
	return standin.Image{Root: root, Env: file.Config.Env}
}
