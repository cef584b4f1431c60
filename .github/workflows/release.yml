# Builds all that a release ships, and attaches it to a draft. Run by hand, it only builds.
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
  native:
    name: Command, C library and wheel for ${{ matrix.platform }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-22.04 }
          - { platform: linux-aarch64, runner: ubuntu-22.04-arm }
          - { platform: macos-aarch64, runner: macos-latest }
          - { platform: windows-x86_64, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: gridwright-${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - name: Build the command, and find a route with it
        run: |
          cargo install --locked --path crates/gridwright-cli --root "$NAME" --no-track --target-dir target
          "$NAME/bin/gridwright" route examples/maps/warehouse.txt --turn 5 --json | grep '"cost":61,'
      - name: Build the C library
        if: runner.os != 'Windows'
        run: scripts/pack-c.sh "$NAME"
      - name: Build the C library for Windows
        if: runner.os == 'Windows'
        run: |
          cargo build --locked --release -p gridwright-c
          mkdir "$NAME/lib"
          cp -R crates/gridwright-c/include "$NAME"
          cp target/release/gridwright.dll "$NAME/bin"
          cp target/release/gridwright.dll.lib target/release/gridwright.lib "$NAME/lib"
      - name: Pack them
        run: |
          cp README.md LICENSE-* "$NAME"
          mkdir dist
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: "2_28"
      - name: Find a route with the wheel
        run: |
          python -m pip install dist/*.whl
          python -I -c 'import gridwright as g; assert g.Grid.load("examples/maps/warehouse.txt").route((6, 1), (6, 42), turn=5).cost == 61'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist

  web:
    name: Package for JavaScript, and the playground
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # With it the script fetches the Rust that it was tested with.
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/pack-npm.sh dist
      - run: npm run site
      - run: tar -czf dist/gridwright-playground.tar.gz -C web/dist .
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist

  draft:
    name: Draft the release
    if: github.ref_type == 'tag'
    needs: [native, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --title "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
