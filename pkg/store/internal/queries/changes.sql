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

-- name: PruneChanges :execrows
DELETE FROM changes WHERE ctid = ANY (ARRAY(
    SELECT old.ctid FROM changes old WHERE old.revision < (SELECT min(number) FROM revisions) ORDER BY old.revision LIMIT @batch::bigint));
