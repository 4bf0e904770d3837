PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check
# Python compiles what it imports anyway, and that is a small part of what is installed.
INSTALL := $(PIP) install --quiet --no-compile --constraint constraints.txt --editable
PACKAGES := socialsite communities courses developers commons recommender
PYTEST_ARGS ?= --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

.PHONY: install demo test test-system lint bench constraints

install: .venv/.has-site

demo: .venv/.has-site
	$(BIN)/socialsite demo $(DEMO_ARGS)

test: .venv/.has-dev
	$(BIN)/pytest -m 'not system' $(PYTEST_ARGS)

test-system: .venv/.has-dev
	$(BIN)/pytest -m system $(PYTEST_ARGS) $(TESTS)

lint: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/.has-bench
	$(BIN)/python -m benchmarks $(BENCH_ARGS)

# Pin the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear .venv/newest
	.venv/newest/bin/pip install --quiet --no-compile --editable '.[dev,bench,postgres,redis,s3]'
	.venv/newest/bin/pip freeze --exclude-editable > constraints.txt
	rm -r .venv/newest

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("socialsite needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.has-site: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
ifdef PYTHONDONTWRITEBYTECODE
# Python will keep nothing that it compiles, so every start would compile Django again.
	-$(BIN)/python -m compileall -qq -j0 -x /tests/ .venv/lib $(PACKAGES)
endif
	@touch $@

.venv/.has-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[dev,postgres,redis,s3]'
	@touch $@ .venv/.has-site

.venv/.has-bench: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[bench]'
	@touch $@ .venv/.has-site
