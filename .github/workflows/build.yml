name: build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup default 1.95
      - uses: actions/cache@v6
        with:
          path: target
          key: test-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
      # It drives the Chrome that the runner has.
      - run: scripts/test
        env:
          WANDERBOOK_BROWSER: google-chrome

  binary:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: rustup default 1.95
      - run: source scripts/setup && need $window_packages
      - run: cargo build --release --locked
      - run: target/release/wanderbook render snake --seed 1 -o snake.png
