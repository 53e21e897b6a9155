IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1
PYTHON ?= $(shell for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name $(IS_NEW_ENOUGH) && echo $$name && break; done)
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NATIVE := $(shell find pente_core -name '*.pyx' -o -name '*.pxd' -o -name '*.h')

SANITIZED = build/sanitized-$@

.PHONY: play test test-windows test-arm lint bench sanitize races audit fuzz weights puzzles book opening tuning reference screenshot dist build clean

play: build
	@$(BIN)/pente play

test: build $(VENV)/.extra-test
	$(BIN)/python -m pytest -q --numprocesses auto --maxprocesses 8

test-windows:
	@tools/emulate.sh windows $(TESTS)

# qemu is about ten times slower, so these are only the tests of the rules and of the vector kernels.
test-arm: TESTS ?= tests/rules tests/engine/test_network.py
test-arm:
	@PENTE_AUDIT_MOVES=400 tools/emulate.sh arm $(TESTS)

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
	tar -c --exclude='*.so' benchmarks docs pente_cli pente_core tests tools CHANGELOG.md Makefile README.md pyproject.toml setup.py | tar -x -C $(SANITIZED)
	cd $(SANITIZED) && CC=gcc PENTE_SANITIZE=$(1) $(abspath $(BIN))/python setup.py --quiet build_ext --inplace
	cd $(SANITIZED) && PYTHONPATH="$$PWD" LD_PRELOAD="$$(gcc -print-file-name=$(2))" \
		ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:malloc_context_size=0 TSAN_OPTIONS=halt_on_error=1 \
		$(abspath $(BIN))/python -m pytest -q --capture=sys $(3)
endef

sanitize: COMMA := ,
sanitize: build $(VENV)/.extra-test
	$(call sanitized,address$(COMMA)undefined,libasan.so,--numprocesses auto --maxprocesses 8)

races: build $(VENV)/.extra-test
	$(call sanitized,thread,libtsan.so,tests/engine tests/rules tests/learn/test_batch.py -k 'thread or stop')

audit: build $(VENV)/.extra-test
	PENTE_AUDIT_MOVES=1000000 $(BIN)/python -m pytest -q tests/engine -k equals_a_rebuild

fuzz: SECONDS ?= 600
fuzz: build $(VENV)/.extra-test
	PENTE_FUZZ_SECONDS=$(SECONDS) $(BIN)/python -m pytest -q tests/fuzz

weights puzzles book opening tuning: build
	$(BIN)/python -m tools.$@ build/$@

reference: build $(VENV)/.extra-test $(VENV)/.extra-lint
	$(BIN)/python -m tools.reference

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

# Stops make with one line, before anything is written, if the Python $(1) cannot build the project.
check = $(call stop_for,$(shell \
	if ! $(or $(1),false) $(IS_NEW_ENOUGH); then echo "Pente needs Python 3.11 or later: install one, or name it with PYTHON=PATH"; \
	elif ! $(1) -c 'import ensurepip' 2>/dev/null; then echo "Pente needs the venv module (on Debian, apt install python3-venv)"; \
	else $(1) tools/prerequisites.py 2>&1; fi))
stop_for = $(if $(1),$(error $(1)))

# venv would keep the links to a Python that is too old.
$(VENV)/.ready:
	$(call check,$(PYTHON))
	@echo "Setting up $(VENV) and compiling the engine. This takes a minute or two, once."
	@$(BIN)/python $(IS_NEW_ENOUGH) || rm -f $(BIN)/python $(BIN)/python3*
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALL) --upgrade 'setuptools>=70.1' 'cython>=3.1'
	@touch $@

$(VENV)/.installed: $(VENV)/.ready pyproject.toml
	@PYTHONWARNINGS='ignore:Editable installation' $(INSTALL) --no-build-isolation --editable .
	@touch $@ $(VENV)/.built

$(VENV)/.built: $(VENV)/.installed setup.py $(NATIVE)
	@test ! -f $@ || test -z "$$(find setup.py $(NATIVE) -newer $@)" || $(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

# Installs an extra's packages without compiling the project again.
$(VENV)/.extra-%: $(VENV)/.installed
	@$(INSTALL) 'pente-core[$*]'
	@touch $@
