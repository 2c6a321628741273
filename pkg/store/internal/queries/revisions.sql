-- name: Head :one
SELECT number, token, (SELECT collected_at FROM collector) AS collected_at,
       (SELECT oldest.committed_at FROM revisions oldest ORDER BY oldest.number LIMIT 1) AS history_start,
       COALESCE((SELECT hub_uid FROM collector), '')::text AS hub_uid,
       COALESCE((SELECT signing_key FROM collector), '')::text AS signing_key,
       COALESCE((SELECT sync_version FROM collector), 0)::bigint AS sync_version,
       (SELECT COALESCE(max(version_id), 0) FROM goose_db_version)::bigint AS schema_version,
       (total_bytes - (SELECT oldest.total_bytes FROM revisions oldest ORDER BY oldest.number LIMIT 1))::bigint AS history_bytes,
       COALESCE((SELECT value FROM history_limits WHERE name = 'max-history-size'), 0)::bigint AS max_history_bytes
FROM revisions ORDER BY number DESC LIMIT 1;

-- name: RevisionExists :one
SELECT EXISTS (SELECT FROM revisions WHERE number = @number AND token = @token);

-- name: RevisionAt :one
SELECT number, token FROM revisions WHERE committed_at <= @at ORDER BY committed_at DESC LIMIT 1;

-- name: AddRevision :one
-- Times rise with numbers even if the clock is set back.
WITH added AS (
    INSERT INTO revisions (number, token, committed_at, total_bytes)
    SELECT @number, @token, GREATEST(clock_timestamp(), max(committed_at) + interval '1 microsecond'),
           COALESCE((SELECT newest.total_bytes FROM revisions newest ORDER BY newest.number DESC LIMIT 1), 0) + @bytes::bigint
    FROM revisions
    RETURNING committed_at
)
SELECT committed_at FROM added, pg_notify('odf_topology', '');

-- name: PruneRevisions :execrows
-- The newest revision before the cutoff stays: it is the state at the cutoff, and may be the present.
DELETE FROM revisions
WHERE number < (SELECT min(number) + @batch::bigint FROM revisions)
  AND number < (SELECT number FROM revisions WHERE committed_at <= now() - make_interval(secs => @seconds::float8)
                ORDER BY committed_at DESC LIMIT 1);

-- name: PruneRevisionsToSize :execrows
DELETE FROM revisions
WHERE number < (SELECT min(number) + @batch::bigint FROM revisions)
  AND total_bytes < (SELECT newest.total_bytes FROM revisions newest ORDER BY newest.number DESC LIMIT 1) - @max_bytes::bigint;
