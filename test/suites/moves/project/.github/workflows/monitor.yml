name: Monitor
on:
  schedule:
    - cron: '*/10 * * * *'
  pull_request:
jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm ci
      - run: npm test
        env:
          ENVIRONMENT_URL: ${{ vars.PRODUCTION_URL }}
  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./vendor/verify-fix
        with:
          bundle-dir: incidents/latest
          bundle-digest: sha256:1111111111111111111111111111111111111111111111111111111111111111
          candidate-project: .
          candidate-revision: ${{ github.sha }}
          target: ${{ vars.PREVIEW_URL }}
          requirements-mode: enforce
