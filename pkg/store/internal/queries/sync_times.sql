-- name: WriteSyncTimes :exec
WITH next AS (
    UPDATE collector SET sync_version = GREATEST(sync_version + 1, (extract(epoch FROM clock_timestamp()) * 1e6)::bigint)
    RETURNING sync_version
)
INSERT INTO sync_times (key, synced_at, version)
SELECT unnest(@keys::text[]), unnest(@times::timestamptz[]), sync_version FROM next
ON CONFLICT (key) DO UPDATE SET synced_at = excluded.synced_at, version = excluded.version;

-- name: ListSyncTimes :many
SELECT key, synced_at FROM sync_times WHERE version > @after;

-- name: PruneSyncTimes :execrows
-- A sync time is written just before its application is, so a young one stays. A capture's key has a suffix.
DELETE FROM sync_times
WHERE version < (extract(epoch FROM now() - interval '1 minute') * 1e6)::bigint
  AND NOT EXISTS (SELECT FROM applications a WHERE a.key = split_part(sync_times.key, '#', 1) AND a.valid_to IS NULL);
