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
