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
	promtool) echo prometheus ;;
	*) echo "$1" ;;
	esac
}

from_conda() {
	action=create
	[ -d "$prefix/conda-meta" ] && action=install
	"$1" "$action" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$2"
}

from_envtest() {
	assets=$(go run sigs.k8s.io/controller-runtime/tools/setup-envtest@release-0.23 \
		use 1.34.x --bin-dir "$prefix/envtest" -p path)
	mkdir -p "$prefix/bin"
	ln -sf "$assets/kube-apiserver" "$assets/etcd" "$assets/kubectl" "$prefix/bin/"
}

conda=$(command -v micromamba || command -v mamba || command -v conda || true)
for program; do
	installed "$program" && continue
	echo "Fetching $program into $prefix"
	if [ -n "$conda" ]; then
		from_conda "$conda" "$(conda_package "$program")" || true
	else
		case $program in kube-apiserver | etcd | kubectl) from_envtest ;; esac
	fi
	if ! installed "$program"; then
		echo "Could not fetch $program. Install it with your package manager (apt, dnf or brew" \
			"call it $(conda_package "$program")), or install micromamba and run this again." >&2
		exit 1
	fi
done
