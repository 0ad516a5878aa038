# Python 3.11 to 3.13, as in: make demo PYTHON=python3.12
PYTHON ?= python3
VENV ?= .venv
REPO ?= .
EXTRAS ?= test,ocr,pascal

BIN := $(VENV)/bin
comma := ,
INSTALLED := $(VENV)/.installed-$(subst $(comma),-,$(EXTRAS))

.PHONY: compile demo test test-spark lint install

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[$(EXTRAS)]"
	touch $@

# Builds REPO's warehouse, and asks what goes with the source file that changes most.
demo: install
	@export PATH="$(abspath $(BIN)):$$PATH" && cd "$(REPO)" && coupdate build && \
	file=$$(coupdate sql "select path from files order by role != 'source', updates desc, path limit 1" --format json \
		| python -I -c "import json, sys; print(*[row['path'] for row in json.load(sys.stdin)])") && \
	if [ -n "$$file" ]; then echo && echo "coupdate suggest $$file" | cat -v && coupdate suggest --top 5 -- "$$file"; fi

# dbt's SQL for the release. A build in a checkout does this too, when a model has changed.
compile: install
	$(BIN)/python -m coupdate.pipeline.compiler

test: compile
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile -m "not spark"

test-spark:
	$(MAKE) install EXTRAS=$(EXTRAS),spark
	$(BIN)/python -m pytest -m spark

lint:
	$(MAKE) install EXTRAS=$(EXTRAS),spark,lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint --processes 2 dbt_project/models
