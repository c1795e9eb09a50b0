# Builds the C kit for each system, and attaches the archives to a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  kit:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: folder
          path: |
            target/dist
            !target/dist/pfx

  archive:
    needs: kit
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, system: linux-x86_64, program: pfx }
          - { runner: windows-2022, system: windows-x86_64, program: pfx.exe }
          - { runner: macos-14, system: macos-aarch64, program: pfx }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: folder
          path: pfx-kit
      - run: rustup update stable
      - run: cargo build --locked --release --package pfx-tool
      - run: |
          cp "target/release/${{ matrix.program }}" pfx-kit
          tar -czf "pfx-kit-${{ matrix.system }}.tar.gz" pfx-kit
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: pfx-kit-${{ matrix.system }}.tar.gz

  publish:
    needs: archive
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
