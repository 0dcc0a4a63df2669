# Each target first installs what it needs (scripts/setup), so all of them work on a fresh machine.

# Where rustup puts cargo, in case scripts/setup has only just been followed.
export PATH := $(PATH):$(HOME)/.cargo/bin
# Cargo takes the console from here, instead of building it again by itself.
export BROKERDECK_CONSOLE_DIR := $(CURDIR)/ui/dist
# The integration tests mostly wait, but each may start several JVMs.
export RUST_TEST_THREADS ?= 4

TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)
# Features are resolved across the packages that are selected. Always selecting all of them means
# that every dependency is compiled once.
WORKSPACE := --locked --workspace
HELM := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/brokerdeck/kubernetes/bin/helm
AGENT := tests/agent/node_modules/.package-lock.json
CONSOLE_SOURCES := $(shell find ui \( -name node_modules -o -name dist \) -prune -o -type f -print)

# Later releases are in Maven only as jars, so they run without the stock web console.
STOCK_RELEASES := 2.35.0 2.40.0
RELEASES ?= $(STOCK_RELEASES) 2.44.0 2.57.0
CONSOLE_TESTS := connecting:: credentials:: capabilities::a_read_only_role capabilities::rights_are_learned \
    a_port_that_speaks_something_else declared::kubernetes

.PHONY: help demo test test-compat lint fmt openapi build dist bench fuzz fuzz-api programs setup-build setup-brokers setup-checks
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

demo: setup-brokers programs ## Start the console on real local brokers with live traffic
	@exec $(TARGET_DIR)/debug/examples/demo $(ARGS)

test: setup-checks setup-brokers lint programs $(AGENT) ## Run every linter, type check and test
	npm --prefix ui test
	cargo test $(WORKSPACE)
	npm --prefix tests/browser test

test-compat: setup-checks setup-brokers programs $(AGENT) ## Run the integration tests on each supported Artemis release
	@failed=; for release in $(RELEASES); do \
	    echo "Artemis $$release"; \
	    case " $(STOCK_RELEASES) " in *" $$release "*) without= ;; *) without='$(CONSOLE_TESTS:%=--skip %)' ;; esac; \
	    RIG_ARTEMIS_VERSION=$$release cargo test $(WORKSPACE) --test it -- $$without $(ARGS) || failed="$$failed $$release"; \
	done; [ -z "$$failed" ] || { echo "Failed on:$$failed" >&2; exit 1; }

lint: setup-checks ui/dist/index.html tests/browser/node_modules/.package-lock.json ## Run the linters and type checks
	cargo fmt --all --check
	cargo clippy $(WORKSPACE) --all-targets -- -D warnings
	scripts/check-tls-provider
	scripts/check-one-binary
	ui/node_modules/.bin/buf lint proto
	$(HELM) lint --quiet --strict helm --set database.bundled.enabled=true
	npm --prefix ui run check

fmt: setup-checks ui/node_modules/.package-lock.json ## Format Rust and TypeScript
	cargo fmt --all
	npm --prefix ui run format

openapi: ui/dist/index.html ## Regenerate api/openapi.json, and the console's types from it
	UPDATE_OPENAPI=1 cargo test $(WORKSPACE) --lib openapi
	npm --prefix ui run schema

build: ui/dist/index.html ## Build target/release/brokerdeck
	cargo build --locked --release

dist: build ## Pack the release binary, the chart and the manual into dist/
	scripts/package $(TARGET_DIR)/release/brokerdeck

bench: setup-checks setup-brokers build tests/browser/node_modules/.package-lock.json ## Measure the release binary against real brokers
	cargo build $(WORKSPACE) --example bench
	RIG_BINARY=$(TARGET_DIR)/release/brokerdeck $(TARGET_DIR)/debug/examples/bench $(ARGS)

fuzz: setup-build ## Fuzz the Core decoder and the Jolokia reply parser, for a minute each
	scripts/fuzz $(ARGS)

fuzz-api: setup-brokers programs ## Test the REST API against its OpenAPI document with Schemathesis
	scripts/fuzz-api $(TARGET_DIR)/debug/examples/demo $(ARGS)

programs: ui/dist/index.html
	cargo build $(WORKSPACE) --bins --examples

ui/dist/index.html: ui/node_modules/.package-lock.json $(CONSOLE_SOURCES)
	npm --prefix ui run build

%/node_modules/.package-lock.json: %/package-lock.json | setup-build
	npm --prefix $* ci --no-audit --no-fund

setup-build setup-brokers setup-checks:
	@scripts/setup $(@:setup-%=%)
