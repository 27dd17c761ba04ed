PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin
NODE_MODULES := node_modules/.installed
PO := scorekeeper/translations
TSCONFIGS = tsconfig.json $(shell find scorekeeper -name 'tsconfig*.json')
JS_TESTS = $(shell find tests -path 'tests/js/*.test.js')
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --custom-compile-command 'make lock'

.PHONY: run test test-js sweep taps lint lint-js check bench pocket screenshots messages lock

run: .venv/.run
	$(BIN)/scorekeeper serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -m 'not sweep' $(ARGS)

test-js: $(NODE_MODULES)
	$(if $(JS_TESTS),node --test $(JS_TESTS))

# The long tests, and those that need more than Chromium.
sweep: .venv/.dev $(NODE_MODULES)
	$(BIN)/pytest -m sweep $(ARGS)

taps: .venv/.dev
	$(BIN)/python -m tests.browser.double_taps $(ARGS)

lint: .venv/.dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-js: $(NODE_MODULES)
	$(NODE_BIN)/eslint --max-warnings 0 .
	for project in $(TSCONFIGS); do $(NODE_BIN)/tsc --allowJs --checkJs --strict --noEmit -p $$project || exit; done

check: lint test-js test

bench: .venv/.dev $(NODE_MODULES)
	$(BIN)/python -m tests.benchmarks $(ARGS)

pocket: .venv/.run $(NODE_MODULES)
	$(BIN)/python -m scorekeeper.pocket.build dist/pocket

screenshots: .venv/.dev
	$(BIN)/python -m tests.browser.screenshots docs/screenshots

# Brings the .po files in line with the wording in the source.
messages: .venv/.run
	$(BIN)/pybabel -q extract -F $(PO)/babel.cfg --no-location --sort-output -c NOTE: -o $(PO)/messages.pot scorekeeper templates
	$(BIN)/pybabel -q update -i $(PO)/messages.pot -d $(PO) --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date -w 110

# Brings requirements/ in line with pyproject.toml. ARGS=--upgrade moves every pin to its newest release.
lock: | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(LOCK) pyproject.toml --extra dev -o requirements/dev.txt $(ARGS)
	$(LOCK) pyproject.toml --constraint requirements/dev.txt --no-annotate -o requirements/run.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml requirements/run.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement requirements/run.txt --editable .
	touch $@

.venv/.dev: pyproject.toml requirements/dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement requirements/dev.txt --editable '.[dev]'
	touch $@ .venv/.run

$(NODE_MODULES): package.json package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts
	touch $@
