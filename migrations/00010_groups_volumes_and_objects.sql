-- +goose Up

ALTER TABLE clusters ADD COLUMN views_are_down boolean NOT NULL DEFAULT false;
ALTER TABLE dr_clusters ADD COLUMN in_maintenance boolean NOT NULL DEFAULT false;
ALTER TABLE applications
    ADD COLUMN has_group boolean NOT NULL DEFAULT false,
    ADD COLUMN groups jsonb,
    ADD COLUMN capture jsonb,
    ADD COLUMN placement text NOT NULL DEFAULT '',
    ADD COLUMN replication_group text NOT NULL DEFAULT '',
    ADD COLUMN hub_is_behind boolean NOT NULL DEFAULT false;
