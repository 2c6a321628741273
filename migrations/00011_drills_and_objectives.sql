-- +goose Up

ALTER TABLE clusters ADD COLUMN annotations jsonb;
ALTER TABLE dr_policies ADD COLUMN labels jsonb, ADD COLUMN annotations jsonb;
ALTER TABLE applications
    ADD COLUMN labels jsonb,
    ADD COLUMN annotations jsonb,
    ADD COLUMN created_at timestamptz,
    ADD COLUMN home text NOT NULL DEFAULT '',
    ADD COLUMN has_test_copy boolean NOT NULL DEFAULT false,
    ADD COLUMN last_action text NOT NULL DEFAULT '',
    ADD COLUMN synced_before_action timestamptz,
    ADD COLUMN last_tested_at timestamptz;
