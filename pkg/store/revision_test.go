package store

import (
	"fmt"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/migrations"
)

func FuzzParseCursor(f *testing.F) {
	for _, text := range []string{
		"1-0000000000000001", "42-7fffffffffffffff.17", "999999999999999999-00000000000000ff.999999999", "0-0",
		"1-8000000000000000",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if cursor, err := ParseCursor(text); err == nil {
			require.Equal(t, text, cursor.String())
			require.Positive(t, cursor.Revision.Number)
		}
	})
}

func TestTheSchemaVersionIsTheLastMigration(t *testing.T) {
	files, err := fs.Glob(migrations.Files, "*.sql")
	require.NoError(t, err)
	for i, file := range files {
		require.Regexp(t, fmt.Sprintf("^%05d_", i+1), file)
	}
	require.EqualValues(t, len(files), schemaVersion)
}

func TestABrokenURLIsNotQuoted(t *testing.T) {
	_, err := Open("postgres://user:hunter2%zz@[::1/db")
	require.Error(t, err)
	require.NotContains(t, err.Error(), "hunter2")
}
