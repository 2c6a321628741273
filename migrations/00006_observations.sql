-- +goose Up

-- Each change of a report moves its cluster's observed_at, and a row of clusters takes kilobytes. So a change of that
-- time alone is a row here. It holds until the cluster's next row, here or in clusters.
CREATE TABLE cluster_observations (
    key         text        NOT NULL,
    revision    bigint      NOT NULL,
    observed_at timestamptz NOT NULL,
    PRIMARY KEY (key, revision)
);

CREATE OR REPLACE VIEW current_clusters AS
WITH observed AS (
    SELECT c.key, COALESCE((SELECT o.observed_at FROM cluster_observations o
                            WHERE o.key = c.key AND o.revision > c.valid_from
                            ORDER BY o.revision DESC LIMIT 1), c.observed_at) AS observed_at
    FROM clusters c WHERE c.valid_to IS NULL
), served AS (
    SELECT c.cluster, bool_or(host.stale) AS stale, min(host.stale_since) AS stale_since, min(observed.observed_at) AS observed_at
    FROM current_clients c
    JOIN clusters host ON host.key = c.provider_cluster AND host.valid_to IS NULL
    JOIN observed ON observed.key = host.key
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
       COALESCE(observed.observed_at, served.observed_at) AS observed_at, (SELECT collected_at FROM collector) AS collected_at
FROM clusters c
JOIN observed ON observed.key = c.key
LEFT JOIN serving ON serving.cluster = c.name
LEFT JOIN served ON served.cluster = c.name
WHERE c.valid_to IS NULL;
