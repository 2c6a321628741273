LISTEN ?= 127.0.0.1:8080
BUILT  := ODF_TOPOLOGY_BIN=$(CURDIR)/bin

.PHONY: servers test test-unit demo

servers: ## Fetch the server programs that this machine lacks into .local/servers
	@test/servers/fetch.sh kube-apiserver etcd kubectl initdb

test-unit: ## Run the tests that need no server
	go test ./...

# Go's test cache cannot see the programs that tests start, hence -count=1.
test: servers build ## Run every test, on real Postgres and real API servers
	@test/servers/fetch.sh helm promtool
	$(BUILT) go test -tags integration -count=1 -timeout 30m ./...

demo: servers build ## Run a local fleet until Ctrl-C; LISTEN sets the address
	go build -ldflags '-s -w' -o .local/bin/demo ./test/demo
	@$(BUILT) exec .local/bin/demo --listen $(LISTEN)

FAULTS ?= 1000
SEED   ?= 1
BENCH  ?= .

.PHONY: soak bench

soak: servers build ## Run the robustness test long; FAULTS and SEED set it
	$(BUILT) go test -tags integration -count=1 -timeout 0 -v ./test/service -run TestRobustness -faults $(FAULTS) -seed $(SEED)

bench: servers build ## Measure the service at 3,500 and 35,000 clusters, beside its baselines; BENCH narrows it
	$(BUILT) go test -tags integration -timeout 0 -v ./test/bench -run '^$$' -bench '$(BENCH)' -benchtime 1x
