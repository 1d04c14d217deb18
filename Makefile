# `make run` and `make test` need nothing but Python 3.11 or newer: each sets up .venv first.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test lint bench

run: .venv/for-run
	$(BIN)/fungeon-device --simulate $(ARGS)

test: .venv/for-test
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/for-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/for-test
	$(BIN)/python -m benchmarks $(ARGS)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/for-run: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/for-test .venv/for-lint: .venv/for-%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install -q -e ".[$*]"
	touch $@
