# A part of fetch.sh: programs from apt. They are unpacked, not installed, which needs no root and starts no service.

unpacked=$prefix/apt/root

# own_apt keeps its package lists and downloads apart from the system's.
own_apt() {
	apt-get -qq -o Dir::State::Lists="$prefix/apt/lists" -o Dir::Cache="$prefix/apt/cache" \
		-o Dir::Cache::Archives="$prefix/apt/cache/archives" -o Debug::NoLocking=true \
		-o APT::Sandbox::User="$(id -un)" "$@"
}

# unpack takes a package, with the dependencies that the system lacks.
unpack() {
	own_apt install --yes --download-only --reinstall --no-install-recommends "$@" >/dev/null
	for archive in "$prefix"/apt/cache/archives/*.deb; do
		dpkg --extract "$archive" "$unpacked"
		rm "$archive"
	done
}

# wrap puts a program into bin/, where it finds the unpacked libraries and fonts.
wrap() {
	[ -x "$1" ]
	wrapper=$prefix/bin/$(basename "$1")
	libraries=lib/$(uname -m)-linux-gnu
	cat >"$wrapper" <<-EOF
		#!/bin/sh
		export LD_LIBRARY_PATH="$unpacked/usr/$libraries:$unpacked/$libraries:$unpacked/usr/$libraries/pulseaudio"
		[ -f /etc/fonts/fonts.conf ] || export FONTCONFIG_FILE="$prefix/apt/fonts.conf"
		exec "$1" "\$@"
	EOF
	chmod +x "$wrapper"
}

# Debian's Node loads parts of itself from fixed paths, so it alone must be installed.
install_node() {
	as_root=
	[ "$(id -u)" = 0 ] || as_root=sudo
	$as_root apt-get update -qq
	$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends nodejs npm >/dev/null
}

from_apt() {
	if [ "$1" = node ]; then
		install_node
		return
	fi
	mkdir -p "$prefix/apt/lists/partial" "$prefix/apt/cache/archives/partial" "$unpacked"
	own_apt update
	case $1 in
	initdb)
		unpack postgresql
		for name in initdb postgres pg_ctl pg_dump pg_restore psql; do
			wrap "$unpacked"/usr/lib/postgresql/*/bin/$name
		done
		;;
	pgbouncer)
		unpack pgbouncer
		wrap "$unpacked/usr/sbin/pgbouncer"
		;;
	bwrap)
		unpack bubblewrap
		wrap "$unpacked/usr/bin/bwrap"
		;;
	promtool)
		# Debian 12 keeps it in prometheus, and later releases in a package of its own.
		if own_apt install --simulate promtool >/dev/null 2>&1; then unpack promtool; else unpack prometheus; fi
		wrap "$unpacked/usr/bin/promtool"
		;;
	chromium)
		unpack chromium chromium-common fonts-dejavu-core
		echo "<fontconfig><dir>$unpacked/usr/share/fonts</dir><cachedir>$prefix/apt/fonts</cachedir></fontconfig>" \
			>"$prefix/apt/fonts.conf"
		wrap "$unpacked/usr/lib/chromium/chromium"
		;;
	esac
}
