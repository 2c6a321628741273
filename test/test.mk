LISTEN ?= 127.0.0.1:8080
BUILT  := ODF_TOPOLOGY_BIN=$(CURDIR)/bin
FETCH  := test/harness/servers/fetch.sh
# Go's test cache cannot see the programs that tests start, hence -count=1.
GO_TEST := go test -tags integration -count=1 -timeout 30m -parallel 3

.PHONY: servers test-programs test test-unit compat record-release record-ramen demo

servers: ## Fetch the server programs that this machine lacks into .local/servers
	@$(FETCH) kube-apiserver etcd kubectl initdb

test-programs: servers browser
	@$(FETCH) helm promtool pgbouncer bwrap

test-unit: ## Run the tests that need no server
	go test ./...
	go -C client test ./...

# The race detector leaves these out, the longest first. They drive other programs, or work on one goroutine,
# and would take many times as long.
UNRACED  := $(addprefix test/,browser e2e drtopo agent image chart compat replay bench) \
	pkg/aggregate internal/drtopo internal/drtopo/dump
PACKAGES  = $(or $(shell go list -tags integration ./...),$(error go list failed))
# The service's tests are the longest and mostly wait, so the others run beside them.
RACED     = ./test/service $(filter-out $(addprefix %/,$(UNRACED) test/service),$(PACKAGES))

test: test-programs build ## Run every test, on real Postgres and real API servers; RACE=1 adds the race detector
ifeq ($(RACE),1)
	CGO_ENABLED=1 go -C client test -race ./...
	CGO_ENABLED=1 go build -race -ldflags '$(LDFLAGS)' -o .local/race/ ./cmd/...
	CGO_ENABLED=1 ODF_TOPOLOGY_BIN=$(CURDIR)/.local/race $(GO_TEST) -race $(RACED)
	$(BUILT) $(GO_TEST) $(addprefix ./,$(UNRACED))
else
	go -C client test ./...
	$(BUILT) $(GO_TEST) ./...
endif

compat: servers build ## Check that what each release stored and offered still works
	$(BUILT) $(GO_TEST) ./test/compat

record-release: servers build ## Record this checkout under the name RELEASE, for `make compat`
	$(BUILT) go test -tags integration,record -count=1 ./test/compat -run '^TestRecord$$' -release '$(RELEASE)'

SCENARIO ?= .
LABS     ?= 2

record-ramen: servers build ## Record the scenarios on the Ramen that ODF_TOPOLOGY_RAMEN names; SCENARIO narrows them
	@$(FETCH) bwrap
	$(BUILT) go test -tags ramen -count=1 -timeout 0 -v ./test/ramen -run '/$(SCENARIO)' -parallel $(LABS) -record

demo: ## Run a local fleet until Ctrl-C; LISTEN sets the address
	@echo "[1/4] Looking for kube-apiserver, etcd, kubectl and PostgreSQL"
	@$(MAKE) --no-print-directory servers
	@echo "[2/4] Building hub, agent and drtopo. A first build takes 5 to 8 minutes on two cores"
	@test/demo/ticking.sh $(MAKE) --no-print-directory --silent build
	@echo "[3/4] Building the demo"
	@test/demo/ticking.sh go build -ldflags '-s -w' -o .local/bin/demo ./test/demo
	@echo "[4/4] Starting the fleet"
	@$(BUILT) exec .local/bin/demo --listen $(LISTEN)

FAULTS ?= 1000
SEED   ?= 1
RUNS   ?= 1
BENCH  ?= .

.PHONY: soak bench

soak: servers build ## Run the robustness test long; RUNS runs at once, of FAULTS faults each, from SEED
	$(BUILT) go test -tags integration -count=1 -timeout 0 -v ./test/service -run TestRobustness \
		-parallel $(RUNS) -runs $(RUNS) -faults $(FAULTS) -seed $(SEED)

bench: servers build ## Measure the service at scale, beside its baselines; BENCH narrows it
	$(BUILT) go test -tags integration -timeout 0 -v ./test/bench -run '^$$' -bench '$(BENCH)' -benchtime 1x
