# For a repository of your own write-ups: save it as .github/workflows/pages.yml, and set the
# repository variables REPORT_GIT_URL and REPORT_GIT_COMMIT. See docs/publishing.md.
name: Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions: {}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: cache
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/report
          key: report-${{ runner.os }}-${{ runner.arch }}-${{ vars.REPORT_GIT_COMMIT }}
      - name: Install report
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          REPORT_GIT_URL: ${{ vars.REPORT_GIT_URL }}
          REPORT_GIT_COMMIT: ${{ vars.REPORT_GIT_COMMIT }}
        run: |
          cargo install --locked driftless-report \
            --git "${REPORT_GIT_URL:?set this repository variable}" \
            --rev "${REPORT_GIT_COMMIT:?set this repository variable}"
      - name: Check the pages
        run: report check
      - uses: actions/upload-pages-artifact@v5
        with:
          path: reports

  deploy:
    needs: check
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
