name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
    inputs:
      pinned:
        description: Test the libraries that go into a download, instead of the newest.
        type: boolean

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: ubuntu-latest, python: "3.13" }
          - { os: macos-latest, python: "3.13" }
          - { os: windows-latest, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python packaging/bootstrap.py test
        env:
          PIP_CONSTRAINT: ${{ inputs.pinned && format('{0}/packaging/pins.txt', github.workspace) || '' }}
      - run: python packaging/bootstrap.py lint
        if: runner.os == 'Linux'
