-- name: AddChanges :exec
INSERT INTO changes (revision, position, kind, key, clusters, is_last, bytes)
SELECT revision, position, kind, key, clusters, is_last, bytes FROM jsonb_populate_recordset(NULL::changes, @rows::jsonb);

-- name: ListChanges :many
SELECT c.*, r.token, r.committed_at
FROM changes c JOIN revisions r ON r.number = c.revision
WHERE (c.revision, c.position) > (@after_revision::bigint, @after_position::integer) AND c.revision <= @through
  AND r.number BETWEEN @after_revision::bigint AND @through
  AND (@cluster::text = '' OR c.clusters @> ARRAY[@cluster::text])
  AND (@kind::text = '' OR c.kind = @kind) AND c.kind <> @except_kind
ORDER BY c.revision, c.position
LIMIT @most;

-- name: CountChanges :one
SELECT count(*) FROM changes c
WHERE (c.revision, c.position) > (@after_revision::bigint, @after_position::integer) AND c.revision <= @through
  AND c.revision >= (SELECT min(number) FROM revisions)
  AND (@cluster::text = '' OR c.clusters @> ARRAY[@cluster::text])
  AND (@kind::text = '' OR c.kind = @kind) AND c.kind <> @except_kind;

-- name: PruneChanges :one
-- An observation is of no use once a later change of its cluster is itself too old to be asked about.
WITH pruned AS (
    DELETE FROM changes WHERE ctid = ANY (ARRAY(
        SELECT old.ctid FROM changes old WHERE old.revision < (SELECT min(number) FROM revisions) ORDER BY old.revision LIMIT @batch::bigint))
    RETURNING kind, key, revision
), superseded AS (
    DELETE FROM cluster_observations o
    USING (SELECT key, max(revision) AS revision FROM pruned WHERE kind = 'Cluster' GROUP BY key) latest
    WHERE o.key = latest.key AND o.revision < latest.revision
)
SELECT count(*) FROM pruned;
