name: verify-fix

# This trigger takes the workflow from the pull request, so require a maintainer's review of .github.
on: pull_request

permissions:
  contents: read

concurrency:
  group: verify-fix-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # List more numbers to spread the tests over more machines.
        shard: [1]
    steps:
      - name: Fetch the pull request, with its history
        uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      # The steps below run the base's code alone. The gate reads the pull request from git.
      - name: Switch to the base
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: git checkout --quiet --detach "$BASE"

      - uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false

      - name: Install the base's dependencies
        working-directory: "."
        run: npm ci

      - name: Install the browser
        working-directory: "."
        run: npx --no -- playwright install --with-deps chromium

      # Ubuntu lets bubblewrap make its namespaces only with this setting. The runner is thrown away after the job.
      - name: Install the sandbox
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap
          sudo sysctl -e -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Write the variables of the tests, if they have any
        env:
          CHECK_VARIABLES: ${{ secrets.VERIFY_FIX_ENV }}
        run: printf '%s\n' "$CHECK_VARIABLES" > "$RUNNER_TEMP/check.env"

      - name: Grade a share of the tests
        id: gate
        uses: OWNER/verify-fix@COMMIT
        with:
          command: review
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          # Leave this: the mode that counts is in the next job.
          requirements-mode: shadow
          candidate-project: "."
          candidate-revision: ${{ github.event.pull_request.head.sha }}
          base: ${{ github.event.pull_request.base.sha }}
          env-file: ${{ runner.temp }}/check.env
          isolation: bubblewrap

      - name: Keep the reports
        if: ${{ !cancelled() && steps.gate.outputs.verdict != '' }}
        uses: actions/upload-artifact@v7
        with:
          name: verify-fix-shard-${{ matrix.shard }}
          path: ${{ steps.gate.outputs.report-dir }}
          overwrite: true

  # The check to require. It always runs, because a skipped job satisfies a required check.
  verify-fix:
    needs: grade
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pull-requests: write
    steps:
      - name: Fetch the reports of the shards
        uses: actions/download-artifact@v8
        with:
          pattern: verify-fix-shard-*
          path: ${{ runner.temp }}/shards

      - uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false

      - name: Give the verdict
        id: gate
        uses: OWNER/verify-fix@COMMIT
        with:
          command: merge
          shard-reports: ${{ runner.temp }}/shards
          # Shadow only reports. Once you trust the verdicts, use migration, then enforce.
          requirements-mode: shadow

      - name: Keep the reports
        if: ${{ !cancelled() && steps.gate.outputs.verdict != '' }}
        uses: actions/upload-artifact@v7
        with:
          name: verify-fix-report
          path: ${{ steps.gate.outputs.report-dir }}
          overwrite: true
