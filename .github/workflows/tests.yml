# New releases of Python, Jupyter and the libraries can break the course, so test it every week.
name: Tests
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      # With CI empty, a test skips when Chromium, GNU Go or Golly is missing.
      - run: python start.py test
        env:
          CI: ""
