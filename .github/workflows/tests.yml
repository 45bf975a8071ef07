# The README's test command, on real Windows, macOS and Linux.
name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - shell: bash
        env:
          BIN: .venv/${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}
        run: python -m venv .venv && "$BIN/pip" install -q -e ".[test]" && "$BIN/pytest"
