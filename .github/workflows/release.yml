# For a tag such as v0.1.0, drafts a release with the npm package, the site, and the program for each system. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup default 1.95
      - run: scripts/pack release
      - run: cp -R target/player/wanderbook site && zip -qr release/wanderbook-site.zip site
      - uses: actions/upload-artifact@v7
        with:
          name: release-web
          path: release
      - uses: actions/upload-artifact@v7
        with:
          name: player
          path: site

  native:
    needs: web
    strategy:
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
      # The program looks for the player here, beside itself.
      - uses: actions/download-artifact@v7
        with:
          name: player
          path: wanderbook/player/wanderbook
      - run: cp target/release/wanderbook${{ runner.os == 'Windows' && '.exe' || '' }} fonts/OFL.txt fonts/Twemoji.txt LICENSE-* wanderbook
      - run: wanderbook/wanderbook render p5-snake --seed 1 -o native.html -o native.jsonl
      # The package must play as the program does, on each system.
      - uses: actions/download-artifact@v7
        with:
          name: release-web
          path: trial
      - run: npm init -y && npm install ./wanderbook-*.tgz && npx wanderbook render ../native.html -o own.jsonl && cmp own.jsonl ../native.jsonl
        working-directory: trial
      # An artifact's files lose their permissions, and those inside an archive do not.
      - run: tar -czf wanderbook-${{ runner.os }}-${{ runner.arch }}.tar.gz wanderbook
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.os }}
          path: wanderbook-*.tar.gz

  draft:
    needs: native
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: release-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes wanderbook-*
        env:
          GH_TOKEN: ${{ github.token }}
