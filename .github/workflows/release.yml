# A version tag publishes a release. A run started by hand builds and tries the downloads, and publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml
    with:
      pinned: true

  windows-and-mac:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps: &build
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python packaging/bootstrap.py bundle
        env:
          # A Mac calls an app with a broken signature damaged, and offers no way to open it.
          PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR: "1"
          PYINSTALLER_VERIFY_BUNDLE_SIGNATURE: "1"
      - run: python packaging/make_download.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ runner.os }}-${{ runner.arch }}
          path: dist/downloads/*
          if-no-files-found: error

  # This runner is due to be retired in August 2027, so `publish` waits for it by await_intel_mac.py, not by `needs`.
  intel-mac:
    runs-on: macos-15-intel
    timeout-minutes: 30
    steps: *build

  linux:
    runs-on: ubuntu-latest
    container: ubuntu:22.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: packaging/linux/prepare-builder
      - run: python3 packaging/bootstrap.py bundle
      - run: xvfb-run --auto-servernum python3 packaging/make_download.py
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: dist/downloads/*
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [test, windows-and-mac, linux]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      actions: read
      contents: write
    steps:
      - uses: actions/checkout@v6
      - run: python3 packaging/await_intel_mac.py "$GITHUB_RUN_ID"
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/download-artifact@v7
        with:
          path: downloads
          merge-multiple: true
      - run: python3 packaging/release_notes.py "$GITHUB_REF_NAME" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" downloads/* > notes.md
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --verify-tag --title "GameSim ${GITHUB_REF_NAME#v}" --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}
