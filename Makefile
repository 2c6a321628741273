export CGO_ENABLED := 0
# `hub serve` and npm look for PostgreSQL and Node on the PATH, and make may have fetched them.
export PATH := $(CURDIR)/.local/servers/bin:$(PATH)

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
LDFLAGS := -s -w -X github.com/odf-topology/odf-topology/internal/kube/version.stamp=$(VERSION)
TOOLS   := .local/bin
MODULES := . client test/mco tools/image

.PHONY: build generate lint tidy

build: ## Build hub, agent and drtopo into bin/
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/...

generate: $(TOOLS)/controller-gen $(TOOLS)/oapi-codegen $(TOOLS)/sqlc typescript ## Regenerate the lists of codes, the CRD, the REST types and the queries
	go run ./pkg/aggregate/codes/gen
	$(TOOLS)/controller-gen object crd paths=./api/v1alpha1 output:crd:dir=charts/odf-topology/crds
	$(TOOLS)/oapi-codegen -config api/codegen.yaml api/openapi.yaml
	$(TOOLS)/oapi-codegen -config internal/web/routes/codegen.yaml api/openapi.yaml
	$(TOOLS)/oapi-codegen -config client/api/codegen.yaml api/openapi.yaml
	$(TOOLS)/sqlc generate -f pkg/store/internal/queries/sqlc.yaml

lint: $(TOOLS)/golangci-lint ## Run the linter and go vet
	for module in $(MODULES); do (cd $$module && $(CURDIR)/$(TOOLS)/golangci-lint run ./... && go vet ./...) || exit; done
	go vet -tags integration,record ./test/compat

tidy:
	for module in $(MODULES); do go -C $$module mod tidy || exit; done

include test/test.mk
include charts/release.mk
include internal/web/page/page.mk

$(TOOLS)/%: tools/go.mod
	cd tools && go build -o ../$@ $$(go list tool | grep '/$*$$')
