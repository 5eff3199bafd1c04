# Needs Python 3.10+, Rust and make. Everything else is installed into .venv.
PYTHON ?= python3
FUZZ_SECONDS ?= 60

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
TUNE := cargo run --quiet --release --example tune --
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno
# Folders are listed too, so that removing a file counts as a change.
CORE := Cargo.toml Cargo.lock pyproject.toml python/casino/_core.pyi $(shell find .cargo src docstrings)

# rustup's folder is on the PATH only in shells started after it was installed.
export PATH := $(PATH):$(HOME)/.cargo/bin

# $(call need,TEST,MESSAGE) stops with the message unless the shell test passes.
need = $(if $(shell PATH="$(PATH)"; { $(1); } > /dev/null 2>&1 && echo found),,$(error $(2)))
need_python = \
	$(call need,$(PYTHON) -c 'import sys; sys.exit(sys.hexversion < 0x030A0000)',Python 3.10 or newer is missing: install it from https://www.python.org or name it with PYTHON=python3.12) \
	$(call need,$(PYTHON) -c 'import ensurepip',Python's venv module is missing: on Debian or Ubuntu run 'sudo apt install python3-venv')
need_rust = \
	$(call need,cargo --version,Rust is missing: install it from https://rustup.rs) \
	$(call need,cc --version,Rust's linker is missing: run 'sudo apt install build-essential' or on macOS 'xcode-select --install')

.PHONY: demo web build test lint docs bench fuzz tune picture clean

demo: build
	@echo '== The legal moves of 3D 8C on a table of 2C 5H 6S 8D'
	@$(BIN)/casino moves --hand '3D 8C' --table '2C 5H 6S 8D'
	@printf '\n== The last deal of a round, solved\n'
	@$(BIN)/casino deal --seed 7 --plays-left 8
	@$(BIN)/casino deal --seed 7 --plays-left 8 | $(BIN)/casino solve -
	@printf '\n== Rust beside pure Python\n'
	@$(BIN)/casino bench
	@printf '\nTo start a game, run: $(BIN)/casino play\n'

web: build .venv/web
	@$(BIN)/casino web

build: .venv/built

test: build .venv/tools
	cargo test --quiet --lib
	cargo test --quiet --doc
	$(BIN)/pytest --quiet

lint: build .venv/tools
	$(call need,cargo clippy --version && cargo fmt --version,Clippy or rustfmt is missing: run 'rustup component add clippy rustfmt')
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/stubtest casino._core
	$(DENO) lint --quiet
	$(DENO) fmt --quiet --check
	$(DENO) check --quiet python/casino/web/static/js/main.js
	cargo fmt --check --all
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	PYO3_PYTHON="$(CURDIR)/$(BIN)/python" cargo clippy --quiet --workspace --all-targets --all-features -- --deny warnings
	cp Cargo.lock fuzz/
	cargo clippy --quiet --manifest-path fuzz/Cargo.toml -- --deny warnings

# The reference is read from the sources, so the core need not be built.
docs: .venv/docs
	$(BIN)/zensical build --clean --strict

bench: build .venv/tools
	$(BIN)/pytest benches --quiet --benchmark-columns=min,median,max,rounds
	cargo bench --bench core

fuzz: build
	fuzz/run $(FUZZ_SECONDS)
	$(PIP) atheris
	$(BIN)/python fuzz/saved_game.py $(FUZZ_SECONDS)

# Each line is built with the numbers of the lines before it.
tune:
	$(need_rust)
	$(TUNE) counter ordering
	$(TUNE) standard faces numbers misere
	$(TUNE) chances
	$(TUNE) levels

picture: build .venv/tools
	PYTHONPATH=tests $(BIN)/python docs/picture.py

clean:
	rm -rf .venv site target python/casino/_core.*so

.venv/made:
	$(need_python) $(need_rust)
	$(PYTHON) -m venv .venv
	@touch $@

.venv/built: .venv/made $(CORE)
	$(need_rust)
	@echo 'Building in release mode, which takes a minute or two.'
	$(PIP) --editable .
	@touch $@

.venv/web: pyproject.toml | .venv/built
	$(PIP) --editable '.[web]'
	@touch $@

# Dependency groups need pip 25.1.
.venv/tools: pyproject.toml | .venv/built
	$(PIP) 'pip>=25.1'
	$(PIP) --group dev --editable '.[cluster,rl,web]'
	@touch $@

.venv/docs: pyproject.toml | .venv/made
	$(PIP) 'pip>=25.1'
	$(PIP) --group docs
	@touch $@
