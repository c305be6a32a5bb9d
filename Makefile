# Each target sets up what it needs in .venv. ARGS is passed on: make run ARGS="--port 9000"

PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PINS := pyproject.toml constraints.txt

.PHONY: run test check bench compare constraints

run: .venv/run.done
	$(BIN)/cartlens $(ARGS)

test: .venv/tools.done
	$(BIN)/python -c 'from core.warm_up import warm_up; warm_up()'
	$(BIN)/python -m pytest -n 2 $(ARGS)

check: .venv/check.done node_modules/.done
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy
	PYTHON="$(CURDIR)/$(BIN)/python" npm run --silent check

bench: .venv/tools.done
	$(BIN)/python -m benchmarks $(ARGS)

compare: .venv/test.done
	$(if $(GOLDEN),,$(error Name the folder of reference results: make compare GOLDEN=folder))
	$(BIN)/python -m scripts.compare "$(GOLDEN)"

# Pins what pyproject.toml has gained. ARGS=--upgrade moves every pin to its newest release.
constraints: .venv/made.done
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --all-extras --python-version 3.11 --no-annotate \
		--custom-compile-command "make constraints" --output-file constraints.txt pyproject.toml $(ARGS)

.venv/made.done:
	$(if $(PYTHON),,$(error cartlens needs Python 3.11 or later))
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh scripts/apt-install.sh python3-venv
	$(PYTHON) -m venv .venv
	@touch $@

.venv/run.done: .venv/made.done $(PINS)
	@echo "Installing cartlens and its libraries in .venv"
	$(INSTALL) -e .
	@touch $@

.venv/test.done .venv/check.done: .venv/%.done: .venv/made.done $(PINS)
	$(INSTALL) -e '.[$*]'
	@touch $@

.venv/tools.done: .venv/test.done scripts/test-tools.sh
	sh scripts/test-tools.sh $(BIN)/python
	@touch $@

node_modules/.done: $(wildcard package*.json)
	npm install --no-audit --no-fund
	@touch $@
