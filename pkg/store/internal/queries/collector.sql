-- name: SchemaVersion :one
SELECT COALESCE(max(version_id), 0)::bigint FROM goose_db_version;

-- name: GetCollector :one
SELECT hub_uid, holder, collected_at, (lease_expires_at > clock_timestamp())::boolean AS held FROM collector;

-- name: AcquireLease :one
INSERT INTO collector (hub_uid, holder, epoch, lease_expires_at)
VALUES (@hub_uid, @holder, 1, clock_timestamp() + make_interval(secs => @seconds::float8))
ON CONFLICT (only_row) DO UPDATE
SET hub_uid = excluded.hub_uid, holder = excluded.holder, epoch = collector.epoch + 1, lease_expires_at = excluded.lease_expires_at
WHERE CASE WHEN collector.hub_uid = excluded.hub_uid
           THEN collector.holder = excluded.holder OR collector.lease_expires_at <= clock_timestamp()
           ELSE @adopt::boolean END
RETURNING epoch;

-- name: RenewLease :one
-- This is the fence. It matches only while the epoch is ours, the newest revision is the one that we know
-- (a restored dump can hold our epoch), and no newer release has migrated the schema.
WITH renewed AS (
    UPDATE collector
    SET lease_expires_at = clock_timestamp() + make_interval(secs => @seconds::float8),
        collected_at = COALESCE(sqlc.narg(collected_at), collector.collected_at)
    WHERE collector.holder = @holder AND collector.epoch = @epoch
      AND COALESCE((SELECT token FROM revisions ORDER BY number DESC LIMIT 1), 0) = @token::bigint
      AND NOT EXISTS (SELECT FROM goose_db_version WHERE version_id > @schema_version::bigint)
    RETURNING collector.collected_at
), gap AS (
    -- Here collector still reads as it did before the update.
    INSERT INTO gaps (began_at, ended_at)
    SELECT last.collected_at, GREATEST(renewed.collected_at, clock_timestamp()) FROM collector last, renewed
    WHERE renewed.collected_at > last.collected_at + make_interval(secs => @min_gap::float8)
    ON CONFLICT (began_at) DO UPDATE SET ended_at = excluded.ended_at
)
SELECT count(*) FROM renewed;

-- name: ReleaseLease :exec
UPDATE collector SET lease_expires_at = clock_timestamp() WHERE holder = @holder AND epoch = @epoch;
