# See docs/development.md.

GO ?= go
PYTHON ?= python3
export CGO_ENABLED = 0

.PHONY: build test test-race test-arm64 test-python lint lint-python generate fuzz dist
build:
	$(GO) build -o conllu-parse ./cmd/conllu-parse

# The oracles are tried on real trees too, if TREEBANKS is there.
export TEST_TREEBANKS = $(abspath $(wildcard $(TREEBANKS)))

test:
	$(GO) test ./...

# The race detector needs cgo, and cannot see into assembly.
test-race:
	CGO_ENABLED=1 $(GO) test -race -tags purego -timeout 30m ./...

# The Cortex-A72 lacks the dot-product instructions.
test-arm64:
	GOARCH=arm64 $(GO) test -exec 'qemu-aarch64 -cpu max' ./internal/nn/... ./spagomodel/...
	GOARCH=arm64 $(GO) test -exec 'qemu-aarch64 -cpu cortex-a72' ./internal/nn/kernel
	GOARCH=arm64 $(GO) test -exec 'qemu-aarch64 -cpu max' ./models/all -run SameBytes
	GOARCH=arm64 $(GO) test -exec 'qemu-aarch64 -cpu cortex-a72' ./models/all -run SameBytes
	scripts/portable.sh

GENERATOR = internal/nn/kernel/_generate

lint:
	@unformatted="$$(git ls-files -z '*.go' | xargs -0 gofmt -l)"; test -z "$$unformatted" || { echo "not gofmt'ed: $$unformatted"; exit 1; }
	$(GO) vet ./...
	GOARCH=arm64 $(GO) vet ./internal/nn/kernel
	golangci-lint run
	cd $(GENERATOR) && $(GO) vet ./... && golangci-lint run

# These two need the packages of .ci/requirements.txt, and the first installs ./python beside them.
test-python:
	$(PYTHON) -m pip install --quiet --force-reinstall --no-deps --no-build-isolation ./python
	$(PYTHON) -m pytest -q -p no:cacheprovider python
	$(PYTHON) -m pytest -q -p no:cacheprovider teacher

lint-python:
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	MYPYPATH=python $(PYTHON) -m mypy --strict python/conllu_parse python/*.py teacher/conllu_teacher examples bench

generate:
	cd $(GENERATOR) && $(GO) run ./amd64 -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg kernel
	cd $(GENERATOR) && $(GO) run ./arm64 ../kernels_arm64
	$(GO) run ./internal/manifest/generate

FUZZTIME ?= 10m

fuzz:
	$(GO) test ./internal/format/conll -run '^$$' -fuzz FuzzReader -fuzztime $(FUZZTIME) -fuzzminimizetime 1x
	$(GO) test ./internal/format/text -run '^$$' -fuzz FuzzText -fuzztime $(FUZZTIME) -fuzzminimizetime 1x
	$(GO) test ./internal/format -run '^$$' -fuzz FuzzFormats -fuzztime $(FUZZTIME) -fuzzminimizetime 1x
	$(GO) test ./spagomodel/modelfile -run '^$$' -fuzz FuzzLoad -fuzztime $(FUZZTIME) -fuzzminimizetime 1x

dist:
	scripts/dist.sh

# Measurements. TREEBANKS has a folder for each treebank that docs/development.md lists.

TREEBANKS ?= ../shared/treebanks
TEXT ?= $(TREEBANKS)/../text
ENTITIES ?= $(TREEBANKS)/../entities
UDPIPE_MODEL ?= $(firstword $(wildcard $(TREEBANKS)/../peers/*.udpipe))
WORK ?= build/work
BINARY ?= ./conllu-parse
VECTORS = $(WORK)/glove-100d.txt
BENCH = $(GO) run ./bench -binary $(BINARY) -treebanks $(TREEBANKS) -text $(TEXT) -entities $(ENTITIES) -udpipe '$(UDPIPE_MODEL)' -vectors $(VECTORS) -work $(WORK) $(BENCHFLAGS)

.PHONY: bench accuracy memory model-table papers shapes validate cluster
bench: build
	$(BENCH) speed parts choice-speed

accuracy: build
	$(BENCH) accuracy enhanced entities three-models genres choice

# The table that tells a document's language; see docs/languages.md.
.PHONY: identifier
identifier: $(WORK)/languages.bin
	cp $< internal/text/langid/languages.bin

$(WORK)/languages.bin: $(wildcard internal/text/langid/*.go internal/train/identifier/*.go internal/train/identifier/*/*.go)
	mkdir -p $(WORK)
	$(GO) run ./internal/train/identifier -text $(TEXT) -treebanks $(TREEBANKS) -o $@.new
	mv $@.new $@

memory: build
	$(BENCH) memory

model-table: build
	$(BENCH) models hard-words spacy validity

papers: build $(VECTORS)
	$(BENCH) methods yuan-en yuan-zh departures ren-sun languages tuning

shapes: build
	$(BENCH) shapes

validate: build
	scripts/validate.sh $(TREEBANKS)

cluster: build
	scripts/cluster.sh

include models/models.mk
