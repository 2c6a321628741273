-- +goose Up

-- Rows from before migration 4 have only a condition's status.

UPDATE applications
SET peer_readiness = jsonb_build_object('status', initcap(peer_ready::text), 'reason', '', 'message', '')
WHERE peer_ready IS NOT NULL AND COALESCE(peer_readiness, 'null') = 'null';

UPDATE dr_policies
SET validation = jsonb_build_object('status', initcap(validated::text), 'reason', '', 'message', '')
WHERE validated IS NOT NULL AND COALESCE(validation, 'null') = 'null';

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
       CASE a.peer_readiness ->> 'status' WHEN 'True' THEN true WHEN 'False' THEN false END AS peer_ready,
       a.protected ->> 'status' AS protected_status, a.protected ->> 'reason' AS protected_reason,
       (SELECT collected_at FROM collector) AS collected_at
FROM applications a
LEFT JOIN dr_policies p ON p.key = a.policy AND p.valid_to IS NULL
LEFT JOIN sync_times s ON s.key = a.key
WHERE a.valid_to IS NULL;

ALTER TABLE applications DROP COLUMN peer_ready;
ALTER TABLE dr_policies DROP COLUMN validated;
