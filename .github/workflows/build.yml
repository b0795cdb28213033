name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.13"]
        include:
          - os: ubuntu-latest
            python: "3.11"
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python packaging/bootstrap.py test
      - run: python packaging/bootstrap.py lint
        if: runner.os == 'Linux'
      - run: python packaging/bootstrap.py bundle
      - name: Simulate and export with the bundle
        run: dist/GameSim/gamesim plinko --trials 1e6 --chart chart.png && test -s chart.png
      # An archive keeps the programs executable, which an artifact alone would not.
      - run: tar -czf GameSim.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: GameSim-${{ matrix.os }}-python${{ matrix.python }}
          path: GameSim.tar.gz
