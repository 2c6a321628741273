-- +goose Up

-- A row from before this migration has the defaults, which say that nothing was stored and raise no finding.

ALTER TABLE clusters
    ADD COLUMN availability_unknown boolean NOT NULL DEFAULT false,
    ADD COLUMN unavailable_since    timestamptz,
    ADD COLUMN hosted_by            text    NOT NULL DEFAULT '',
    ADD COLUMN network              jsonb;

ALTER TABLE providers
    ADD COLUMN mirroring_health text NOT NULL DEFAULT '',
    ADD COLUMN peers            jsonb,
    ADD COLUMN dr_optimized     boolean;

ALTER TABLE clients ADD COLUMN mirroring_health text NOT NULL DEFAULT '';

ALTER TABLE mirror_peers
    ADD COLUMN deleted_at timestamptz,
    ADD COLUMN message    text NOT NULL DEFAULT '',
    ADD COLUMN failure    jsonb;

ALTER TABLE dr_policies
    ADD COLUMN created_at   timestamptz,
    ADD COLUMN deleted_at   timestamptz,
    ADD COLUMN validation   jsonb,
    ADD COLUMN peer_classes jsonb,
    ADD COLUMN selectors    jsonb;

ALTER TABLE dr_clusters
    ADD COLUMN deleted_at      timestamptz,
    ADD COLUMN spec            jsonb,
    ADD COLUMN validation      jsonb,
    ADD COLUMN cidr_validation jsonb;

ALTER TABLE applications
    ADD COLUMN deleted_at        timestamptz,
    ADD COLUMN workload          jsonb,
    ADD COLUMN action            text    NOT NULL DEFAULT '',
    ADD COLUMN progression       text    NOT NULL DEFAULT '',
    ADD COLUMN action_start_time timestamptz,
    ADD COLUMN action_end_time   timestamptz,
    ADD COLUMN available         jsonb,
    ADD COLUMN peer_readiness    jsonb,
    ADD COLUMN protected         jsonb,
    ADD COLUMN has_synced        boolean NOT NULL DEFAULT false,
    ADD COLUMN last_sync_time    timestamptz,
    ADD COLUMN rpo               text    NOT NULL DEFAULT '',
    ADD COLUMN settling          boolean NOT NULL DEFAULT false,
    ADD COLUMN action_minutes    integer NOT NULL DEFAULT 0;

ALTER TABLE mco ADD COLUMN reads_service boolean NOT NULL DEFAULT false;

ALTER TABLE mco_entries
    ADD COLUMN version         text NOT NULL DEFAULT '',
    ADD COLUMN fsid            text NOT NULL DEFAULT '',
    ADD COLUMN endpoint        text NOT NULL DEFAULT '',
    ADD COLUMN public_endpoint text;

-- Each application's newest sync time. It is overwritten, and is no part of the history.
-- version has no index and the pages are half empty, so that an update stays in its page and needs no vacuum.
CREATE TABLE sync_times (
    key       text PRIMARY KEY,
    synced_at timestamptz NOT NULL,
    version   bigint      NOT NULL
) WITH (fillfactor = 50);

-- The version of the last write to sync_times. It is a time in microseconds, so that it also rises across a restore.
ALTER TABLE collector ADD COLUMN sync_version bigint NOT NULL DEFAULT 0;
