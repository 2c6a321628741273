-- name: ListCopies :many
SELECT namespace FROM copies ORDER BY namespace;

-- name: SetCopies :exec
WITH removed AS (DELETE FROM copies WHERE namespace <> ALL (@namespaces::text[]))
INSERT INTO copies SELECT unnest(@namespaces::text[]) ON CONFLICT DO NOTHING;
