# On a version tag: build the binaries and wheels, attach them to a release, and publish the page.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --profile dist --out wheels
      # The wheel's own binary is built against old system libraries, so it runs most widely.
      - name: Pack the binary
        shell: bash
        env:
          NAME: minehint-${{ matrix.target }}
        run: |
          python -m zipfile -e wheels/*.whl unpacked
          mkdir "$NAME" assets
          cp unpacked/*.data/scripts/* README.md LICENSE-* "$NAME"
          chmod +x "$NAME"/minehint*
          tar -czf "assets/$NAME.tar.gz" "$NAME"
          cp wheels/*.whl assets
      - uses: actions/upload-artifact@v4
        with:
          name: assets-${{ matrix.target }}
          path: assets

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: assets-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

  # The environment github-pages takes only the default branch, until it is given a rule for the
  # tags v* under Settings, Environments.
  page:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: web/build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist
      - id: deploy
        uses: actions/deploy-pages@v4
