#!/bin/sh
# Runs a command, and says every 15 seconds that it is still running. Go's compiler prints nothing for minutes.
(
	seconds=0
	while sleep 1 && kill -0 $$ 2>/dev/null; do
		seconds=$((seconds + 1))
		[ $((seconds % 15)) != 0 ] || echo "      still building after $seconds s"
	done
) &
exec "$@"
