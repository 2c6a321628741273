-- +goose Up

ALTER TABLE clusters ADD COLUMN denied boolean NOT NULL DEFAULT false, ADD COLUMN lost_report jsonb;
ALTER TABLE applications ADD COLUMN is_outdated boolean NOT NULL DEFAULT false;
