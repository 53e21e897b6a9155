PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NATIVE := $(shell find pente_core -name '*.pyx' -o -name '*.pxd' -o -name '*.h')

SANITIZED = build/sanitized-$@

.PHONY: play test lint bench sanitize races audit fuzz weights puzzles book opening tuning screenshot dist build clean

play: build
	@$(BIN)/pente play

test: build $(VENV)/.extra-test
	$(BIN)/python -m pytest -q --numprocesses auto --maxprocesses 8

lint: build $(VENV)/.extra-test $(VENV)/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(filter-out %.h,$(NATIVE))
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --allowlist .ci/stubtest-allowlist --mypy-config-file pyproject.toml $(subst /,.,$(basename $(filter %.pyx,$(NATIVE))))

bench: build $(VENV)/.extra-bench
	$(BIN)/python -m pytest benchmarks

# Compiles a copy of the project with the sanitizers $(1), and runs pytest there with the runtime $(2).
define sanitized
	mkdir -p $(SANITIZED)
	tar -c --exclude='*.so' benchmarks docs pente_cli pente_core tests tools README.md pyproject.toml setup.py | tar -x -C $(SANITIZED)
	cd $(SANITIZED) && CC=gcc PENTE_SANITIZE=$(1) $(abspath $(BIN))/python setup.py --quiet build_ext --inplace
	cd $(SANITIZED) && PYTHONPATH="$$PWD" LD_PRELOAD="$$(gcc -print-file-name=$(2))" \
		ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 TSAN_OPTIONS=halt_on_error=1 \
		$(abspath $(BIN))/python -m pytest -q --capture=sys $(3)
endef

sanitize: COMMA := ,
sanitize: build $(VENV)/.extra-test
	$(call sanitized,address$(COMMA)undefined,libasan.so)

races: build $(VENV)/.extra-test
	$(call sanitized,thread,libtsan.so,tests/engine tests/rules tests/learn/test_batch.py -k 'thread or stop')

audit: build $(VENV)/.extra-test
	PENTE_AUDIT_MOVES=1000000 $(BIN)/python -m pytest -q tests/engine -k equals_a_rebuild

fuzz: SECONDS ?= 600
fuzz: build $(VENV)/.extra-test
	PENTE_FUZZ_SECONDS=$(SECONDS) $(BIN)/python -m pytest -q tests/fuzz

weights puzzles book opening tuning: build
	$(BIN)/python -m tools.$@ build/$@

screenshot: build $(VENV)/.extra-test
	$(BIN)/python -m tools.screenshot

dist: $(VENV)/.extra-release
	rm -rf dist
	$(BIN)/python -m build
	$(BIN)/twine check --strict dist/*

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
