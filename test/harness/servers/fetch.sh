#!/bin/sh
# Fetches those of the named programs that this machine lacks into .local/servers.
set -eu

root=$(cd "$(dirname "$0")/../../.." && pwd)
prefix=$root/.local/servers
PATH=$prefix/bin:$PATH
. "$root/test/harness/servers/from_conda.sh"
. "$root/test/harness/servers/from_apt.sh"
. "$root/test/harness/servers/from_makers.sh"

has() { command -v "$1" >/dev/null; }

installed() {
	case $1 in
	initdb) has initdb || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 ;;
	pgbouncer) has pgbouncer || [ -x /usr/sbin/pgbouncer ] ;;
	chromium) [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome ;;
	node) has npm && node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' 2>/dev/null ;;
	*) has "$1" ;;
	esac
}

# sources lists where a program can come from, the best first.
sources() {
	case $1 in
	kube-apiserver | etcd | kubectl) echo conda envtest ;;
	helm) echo conda go ;;
	initdb | node) echo conda apt ;;
	pgbouncer | bwrap) echo apt conda ;;
	promtool) echo apt go ;;
	chromium) echo apt playwright ;;
	esac
}

for program; do
	for source in $(sources "$program"); do
		installed "$program" && break
		case $source in
		conda) [ -n "$conda" ] || continue ;;
		apt) has apt-get || continue ;;
		esac
		echo "Fetching $program with $source"
		mkdir -p "$prefix/bin"
		# In a condition or an || list, the shell would ignore -e inside the function.
		set +e
		(
			set -e
			"from_$source" "$program"
		)
		set -e
	done
	if ! installed "$program"; then
		echo "Could not fetch $program (its sources are: $(sources "$program")). Install it with your package manager" \
			"and run this again. initdb is part of PostgreSQL's server, promtool of Prometheus, and bwrap of" \
			"bubblewrap." >&2
		exit 1
	fi
done
