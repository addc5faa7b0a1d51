# Everything that .ci/run checks, except the known answers that lie beside the repository.
name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # What a contributor runs, without the toolchain. It answers first.
  quick:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run check -- layers
      - run: npm run generate -- --check
      # GitHub sets CI, under which a missing tool is a failure.
      - run: CI='' npm test

  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # .ci/run installs Debian's packages, as root.
    container:
      image: node:20-bookworm
      options: --init --shm-size=2g
    env:
      PICNIC_TEST_WITHOUT_VECTORS: "true"
    steps:
      - uses: actions/checkout@v4
        with:
          # Some tests build our last release from the history.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$PWD"
      - run: apt-get update -qq && apt-get install -qq python3-venv
      - uses: dtolnay/rust-toolchain@stable
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
