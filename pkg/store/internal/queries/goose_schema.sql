-- goose makes this table. It is declared here only so that sqlc can check the queries that read it.
CREATE TABLE goose_db_version (version_id bigint NOT NULL);
