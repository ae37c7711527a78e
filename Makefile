PREFIX  ?= $(HOME)/.local
PLUGINS ?= $(notdir $(patsubst %/cmd,%,$(wildcard plugins/*/cmd)))
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
DIST    ?= dist
COMMIT  := $(shell git rev-parse --short=12 HEAD 2>/dev/null)

# The tag leaves out gRPC's trace pages, whose templates slow every start.
BUILD := CGO_ENABLED=0 go build -trimpath -tags grpcnotrace -ldflags '-s -w -X github.com/z0g-dev/z0g/core/cli.commit=$(COMMIT)'
PLUGIN_MAINS = $(foreach name,$(PLUGINS),./plugins/$(name)/cmd/z0g-plugin-$(name))
NODE_DIRS = $(dir $(shell git ls-files '*package-lock.json'))

.PHONY: build plugins run demo install install-core dist test test-full test-race fuzz node-modules lint cross live bench clean

build:
	@$(BUILD) -o bin/ ./cmd/z0g

plugins: build
	$(BUILD) -o bin/ $(PLUGIN_MAINS)

# The task reaches z0g as data: neither make nor the shell expands it.
run: export Z0G_TASK := $(value TASK)
run: build
	@bin/z0g $(FLAGS) $${Z0G_TASK:+-- "$$Z0G_TASK"}
unexport TASK

demo: build
	@go run ./internal/demo bin/z0g

install-core:
	$(BUILD) -o '$(PREFIX)/bin/' ./cmd/z0g

install: install-core
	$(if $(PLUGINS),$(BUILD) -o '$(PREFIX)/bin/' $(PLUGIN_MAINS))

dist: export BUILD := $(BUILD)
dist: $(if $(filter onchain,$(PLUGINS)),plugins/onchain/viewer/node_modules)
	PLUGINS='$(PLUGINS)' TARGETS='$(TARGETS)' DIST='$(abspath $(DIST))' scripts/dist

# The end-to-end tests run binaries, whose changes Go's test cache cannot see.
test:
	go test -count=1 -timeout 20m $(TESTFLAGS) ./...

# Only the tests that `make test` leaves out.
test-full: FILES = $(shell git grep -l --untracked '^//go:build.*full' -- '*_test.go')
test-full: node-modules
	go test -count=1 -timeout 20m -tags full $(TESTFLAGS) $(addprefix ./,$(sort $(dir $(FILES)))) \
		-run "^($$(sed -n 's/^func \(Test[A-Za-z0-9_]*\).*/\1/p' $(FILES) | paste -sd'|' -))$$"

# The race detector needs a C compiler. Under it, the end-to-end tests build z0g with it too. E2E picks among those.
test-race: E2E ?= .
test-race:
	CGO_ENABLED=1 go test -count=1 -race -short ./core/... ./internal/... ./pluginapi/...
	CGO_ENABLED=1 go test -count=1 -race -short -run '$(E2E)' ./test/...

# Go fuzzes one target at a time.
fuzz: FUZZTIME ?= 2m
fuzz:
	git grep -o '^func Fuzz[A-Za-z0-9_]*' -- '*_test.go' | while IFS=': ' read -r file _ name; do \
		go test -run - -fuzz "^$$name$$" -fuzztime $(FUZZTIME) "./$${file%/*}" </dev/null || exit 1; \
	done

node-modules: $(addsuffix node_modules,$(NODE_DIRS))

%/node_modules: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund && touch node_modules

# The linter's cache holds absolute paths, so one that is shared reports another checkout's files.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/.cache/golangci-lint
lint:
	go vet -tags full,live ./...
	golangci-lint run

# Compiling without optimisation takes half the time, and finds the same faults. The onchain plugin costs
# as much as all the rest and has no code of its own for any platform, so one other platform does for it.
cross:
	@export CGO_ENABLED=0 GOFLAGS="$$(go env GOFLAGS) '-gcflags=all=-N -l -dwarf=false'"; \
	for target in $(filter-out $(shell go env GOOS)/$(shell go env GOARCH),$(TARGETS)); do \
		export GOOS=$${target%/*} GOARCH=$${target#*/}; echo $$target; \
		mains='$(filter-out %-onchain,$(PLUGIN_MAINS))'; [ $$target != darwin/arm64 ] || mains='$(PLUGIN_MAINS)'; \
		go build ./cmd/z0g $$mains && go vet ./cmd/... ./core/... ./pluginapi/... ./plugins/internal/... $$mains || exit 1; \
	done

live:
	go test -count=1 -v -tags live -run 'Live|RealZCode' ./...

bench: plugins
	go run ./bench $(BENCHFLAGS)

clean:
	rm -rf bin dist .cache

-include plugins/onchain/targets.mk
