version: "2"
sql:
  - engine: postgresql
    schema: [../../../../migrations, goose_schema.sql]
    queries: [collector.sql, revisions.sql, changes.sql, limits.sql, copies.sql, sync_times.sql, gaps.sql]
    gen:
      go:
        package: queries
        out: .
        sql_package: pgx/v5
        omit_unused_structs: true
        emit_pointers_for_null_types: true
        overrides:
          - {db_type: timestamptz, go_type: time.Time}
          - {db_type: timestamptz, nullable: true, go_type: {import: time, type: Time, pointer: true}}
