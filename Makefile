PYTHON ?= python3
SEED ?= 0
BIN := .venv/bin

# A strict editable install links each file by name, so a new file needs a new install.
FILES := $(shell (find pinky clients twisted -name __pycache__ -prune -o -type f ! -name dropin.cache -print | sort; cat setup.cfg; pwd) | cksum | cut -d' ' -f1)
RUNTIME := .venv/runtime-$(FILES)
DEV := .venv/dev-$(FILES)

COMPANION := pinky/drivers/android/companion/companion.apk

.PHONY: demo test test-long lint bench companion companion-check

demo: $(RUNTIME)
	@$(BIN)/pinky demo

test: $(DEV) .venv/wheels/requirements.txt node_modules/.package-lock.json
	$(BIN)/pytest -n 4 --dist worksteal

test-long: $(DEV)
	$(BIN)/pytest -n 2 --dist worksteal --thorough --seed $(SEED) tests/faults tests/laws tests/fuzz

bench: $(DEV)
	$(BIN)/python -m tests.benchmarks $(ONLY)

companion:
	android-companion/build.sh
	cp android-companion/target/companion.apk $(COMPANION)

companion-check:
	android-companion/build.sh
	android-companion/compare.sh $(COMPANION) android-companion/target/companion.apk

lint: $(DEV) node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports
	npm run --silent lint
	deploy/lint

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Pinky needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

$(RUNTIME): | $(BIN)/pip
	@echo "Installing Pinky into .venv; the first time takes a minute."
	$(BIN)/pip install --quiet --editable .
	@rm -f .venv/runtime-* .venv/dev-* && touch $@

$(DEV): | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[console,dev,ios,ocr,postgres]'
	@rm -f .venv/runtime-* .venv/dev-* && touch $(RUNTIME) $@

# The tests install Pinky from these, and so need no network.
.venv/wheels/requirements.txt: setup.cfg | $(BIN)/pip
	@mkdir -p $(@D)
	@$(BIN)/python -c 'import configparser as c; p = c.ConfigParser(); p.read("setup.cfg"); print(p["options"]["install_requires"])' > $@.new
	$(BIN)/pip wheel --quiet --wheel-dir $(@D) --requirement $@.new setuptools
	@mv $@.new $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
