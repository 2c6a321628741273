-- name: GetHistoryLimit :one
SELECT COALESCE(max(value), 0)::bigint AS value, COALESCE(max(overridden), 0)::bigint AS overridden
FROM history_limits WHERE name = @name;

-- name: SetHistoryLimit :exec
INSERT INTO history_limits (name, value, overridden) VALUES (@name, @value, sqlc.narg(overridden))
ON CONFLICT (name) DO UPDATE SET value = excluded.value, overridden = excluded.overridden;
