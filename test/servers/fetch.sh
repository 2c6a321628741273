#!/bin/sh
# Fetches those of the named programs that this machine lacks into .local/servers.
set -eu

prefix=$(cd "$(dirname "$0")/../.." && pwd)/.local/servers

installed() {
	[ -x "$prefix/bin/$1" ] || command -v "$1" >/dev/null || ls /usr/lib/postgresql/*/bin/"$1" >/dev/null 2>&1
}

conda_package() {
	case $1 in
	kube-apiserver) echo kubernetes-server ;;
	kubectl) echo kubernetes-client ;;
	initdb) echo postgresql ;;
	helm) echo kubernetes-helm ;;
	*) echo "$1" ;;
	esac
}

from_conda() {
	action=create
	[ -d "$prefix/conda/conda-meta" ] && action=install
	"$1" "$action" --yes --quiet --prefix "$prefix/conda" --override-channels --channel conda-forge "$2" &&
		mkdir -p "$prefix/bin" && ln -sf "$prefix"/conda/bin/* "$prefix/bin/"
}

from_envtest() {
	assets=$(go run sigs.k8s.io/controller-runtime/tools/setup-envtest@release-0.23 \
		use 1.34.x --bin-dir "$prefix/envtest" -p path)
	mkdir -p "$prefix/bin"
	ln -sf "$assets/kube-apiserver" "$assets/etcd" "$assets/kubectl" "$prefix/bin/"
}

# conda-forge's prometheus lacks promtool. Debian 12 keeps it in prometheus, later releases in a package of its own.
promtool_from_debian() (
	command -v apt-get >/dev/null
	mkdir -p "$prefix/bin" "$prefix/debian"
	cd "$prefix/debian"
	apt-get download -qq promtool 2>/dev/null || apt-get download -qq prometheus
	dpkg --extract ./*.deb .
	ln -sf "$prefix/debian/usr/bin/promtool" "$prefix/bin/"
)

conda=$(command -v micromamba || command -v mamba || command -v conda || true)
for program; do
	installed "$program" && continue
	echo "Fetching $program into $prefix"
	if [ "$program" = promtool ]; then
		promtool_from_debian || true
	elif [ -n "$conda" ]; then
		from_conda "$conda" "$(conda_package "$program")" || true
	else
		case $program in
		kube-apiserver | etcd | kubectl) from_envtest ;;
		helm) GOBIN=$prefix/bin go install helm.sh/helm/v3/cmd/helm@v3.19.4 ;;
		esac
	fi
	if ! installed "$program"; then
		echo "Could not fetch $program. Install it with your package manager (initdb is part of postgresql," \
			"promtool of prometheus), or install micromamba and run this again." >&2
		exit 1
	fi
done
