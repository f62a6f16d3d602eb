# Builds the site and pushes it to the gh-pages branch. After the first run, choose that branch
# once, under Settings > Pages > Deploy from a branch.
name: Publish the site

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: write
  pages: write

concurrency:
  group: pages

env:
  # Where pip finds ballotscore. It is not on PyPI, so never give the bare name here.
  BALLOTSCORE_SOURCE: "<SOURCE>"

jobs:
  publish:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install ballotscore
        run: |
          case "$BALLOTSCORE_SOURCE" in
            git+*|.) python -m pip install "$BALLOTSCORE_SOURCE" ;;
            *) echo "::error::Set BALLOTSCORE_SOURCE in this workflow to git+https://HOST/OWNER/ballotscore.git"
               exit 1 ;;
          esac
      - name: Build and push the site
        run: ballotscore deploy
      # GitHub's documentation says that a push made with GITHUB_TOKEN does not start a Pages build.
      - name: Ask GitHub Pages to publish it
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh api --method POST "repos/$GITHUB_REPOSITORY/pages/builds" ||
            echo "::warning::Choose the gh-pages branch under Settings > Pages, to put the site online."
