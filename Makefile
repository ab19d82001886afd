PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench requirements

run: .venv/app-installed
	$(BIN)/eigenlens

test: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

bench: .venv/dev-installed
	$(BIN)/pip install -q -c requirements.txt -e ".[bench]"
	$(BIN)/python -m benchmarks $(PARTS)

requirements: .venv/dev-installed
	$(BIN)/uv pip compile -q pyproject.toml --universal --fork-strategy fewest --python-version 3.11 --no-header --no-annotate -o requirements.txt

.venv/app-installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt -e .
	touch $@

.venv/dev-installed: .venv/app-installed
	$(BIN)/pip install -q -c requirements.txt -e ".[dev]"
	touch $@
