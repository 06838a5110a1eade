name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        # The goldens were recorded on one CPU family and must hold on the other.
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container:
      # Debian, for its chromium package: Ubuntu's is only a snap.
      image: python:3.12-trixie
      # The tests kill games, and something must reap what those leave behind.
      options: --init
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/run
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: harness-results-${{ matrix.runner }}
          path: harness-results

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    # Neither system forks, so each cell and each probe of a Program starts a process.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install nox uv
      - run: nox -s visual -- --device pixel-8 --device laptop-1366
      - run: nox -s portable shipping
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: harness-results-${{ matrix.runner }}
          path: harness-results
