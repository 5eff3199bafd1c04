name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.10", command: make test }
          - { python: "3.11", command: .ci/run }
          - { python: "3.13", command: make test }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: ${{ matrix.command }}

  # One abi3 wheel for each platform serves Python 3.10 and later.
  wheel:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64 }
          - { runner: ubuntu-24.04-arm, target: aarch64 }
          - { runner: macos-latest, target: universal2-apple-darwin }
          - { runner: windows-latest, target: x64 }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out dist
      - name: Install the wheel and run it
        run: |
          python -m pip install dist/*.whl
          casino moves --hand "3D 8C" --table "2C 5H 6S 8D"
          casino deal --seed 7 --plays-left 24 | casino solve -
          casino bench
      - name: Serve the page from the wheel
        run: |
          python -m pip install "$(echo dist/*.whl)[web]" pytest
          python -m pytest tests/test_web_safety.py -k whole_page
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Build from the source package and run it
        run: |
          python -m pip install dist/*.tar.gz
          casino deal --seed 7 --plays-left 24 | casino solve -
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist
