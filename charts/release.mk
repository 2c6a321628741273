PLATFORMS ?= linux/amd64 linux/arm64 darwin/arm64
IMAGE     ?= odf-topology
RELEASE_FLAGS ?= -trimpath
# A chart's version must be semantic, which the hash of an untagged commit is not.
CHART_VERSION = $(shell echo '$(VERSION)' | sed -E -e 's/^v?([0-9]+\.[0-9]+\.[0-9]+)/\1/' -e t -e 's/^/0.0.0-g/')

.PHONY: release image

release: ## Put an archive for each of PLATFORMS, the packaged chart and their checksums into dist/
	@test/harness/servers/fetch.sh helm
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=odf-topology_$(VERSION)_$${os}_$$arch; \
		GOOS=$$os GOARCH=$$arch go build $(RELEASE_FLAGS) -ldflags '$(LDFLAGS)' -o dist/$$name/ ./cmd/...; \
		cp LICENSE dist/$$name/; tar -C dist -czf dist/$$name.tar.gz $$name; rm -r dist/$$name; \
	done
	PATH="$(CURDIR)/.local/servers/bin:$$PATH" helm package charts/odf-topology --destination dist \
		--version '$(CHART_VERSION)' --app-version '$(VERSION)'
	cd dist && shasum -a 256 *gz >SHA256SUMS

image: ## Build the container image as IMAGE:VERSION
	docker build --build-arg VERSION=$(VERSION) --tag $(IMAGE):$(VERSION) .
