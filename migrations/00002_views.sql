-- +goose Up

-- The present, for psql and dashboards. The views repeat the rules of identity, state and age;
-- a test holds them to the answers of pkg/aggregate.

CREATE VIEW current_providers AS
SELECT p.cluster, NULLIF(p.namespace, '') AS namespace, p.name, NULLIF(p.version, '') AS version,
       NULLIF(p.deployment_type, '') AS deployment_type, NULLIF(p.fsid, '') AS fsid,
       NULLIF(p.endpoint, '') AS endpoint, NULLIF(p.public_endpoint, '') AS public_endpoint,
       COALESCE(p.pools, '[]') AS pools, NULLIF(p.phase, '') AS phase, NULLIF(p.health, '') AS health,
       host.stale, (SELECT collected_at FROM collector) AS collected_at
FROM providers p
JOIN clusters host ON host.key = p.cluster AND host.valid_to IS NULL
WHERE p.valid_to IS NULL;

CREATE VIEW current_clients AS
WITH holders AS (
    SELECT id, count(*) AS holders, min(name) AS name FROM clusters WHERE valid_to IS NULL AND id <> '' GROUP BY id
), resolved AS (
    SELECT c.*, host.stale, holders.holders,
           CASE WHEN host.id = holders.id THEN host.name WHEN holders.holders = 1 THEN holders.name END AS cluster
    FROM clients c
    JOIN clusters host ON host.key = c.provider_cluster AND host.valid_to IS NULL
    LEFT JOIN holders ON holders.id = c.cluster_id
    WHERE c.valid_to IS NULL
)
SELECT NULLIF(r.name, '') AS name, NULLIF(r.client_id, '') AS client_id, NULLIF(r.cluster_id, '') AS cluster_id, r.cluster,
       CASE WHEN r.cluster IS NOT NULL THEN 'Managed' WHEN r.holders IS NULL THEN 'Unmanaged' ELSE 'Ambiguous' END AS resolution,
       COALESCE(r.cluster = r.provider_cluster, false) AS is_local,
       CASE WHEN r.client_id <> '' THEN own.agent -> 'storageClients' ? r.client_id END AS confirmed,
       NULLIF(r.state, '') AS state, r.provider_cluster, r.provider_namespace, r.provider_name,
       r.stale, (SELECT collected_at FROM collector) AS collected_at
FROM resolved r
LEFT JOIN clusters own ON own.key = r.cluster AND own.valid_to IS NULL;

CREATE VIEW current_clusters AS
WITH served AS (
    SELECT c.cluster, bool_or(host.stale) AS stale, min(host.stale_since) AS stale_since, min(host.observed_at) AS observed_at
    FROM current_clients c
    JOIN clusters host ON host.key = c.provider_cluster AND host.valid_to IS NULL
    GROUP BY c.cluster
), serving AS (
    SELECT DISTINCT cluster FROM providers WHERE valid_to IS NULL
)
SELECT c.name, NULLIF(c.id, '') AS id, COALESCE(c.labels, '{}') AS labels, COALESCE(c.claims, '{}') AS claims, c.available,
       serving.cluster IS NOT NULL AS is_provider, served.cluster IS NOT NULL AS is_client,
       CASE
           WHEN serving.cluster IS NOT NULL THEN 'Reported'
           WHEN c.bad_keys IS NOT NULL THEN 'Unparsable'
           WHEN served.cluster IS NOT NULL THEN 'ClientOnly'
           WHEN c.info_missing AND (c.claims ->> 'odfinfo.odf.openshift.io' <> '' OR c.agent ->> 'hasClaim' = 'true'
               OR c.agent ->> 'storageClusters' IS NOT NULL) THEN 'ConfigMapMissing'
           WHEN c.source = 'None' AND c.claims ->> 'odfinfo.odf.openshift.io' <> '' THEN 'AwaitingReport'
           ELSE 'NoStorage'
       END AS state,
       c.source, c.stale OR COALESCE(served.stale, false) AS stale, LEAST(c.stale_since, served.stale_since) AS stale_since,
       COALESCE(c.observed_at, served.observed_at) AS observed_at, (SELECT collected_at FROM collector) AS collected_at
FROM clusters c
LEFT JOIN serving ON serving.cluster = c.name
LEFT JOIN served ON served.cluster = c.name
WHERE c.valid_to IS NULL;
