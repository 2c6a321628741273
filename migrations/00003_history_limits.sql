-- +goose Up

-- The limits stay with the data, so that a hub that has lost its settings does not prune by the defaults.
CREATE TABLE history_limits (
    name       text PRIMARY KEY CHECK (name IN ('retention', 'max-history-size')),
    -- Nanoseconds, or bytes.
    value      bigint NOT NULL CHECK (value > 0),
    -- The flag that the settings ConfigMap overrode, if any. Seeing that flag again is no request to lower the limit.
    overridden bigint
);

-- The namespaces that may hold a copy of client-info, so that the copies can be removed when their feature is off.
CREATE TABLE copies (namespace text PRIMARY KEY);

-- Deleting rows does not shrink a table's files, so the history's size is counted as it is written.
-- total_bytes is a running sum, and the history's size is the newest revision's less the oldest one's.
ALTER TABLE revisions ADD COLUMN total_bytes bigint NOT NULL DEFAULT 0;

-- The size of the fact before and after, so that a read can stop at a number of bytes.
ALTER TABLE changes ADD COLUMN bytes integer NOT NULL DEFAULT 1024;

-- Only these two kinds of fact can be much larger than that default.
UPDATE changes SET bytes = 2 * octet_length(f::text) FROM clusters f
WHERE kind = 'Cluster' AND f.key = changes.key AND f.valid_from = revision AND octet_length(f::text) > 4096;
UPDATE changes SET bytes = 2 * octet_length(f::text) FROM providers f
WHERE kind = 'Provider' AND f.key = changes.key AND f.valid_from = revision AND octet_length(f::text) > 4096;

UPDATE revisions SET total_bytes = sums.total
FROM (SELECT revision, sum(sum(bytes / 2 + 768)) OVER (ORDER BY revision) AS total FROM changes GROUP BY revision) sums
WHERE number = sums.revision;

-- An upgrade prunes nothing by size.
INSERT INTO history_limits (name, value)
SELECT 'max-history-size', 2 * (max(total_bytes) - min(total_bytes)) FROM revisions
HAVING max(total_bytes) - min(total_bytes) > 1280::bigint << 20;

-- A history that is older than the default retention was kept by a setting whose value is not known here. It stays
-- until someone gives one. The oldest revision does not count, since it is the state at the cutoff.
INSERT INTO history_limits (name, value)
SELECT 'retention', 100 * 365 * 86400::bigint * 1000000000 FROM collector
WHERE (SELECT committed_at FROM revisions ORDER BY number OFFSET 1 LIMIT 1) < collected_at - interval '31 days';

CREATE TABLE collector_conditions (
    key        text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to   bigint CHECK (valid_to > valid_from),
    type       text NOT NULL,
    subject    text NOT NULL,
    since      timestamptz,
    message    text NOT NULL,
    PRIMARY KEY (key, valid_from)
);
CREATE UNIQUE INDEX collector_conditions_present ON collector_conditions (key) WHERE valid_to IS NULL;
CREATE INDEX collector_conditions_past ON collector_conditions (valid_to, key) WHERE valid_to IS NOT NULL;
