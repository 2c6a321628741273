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
