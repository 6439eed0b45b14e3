# Needs only Python 3.11 or later, and make. Each target sets up what it needs in $(VENV).
# `make lint` also needs npm, for the browser code.
PYTHON ?= python3
VENV ?= .venv
OLDEST := $(VENV)-oldest
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := $(VENV)/$(SCRIPTS)

.PHONY: report test test-slow test-all test-oldest lint bench example

report: $(VENV)/has-base
	$(BIN)/wcsim report --out reports

test: $(VENV)/has-dev
	$(BIN)/pytest -n auto --dist loadfile -m "not slow"

test-slow: $(VENV)/has-dev
	$(BIN)/pytest -n auto -m slow

test-all: $(VENV)/has-dev
	$(BIN)/pytest -n auto --dist loadfile

# In an environment of its own. uv can resolve to the lowest versions, and pip cannot.
test-oldest:
	$(PYTHON) -m venv --clear $(OLDEST)
	$(OLDEST)/$(SCRIPTS)/python -m pip install --quiet uv
	$(OLDEST)/$(SCRIPTS)/uv pip install --quiet --python $(OLDEST)/$(SCRIPTS)/python \
		--resolution lowest-direct --editable ".[dev]"
	$(OLDEST)/$(SCRIPTS)/pytest -n auto --dist loadfile

lint: $(VENV)/has-dev node_modules/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# `make bench AGAINST=caf0ebe` measures that git revision side by side.
bench: $(VENV)/has-bench $(VENV)/has-dev
	$(BIN)/python -m benchmarks.speed $(if $(AGAINST),--against $(AGAINST))
	$(BIN)/python -m benchmarks.commands

# The tracked example, and the README's picture of its first page.
example: $(VENV)/has-base
	$(BIN)/wcsim report --out reports/example --force
	pdftoppm -png -r 90 -singlefile reports/example/report.pdf docs/images/report

node_modules/has-tools: package.json
	npm install --silent --no-audit --no-fund
	touch $@

$(VENV)/has-base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/has-%: $(VENV)/has-base
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
