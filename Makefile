PYTHON ?= python3
BIN := .venv/bin
PO := scorekeeper/translations

.PHONY: run test lint check bench screenshots messages

run: .venv/.run
	$(BIN)/scorekeeper serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check: test lint

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

screenshots: .venv/.dev
	$(BIN)/python -m tests.browser.screenshots docs/screenshots

# Brings the .po files in line with the wording in the source.
messages: .venv/.run
	$(BIN)/pybabel -q extract -F $(PO)/babel.cfg --no-location --sort-output -c NOTE: -o $(PO)/messages.pot scorekeeper templates
	$(BIN)/pybabel -q update -i $(PO)/messages.pot -d $(PO) --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date -w 110

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/.run
