//go:build integration

package compat

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func migrations(t *testing.T) (checksums []string) {
	files, err := filepath.Glob(filepath.Join(checkout, "migrations", "*.sql"))
	require.NoError(t, err)
	for _, file := range files {
		sum := sha256.Sum256([]byte(readFile(t, file)))
		checksums = append(checksums, fmt.Sprintf("%x  %s", sum, filepath.Base(file)))
	}
	return checksums
}

func TestReleasedMigrationsAreUnchanged(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		require.Empty(t, missing(r.lines(t, migrationsFile), migrations(t)),
			"existing databases never run a released migration again: add a new one")
	})
}
