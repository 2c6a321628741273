-- +goose Up

-- A row from before this migration has the defaults, which say that nothing was stored.

ALTER TABLE clusters ADD COLUMN deleted_at timestamptz;

ALTER TABLE dr_clusters
    ADD COLUMN uid                 text   NOT NULL DEFAULT '',
    ADD COLUMN generation          bigint NOT NULL DEFAULT 0,
    ADD COLUMN fence_failure       jsonb,
    ADD COLUMN missing_annotations jsonb;

ALTER TABLE applications
    ADD COLUMN uid            text NOT NULL DEFAULT '',
    ADD COLUMN refusal        text NOT NULL DEFAULT '',
    ADD COLUMN data_ready     jsonb,
    ADD COLUMN objects_ready  jsonb,
    ADD COLUMN volumes        jsonb,
    ADD COLUMN action_seen_at timestamptz;

-- The times between two heartbeats in which nothing was collected. A restored dump brings its own last heartbeat, so
-- what it lost is a gap too.
CREATE TABLE gaps (
    began_at timestamptz PRIMARY KEY,
    ended_at timestamptz NOT NULL
);

CREATE OR REPLACE VIEW current_applications AS
SELECT a.namespace, a.name, NULLIF(a.policy, '') AS policy,
       CASE
           WHEN p.key IS NULL THEN NULL
           WHEN p.has_sync_classes THEN 'MDR'
           WHEN p.has_async_classes OR p.scheduling_interval ~ '[1-9]' THEN 'RDR'
           ELSE 'MDR'
       END AS mode,
       NULLIF(a.phase, '') AS phase, NULLIF(a.progression, '') AS progression,
       COALESCE(a.workload -> 'namespaces', '[]') AS workload_namespaces,
       COALESCE(NULLIF(a.last_deployed_on, ''), NULLIF(a.preferred_cluster, '')) AS cluster,
       CASE WHEN a.has_synced THEN COALESCE(a.last_sync_time, s.synced_at) END AS last_sync_time,
       NULLIF(p.scheduling_interval, '') AS scheduling_interval,
       COALESCE(NULLIF(a.rpo, ''), 'Unknown') AS rpo,
       a.peer_ready, a.protected ->> 'status' AS protected_status, a.protected ->> 'reason' AS protected_reason,
       (SELECT collected_at FROM collector) AS collected_at
FROM applications a
LEFT JOIN dr_policies p ON p.key = a.policy AND p.valid_to IS NULL
LEFT JOIN sync_times s ON s.key = a.key
WHERE a.valid_to IS NULL;
