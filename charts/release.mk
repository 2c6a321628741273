# The image of a release has each Linux platform.
PLATFORMS ?= linux/amd64 linux/arm64 linux/ppc64le linux/s390x darwin/arm64
IMAGE     ?= odf-topology
DIST      := dist
PROGRAMS  := .local/programs
# `make image` loads the image into this engine, if it runs. Empty loads nothing.
CONTAINER_ENGINE ?= docker
RELEASE_FLAGS ?= -trimpath
# The image has the commit's time, so that a later build gives the same digest.
SOURCE_DATE_EPOCH ?= $(shell git log -1 --format=%ct 2>/dev/null || echo 0)
# A chart's version must be semantic, which the hash of an untagged commit is not.
CHART_VERSION = $(shell echo '$(VERSION)' | sed -E -e 's/^v?([0-9]+\.[0-9]+\.[0-9]+)/\1/' -e t -e 's/^/0.0.0-g/')

IMAGE_ARCH     ?= $(shell go env GOARCH)
LINUX_PLATFORMS = $(filter linux/%,$(PLATFORMS))
PACK_IMAGE      = $(TOOLS)/image -tag '$(IMAGE):$(or $(VERSION),dev)' -created $(SOURCE_DATE_EPOCH) -license LICENSE \
	-programs $(PROGRAMS) -output $(DIST)/image $(LINUX_PLATFORMS)

.PHONY: programs release image

programs:
	rm -rf $(addprefix $(PROGRAMS)/,$(PLATFORMS))
	set -e; for platform in $(PLATFORMS); do \
		GOOS=$${platform%/*} GOARCH=$${platform#*/} \
			go build $(RELEASE_FLAGS) -ldflags '$(LDFLAGS)' -o $(PROGRAMS)/$$platform/ ./cmd/...; \
	done

release: programs $(TOOLS)/image ## Put the image, an archive for each of PLATFORMS, the chart and checksums into dist/
	@test/harness/servers/fetch.sh helm
	rm -rf $(DIST)
	set -e; for platform in $(PLATFORMS); do \
		name=odf-topology_$(VERSION)_$${platform%/*}_$${platform#*/}; \
		mkdir -p $(DIST)/$$name; cp LICENSE $(PROGRAMS)/$$platform/* $(DIST)/$$name/; \
		tar -C $(DIST) -czf $(DIST)/$$name.tar.gz $$name; rm -r $(DIST)/$$name; \
	done
	$(if $(LINUX_PLATFORMS),$(PACK_IMAGE))
	PATH="$(CURDIR)/.local/servers/bin:$$PATH" helm package charts/odf-topology --destination $(DIST) \
		--version '$(CHART_VERSION)' --app-version '$(VERSION)'
	cd $(DIST) && shasum -a 256 *gz $(if $(LINUX_PLATFORMS),image/*.tar image/oci/index.json) >SHA256SUMS

image: override PLATFORMS = linux/$(IMAGE_ARCH)
image: programs $(TOOLS)/image ## Build IMAGE:VERSION into dist/image, and load it into Docker if that runs
	rm -rf $(DIST)/image
	$(PACK_IMAGE)
	$(if $(CONTAINER_ENGINE),@if $(CONTAINER_ENGINE) info >/dev/null 2>&1; \
		then $(CONTAINER_ENGINE) load --input $(DIST)/image/linux-$(IMAGE_ARCH).tar; \
		else echo "Not loaded into $(CONTAINER_ENGINE): it does not run here"; fi)

$(TOOLS)/image: $(wildcard tools/image/*)
	GOOS= GOARCH= go -C tools/image build -o $(CURDIR)/$@ .

# tools/image is a module of its own, so ./... leaves it out.
.PHONY: test-image-tool

test test-unit: test-image-tool
test-image-tool:
	go -C tools/image test ./...
