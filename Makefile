PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NATIVE := $(shell find pente_core -name '*.pyx' -o -name '*.pxd' -o -name '*.h')

.PHONY: play test lint bench build clean

play: build
	@$(BIN)/pente play

test: build $(VENV)/.extra-test
	$(BIN)/python -m pytest -q

lint: build $(VENV)/.extra-test $(VENV)/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(filter-out %.h,$(NATIVE))
	$(BIN)/mypy

bench: build $(VENV)/.extra-bench
	$(BIN)/python -m pytest benchmarks

build: $(VENV)/.built

clean:
	rm -rf build dist *.egg-info $(VENV)
	find pente_core -name '*.so' -delete

$(VENV)/.tools:
	@echo "Setting up $(VENV) and compiling the engine. This takes a minute, once."
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALL) --upgrade 'setuptools>=70.1' 'cython>=3.1'
	@touch $@

$(VENV)/.installed: $(VENV)/.tools pyproject.toml
	@PYTHONWARNINGS='ignore:Editable installation' $(INSTALL) --no-build-isolation --editable .
	@touch $@ $(VENV)/.built

$(VENV)/.built: $(VENV)/.installed setup.py $(NATIVE)
	@test ! -f $@ || test -z "$$(find setup.py $(NATIVE) -newer $@)" || $(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

# Installs an extra's packages without compiling the project again.
$(VENV)/.extra-%: $(VENV)/.installed
	@$(INSTALL) 'pente-core[$*]'
	@touch $@
