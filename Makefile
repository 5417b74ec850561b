# Each target makes the environment that it needs, in .venv.
PYTHON ?= $(firstword $(foreach v,3.13 3.12 3.11,$(shell python$(v) -c 'print("python$(v)")' 2>/dev/null)) python3)
BIN := .venv/bin

.PHONY: run test test-slow check manual pictures wheels bench

run: .venv/app
	$(BIN)/embedlab app $(ARGS)

test: .venv/dev
	$(BIN)/python -m pytest $(ARGS)

# The rest of the browser tests, and any others that take long.
test-slow: .venv/dev
	$(BIN)/python -m pytest -m slow $(ARGS)

check: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The manual as a site: open build/manual/index.html.
manual: .venv/dev
	$(BIN)/sphinx-build --fresh-env --fail-on-warning --quiet docs build/manual

# The tutorial's pictures. Run it when a page changes. It needs Chromium.
pictures: .venv/dev
	$(BIN)/python -m docs.pictures.make

# Run it when a requirement changes. It needs the package index.
wheels: .venv/dev
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/python .ci/wheels.py

# TEXT is a file of at least 32M tokens, one a line: see docs/performance.md.
bench: .venv/dev
	$(BIN)/python -m benchmarks $(TEXT) $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --prefer-binary --editable .
	touch $@

.venv/dev: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --prefer-binary --editable '.[dev]'
	touch $@ .venv/app
