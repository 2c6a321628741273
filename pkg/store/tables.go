package store

import (
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

// table maps one kind of fact to its columns. The statements are the same for every kind, so they are built
// from this map and not written nine times.
type table struct {
	kind    api.FactKind
	name    string
	columns []string
	// bind points at a fact's fields in the order of the columns. Given nil, it makes the fact.
	bind func(aggregate.Fact) (aggregate.Fact, []any)
}

func mapTable[T any, F interface {
	*T
	aggregate.Fact
}](name, columns string, fields func(F) []any) *table {
	return &table{kind: F(nil).Kind(), name: name, columns: strings.Fields(columns), bind: func(fact aggregate.Fact) (aggregate.Fact, []any) {
		if fact == nil {
			fact = F(new(T))
		}
		return fact, fields(fact.(F))
	}}
}

var tables = []*table{
	mapTable("clusters", `name id labels claims joined available source stale stale_since observed_at seen_current
		keys bad_keys info_missing info_writer foreign_report_id agent`, func(c *aggregate.Cluster) []any {
		return []any{
			&c.Name, &c.ID, &c.Labels, &c.Claims, &c.Joined, &c.Available, &c.Source, &c.Stale, &c.StaleSince, &c.ObservedAt, &c.SeenCurrent,
			&c.Keys, &c.BadKeys, &c.InfoMissing, &c.InfoWriter, &c.ForeignReportID, &c.Agent,
		}
	}),
	mapTable("providers", "cluster namespace name info_key version deployment_type fsid endpoint public_endpoint pools phase health",
		func(p *aggregate.Provider) []any {
			return []any{&p.Cluster, &p.Namespace, &p.Name, &p.InfoKey, &p.Version, &p.DeploymentType, &p.FSID, &p.Endpoint, &p.PublicEndpoint, &p.Pools, &p.Phase, &p.Health}
		}),
	mapTable("clients", "provider_cluster provider_namespace provider_name cluster_id name ordinal client_id state", func(c *aggregate.Client) []any {
		return []any{&c.ProviderCluster, &c.ProviderNamespace, &c.ProviderName, &c.ClusterID, &c.Name, &c.Ordinal, &c.ClientID, &c.State}
	}),
	mapTable("mirror_peers", "name type peers phase", func(m *aggregate.MirrorPeer) []any {
		return []any{&m.Name, &m.Type, &m.Peers, &m.Phase}
	}),
	mapTable("dr_policies", "name clusters scheduling_interval validated has_sync_classes has_async_classes", func(p *aggregate.DRPolicy) []any {
		return []any{&p.Name, &p.Clusters, &p.Interval, &p.Validated, &p.HasSyncClasses, &p.HasAsyncClasses}
	}),
	mapTable("dr_clusters", "name fence phase fenced", func(c *aggregate.DRCluster) []any {
		return []any{&c.Name, &c.Fence, &c.Phase, &c.Fenced}
	}),
	mapTable("applications", "namespace name policy preferred_cluster failover_cluster last_deployed_on dry_run phase peer_ready",
		func(a *aggregate.Application) []any {
			return []any{&a.Namespace, &a.Name, &a.Policy, &a.PreferredCluster, &a.FailoverCluster, &a.LastDeployedOn, &a.DryRun, &a.Phase, &a.PeerReady}
		}),
	mapTable("mco", "version has_client_info client_info_full", func(m *aggregate.MCO) []any {
		return []any{&m.Version, &m.HasClientInfo, &m.ClientInfoFull}
	}),
	mapTable("mco_entries", "name", func(e *aggregate.MCOEntry) []any { return []any{&e.Name} }),
	mapTable("collector_conditions", "type subject since message", func(c *aggregate.CollectorCondition) []any {
		return []any{&c.Type, &c.Subject, &c.Since, &c.Message}
	}),
}

// The statements. {table} and {columns} come from the map above, never from data.
const (
	insertRows = `INSERT INTO {table} SELECT * FROM jsonb_populate_recordset(NULL::{table}, $1::jsonb)`
	closeRows  = `UPDATE {table} SET valid_to = $1 WHERE key = ANY ($2::text[]) AND valid_to IS NULL`
	// Two halves, so that each can use its partial index and the present never reads the history.
	selectAsOf = `SELECT valid_from, false, {columns} FROM {table} WHERE valid_to IS NULL AND valid_from <= $1
		UNION ALL SELECT valid_from, false, {columns} FROM {table} WHERE valid_to > $1 AND valid_from <= $1`
	selectChanged = `WITH wanted (k, revision) AS (SELECT * FROM unnest($1::text[], $2::bigint[]))
		SELECT revision, false, {columns} FROM wanted JOIN {table} ON key = k AND valid_from = revision
		UNION ALL SELECT revision, true, {columns} FROM wanted JOIN {table} ON key = k AND valid_to = revision`
	pruneRows = `DELETE FROM {table} WHERE ctid = ANY (ARRAY(
		SELECT ctid FROM {table} WHERE valid_to < (SELECT min(number) FROM revisions) ORDER BY valid_to LIMIT $1))`
)

func (t *table) sql(statement string) string {
	return strings.ReplaceAll(strings.ReplaceAll(statement, "{table}", t.name), "{columns}", strings.Join(t.columns, ", "))
}

// row is a fact as jsonb_populate_recordset wants it.
func (t *table) row(fact aggregate.Fact, revision int64) map[string]any {
	_, fields := t.bind(fact)
	row := make(map[string]any, len(fields)+2)
	row["key"], row["valid_from"] = fact.Key(), revision
	for i, field := range fields {
		row[t.columns[i]] = field
	}
	return row
}

// scan reads the rows of either select: a revision, whether the fact ended there, and the fact.
func (t *table) scan(rows pgx.Rows, each func(fact aggregate.Fact, revision int64, ended bool)) error {
	var revision int64
	var ended bool
	for rows.Next() {
		fact, fields := t.bind(nil)
		if err := rows.Scan(append([]any{&revision, &ended}, fields...)...); err != nil {
			return err
		}
		each(fact, revision, ended)
	}
	return rows.Err()
}
