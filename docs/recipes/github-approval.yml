name: verify-fix approval

# A review can give or withdraw an approval, so this repeats the job verify-fix. No test runs again.
on:
  pull_request_review:
    types: [submitted, edited, dismissed]

permissions:
  contents: read
  actions: write

jobs:
  rerun:
    # A fork's token cannot start a job. There the reviewer re-runs it by hand.
    if: github.event.review.state != 'commented' && github.event.pull_request.head.repo.full_name == github.repository
    concurrency: verify-fix-approval-${{ github.event.pull_request.number }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false

      - uses: OWNER/verify-fix@COMMIT
        with:
          command: rerun
