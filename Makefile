PYTHON ?= python3
BIN = .venv/bin

.PHONY: example test lint

# pip resolves torch first, so that the package's own range does not pull in another release.
.venv/plain: setup.py
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile torch==2.13.0
	$(BIN)/pip install --quiet --no-compile --editable .
	touch $@

.venv/dev: .venv/plain
	$(BIN)/pip install --quiet --no-compile --editable ".[dev]"
	touch $@

example: .venv/plain
	$(BIN)/discparse examples/ferry.txt --format text

test: .venv/dev
	$(BIN)/pytest

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
