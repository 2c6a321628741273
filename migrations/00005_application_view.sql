-- +goose Up

-- The view repeats the rules of where an application runs and of a policy's mode.
-- A test holds it to the answers of pkg/aggregate.
CREATE VIEW current_applications AS
SELECT a.namespace, a.name, NULLIF(a.policy, '') AS policy,
       CASE
           WHEN p.key IS NULL THEN NULL
           WHEN p.has_sync_classes THEN 'MDR'
           WHEN p.has_async_classes OR p.scheduling_interval ~ '[1-9]' THEN 'RDR'
           ELSE 'MDR'
       END AS mode,
       NULLIF(a.phase, '') AS phase, NULLIF(a.progression, '') AS progression,
       COALESCE(a.workload -> 'namespaces', '[]') AS workload_namespaces,
       COALESCE(NULLIF(CASE WHEN a.dry_run THEN ''
                            WHEN a.phase = 'FailedOver' THEN a.failover_cluster
                            WHEN a.phase = 'Relocated' THEN a.preferred_cluster END, ''),
                NULLIF(a.last_deployed_on, ''), NULLIF(a.preferred_cluster, '')) AS cluster,
       CASE WHEN a.has_synced THEN COALESCE(a.last_sync_time, s.synced_at) END AS last_sync_time,
       NULLIF(p.scheduling_interval, '') AS scheduling_interval,
       COALESCE(NULLIF(a.rpo, ''), 'Unknown') AS rpo,
       a.peer_ready, a.protected ->> 'status' AS protected_status, a.protected ->> 'reason' AS protected_reason,
       (SELECT collected_at FROM collector) AS collected_at
FROM applications a
LEFT JOIN dr_policies p ON p.key = a.policy AND p.valid_to IS NULL
LEFT JOIN sync_times s ON s.key = a.key
WHERE a.valid_to IS NULL;
