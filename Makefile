PYTHON ?= python3
BIN = .venv/bin
READY = .venv/.installed
export NO_MKDOCS_2_WARNING = 1

.PHONY: serve site test lint bench

serve: $(READY)
	$(BIN)/mkdocs serve

site: $(READY)
	$(BIN)/mkdocs build --strict

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/deno lint
	$(BIN)/deno fmt --check

bench: $(READY)
	$(BIN)/python -m benchmarks

$(READY): requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
