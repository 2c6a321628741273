-- name: GapAt :one
SELECT began_at FROM gaps WHERE began_at < @at AND ended_at > @at ORDER BY began_at DESC LIMIT 1;

-- name: GapsBetween :many
-- A gap lies between two revisions, so the span reaches from its first revision to the one after its last.
SELECT began_at, ended_at FROM gaps
WHERE ended_at > COALESCE(sqlc.narg(since)::timestamptz, (SELECT r.committed_at FROM revisions r WHERE r.number = sqlc.arg(after)), '-infinity')
  AND began_at < COALESCE(sqlc.narg(until)::timestamptz, (SELECT r.committed_at FROM revisions r WHERE r.number = sqlc.arg(next)), 'infinity')
ORDER BY began_at DESC LIMIT 1000;

-- name: PruneGaps :execrows
DELETE FROM gaps WHERE ended_at < (SELECT min(committed_at) FROM revisions);
