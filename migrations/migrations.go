// Package migrations embeds the numbered SQL files that make the database schema. A released file is never edited.
// It imports nothing else of this project.
package migrations

import "embed"

// Files holds the migrations in goose's format.
//
//go:embed *.sql
var Files embed.FS
