# A tag such as v1.2.3 publishes to PyPI, once each wheel has been used on its own system.
# Run by hand, it does all but publish.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, oldest_python: "3.9" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, oldest_python: "3.9" }
          - { runner: macos-15, target: aarch64-apple-darwin, oldest_python: "3.11" }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, oldest_python: "3.11" }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, oldest_python: "3.9" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.oldest_python }}
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - name: Need no Visual C++ runtime
        if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >> "$GITHUB_ENV"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out dist
      - name: Use it as a student would
        run: python kits/python/tests/try_wheel.py dist/*.whl
      - name: Fork in Java and C++
        run: |
          python -m pip install --no-index dist/*.whl
          python - << 'END'
          import tiltyard
          for game, bot, rival in [
              ("pacman", "Foresight.java", "random"), ("boss", "planner.cpp", "evader"), ("boss", "leader.cpp", "evader")
          ]:
              seat = tiltyard.match(game, f"examples/{game}/{bot}", f"stock:{rival}", bank_ms=60000).seats[0]
              assert not seat.forfeit and not seat.faults, seat
          END
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.target }}
          path: dist

  source:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test -f "dist/tiltyard-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Build it and use it, with the newest Python
        run: |
          python -m pip wheel --no-deps --wheel-dir built dist/*.tar.gz
          python kits/python/tests/try_wheel.py built/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist

  publish:
    if: github.event_name == 'push'
    needs: [wheel, source]
    runs-on: ubuntu-24.04
    # PyPI must know this workflow and environment as a trusted publisher.
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
