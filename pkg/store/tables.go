package store

import (
	"reflect"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

var tables = []*table{
	tableOf[*inventory.Cluster]("clusters"),
	tableOf[*inventory.Provider]("providers"),
	tableOf[*inventory.Client]("clients"),
	tableOf[*inventory.MirrorPeer]("mirror_peers"),
	tableOf[*inventory.DRPolicy]("dr_policies"),
	tableOf[*inventory.DRCluster]("dr_clusters"),
	tableOf[*inventory.Application]("applications"),
	tableOf[*inventory.MCO]("mco"),
	tableOf[*inventory.MCOEntry]("mco_entries"),
	tableOf[*inventory.CollectorCondition]("collector_conditions"),
}

// table holds one kind of fact. The statements are the same for every kind, so they are built and not written out.
type table struct {
	kind     api.FactKind
	name     string
	factType reflect.Type
	columns  []string
}

var upperCase = regexp.MustCompile(`[A-Z]`)

// tableOf gives each field of the fact a column: its JSON name in snake case, unless it has a db tag.
func tableOf[F inventory.Fact](name string) *table {
	var none F
	t := &table{kind: none.Kind(), name: name, factType: reflect.TypeFor[F]().Elem()}
	for field := range t.factType.Fields() {
		column, tagged := field.Tag.Lookup("db")
		if !tagged {
			column = strings.ToLower(upperCase.ReplaceAllString(field.Tag.Get("json"), "_$0"))
		}
		t.columns = append(t.columns, column)
	}
	return t
}

// fields points at a fact's fields, in the order of the columns.
func fields(fact inventory.Fact) []any {
	value := reflect.ValueOf(fact).Elem()
	pointers := make([]any, value.NumField())
	for i := range pointers {
		pointers[i] = value.Field(i).Addr().Interface()
	}
	return pointers
}

// The statements. {table} and {columns} come from the facts' types, never from data.
const (
	insertRows = `INSERT INTO {table} SELECT * FROM jsonb_populate_recordset(NULL::{table}, $1::jsonb)`
	closeRows  = `UPDATE {table} SET valid_to = $1 WHERE key = ANY ($2::text[]) AND valid_to IS NULL`
	// Two halves, so that each can use its partial index and the present never reads the history.
	selectAsOf = `SELECT valid_from, false, {columns} FROM (
			SELECT * FROM {table} WHERE valid_to IS NULL AND valid_from <= $1
			UNION ALL SELECT * FROM {table} WHERE valid_to > $1 AND valid_from <= $1
		) f, (SELECT $1::bigint AS as_of) asked`
	// A change's two facts are those that held at its revision, and at the one before.
	selectChanged = `SELECT changed, ended, {columns}
		FROM unnest($1::text[], $2::bigint[]) wanted (k, changed),
			LATERAL (VALUES (changed, false), (changed - 1, true)) asked (as_of, ended),
			LATERAL (SELECT * FROM {table} WHERE key = k AND valid_from <= as_of ORDER BY valid_from DESC LIMIT 1) f
		WHERE valid_to IS NULL OR valid_to > as_of`
	pruneRows = `DELETE FROM {table} WHERE ctid = ANY (ARRAY(
		SELECT ctid FROM {table} WHERE valid_to < (SELECT min(number) FROM revisions) ORDER BY valid_to LIMIT $1))`
)

func (t *table) sql(statement string) string {
	columns := strings.Join(t.columns, ", ")
	if t.kind == api.FactKindCluster {
		columns = strings.Replace(columns, "observed_at", observedAt, 1)
	}
	return strings.ReplaceAll(strings.ReplaceAll(statement, "{table}", t.name), "{columns}", columns)
}

// row is a fact as jsonb_populate_recordset wants it.
func (t *table) row(fact inventory.Fact, revision int64) map[string]any {
	row := make(map[string]any, len(t.columns)+2)
	row["key"], row["valid_from"] = fact.Key(), revision
	for i, field := range fields(fact) {
		row[t.columns[i]] = field
	}
	return row
}

// scan reads the rows of either select: a revision, whether the fact ended there, and the fact.
func (t *table) scan(rows pgx.Rows, each func(fact inventory.Fact, revision int64, ended bool)) error {
	var revision int64
	var ended bool
	for rows.Next() {
		fact := reflect.New(t.factType).Interface().(inventory.Fact)
		if err := rows.Scan(append([]any{&revision, &ended}, fields(fact)...)...); err != nil {
			return err
		}
		if cluster, ok := fact.(*inventory.Cluster); ok {
			cluster.Labels, cluster.Claims = inventory.Interned(cluster.Labels), inventory.Interned(cluster.Claims)
		}
		each(fact, revision, ended)
	}
	return rows.Err()
}
