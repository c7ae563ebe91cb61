name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # Releases must never fall back to the mirror build, whose Deno gets no security fixes.
  AGENT_SEC_SOURCE: jsr

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version-file: .node-version
      - run: scripts/test.sh
        env:
          AGENT_SEC_TEST_ALL: "1"

  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version-file: .node-version
      - run: scripts/deno.sh run -A -q scripts/package.ts
      - name: Test the server's client in the system's bash, which is 3.2 on macOS
        if: runner.os == 'macOS'
        run: scripts/deno.sh test -A --no-check tests/contract/server_test.ts
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/release/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
      - name: Check that the archives have the tag's version, and draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cat ./*/SHA256SUMS > SHA256SUMS
          grep -F -- "-${GITHUB_REF_NAME#v}.tar.gz" SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*/*.tar.gz SHA256SUMS
