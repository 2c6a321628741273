# A part of fetch.sh: programs from their makers, for what conda and apt cannot give.

from_envtest() {
	assets=$(go run sigs.k8s.io/controller-runtime/tools/setup-envtest@release-0.23 \
		use 1.34.x --bin-dir "$prefix/envtest" -p path)
	ln -sf "$assets/kube-apiserver" "$assets/etcd" "$assets/kubectl" "$prefix/bin/"
}

from_go() {
	echo "Building it from source takes some minutes"
	case $1 in
	helm) GOBIN=$prefix/bin go install helm.sh/helm/v3/cmd/helm@v3.19.4 ;;
	promtool)
		# `go install` refuses Prometheus's go.mod, so it is built as a dependency of an empty module.
		mkdir -p "$prefix/promtool"
		cd "$prefix/promtool"
		[ -f go.mod ] || go mod init promtool
		go get github.com/prometheus/prometheus/cmd/promtool@v0.313.5
		go build -o "$prefix/bin/" github.com/prometheus/prometheus/cmd/promtool
		;;
	esac
}

# It needs `npm ci` to have run in test/browser.
from_playwright() {
	cd "$root/test/browser"
	export PLAYWRIGHT_BROWSERS_PATH="$prefix/playwright"
	node_modules/.bin/playwright-core install --no-shell chromium
	ln -sf "$(node -p 'require("playwright-core").chromium.executablePath()')" "$prefix/bin/chromium"
}
