# On a tag such as v1.2.0: tests on each system, and publishes its archive and its wheel.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  # Builds everything, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          # The oldest runners, since an archive needs the glibc that it was built with.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-22.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-22.04-arm }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Test
        run: cargo test --locked
      - name: Build the archive
        env:
          # With it, dist refuses a tag that is not the crate's version.
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
        run: |
          version=$(sed -n 's/^cargo-dist-version = "\(.*\)"/\1/p' dist-workspace.toml)
          cargo install --locked "cargo-dist@$version"
          dist build --artifacts=local --target="$TARGET" ${TAG:+--tag="$TAG"}
          mkdir release
          cp "target/distrib/sceneskim-$TARGET".* release
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --out wheel
      - name: Try the wheel
        run: |
          python -m pip install --no-index wheel/*.whl
          python -c "import sceneskim; assert not sceneskim.check('testdata/sample/Assets')"
          cp wheel/*.whl release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: release
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
