# Each target makes the environment that it needs, in .venv.
PYTHON ?= $(firstword $(foreach v,3.13 3.12 3.11,$(shell python$(v) -c 'print("python$(v)")' 2>/dev/null)) python3)
BIN := .venv/bin

.PHONY: run test check bench

run: .venv/app
	$(BIN)/embedlab app $(ARGS)

test: .venv/dev
	$(BIN)/python -m pytest $(ARGS)

check: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# TEXT is a file of at least 32M tokens, one a line: see docs/performance.md.
bench: .venv/dev
	$(BIN)/python -m benchmarks $(TEXT) $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/dev: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --editable '.[dev]'
	touch $@ .venv/app
