PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOWEST := .venv/lowest

.PHONY: demo test test-lowest lint expected

demo: .venv/.command-installed
	@$(BIN)/prscrape list samples --format table

test: .venv/.installed
	$(BIN)/python -m pytest -q

# The tests on the oldest version of each dependency that pyproject.toml allows.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check uv
	$(LOWEST)/bin/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --editable '.[dev]'
	$(LOWEST)/bin/python -m pytest -q

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict

# Rewrites the record beside each sample. Read the diff before you commit it.
expected: .venv/.installed
	for page in samples/*.txt samples/*.md samples/*.html; do \
	    $(BIN)/prscrape list $$page --json 2>/dev/null | $(BIN)/python -m json.tool --indent 1 --no-ensure-ascii \
	        > $${page%.*}.json; \
	done

# Only what the command needs. The second --quiet leaves errors alone on the screen.
.venv/.command-installed: pyproject.toml
	@echo "Installing prscrape into .venv"
	@$(PYTHON) -m venv .venv
	@$(INSTALL) --quiet --no-compile --editable .
	@touch $@

# The tools for tests and lint, too.
.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable '.[dev]'
	touch $@ .venv/.command-installed
