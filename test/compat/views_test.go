//go:build integration

package compat

import (
	"maps"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

func queryTexts(t *testing.T, conn *pgx.Conn, sql string) []string {
	t.Helper()
	rows, err := conn.Query(t.Context(), sql)
	require.NoError(t, err)
	texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	return texts
}

// viewColumns holds each column's place too, on which `SELECT *` depends.
func viewColumns(t *testing.T, conn *pgx.Conn) []string {
	return queryTexts(t, conn, `
		SELECT format('%s %s %s %s', table_name, ordinal_position, column_name, udt_name)
		FROM information_schema.columns JOIN information_schema.views USING (table_schema, table_name)
		WHERE table_schema = 'public' ORDER BY table_name, ordinal_position`)
}

func viewRows(t *testing.T, conn *pgx.Conn) map[string][]object {
	_, err := conn.Exec(t.Context(), "SET timezone = 'UTC'")
	require.NoError(t, err)
	rows := map[string][]object{}
	for _, view := range queryTexts(t, conn, "SELECT viewname::text FROM pg_views WHERE schemaname = 'public'") {
		for _, row := range queryTexts(t, conn, "SELECT to_json(v)::text FROM "+pgx.Identifier{view}.Sanitize()+" v") {
			rows[view] = append(rows[view], decode[object](t, row))
		}
	}
	return rows
}

func requireSameViews(t *testing.T, conn *pgx.Conn, columns []string, recorded map[string][]object) {
	require.Empty(t, missing(columns, viewColumns(t, conn)), "these columns are gone or have changed")
	require.NotEmpty(t, recorded)
	today := viewRows(t, conn)
	for view, rows := range recorded {
		released := slices.Collect(maps.Keys(rows[0]))
		for _, row := range today[view] {
			maps.DeleteFunc(row, func(column string, _ any) bool { return !slices.Contains(released, column) })
		}
		require.ElementsMatch(t, rows, today[view], view)
	}
}
