name: verify-fix

# This trigger takes the workflow from the pull request, so require a maintainer's review of .github.
# Never check out the pull request in this job. The gate reads it from git into a sandbox.
on:
  pull_request:
    branches: ["main"]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: verify-fix-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # This fails rather than skips, because a skipped job satisfies a required check.
      - name: Refuse forks
        if: github.event.pull_request.head.repo.full_name != github.repository
        run: |
          echo "A fork's code does not run with this repository's secrets. Read it, then push it to a branch here."
          exit 1

      - name: Check out the base, with the history of every branch
        uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false

      - name: Install the base's dependencies
        working-directory: "."
        run: npm ci --ignore-scripts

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

      - name: Grade the pull request
        id: gate
        uses: OWNER/verify-fix@COMMIT
        with:
          # Shadow only reports. Once you trust the verdicts, use migration, then enforce.
          requirements-mode: shadow
          bundle-dir: ".verify-fix/incident"
          bundle-digest: ""
          candidate-project: "."
          candidate-revision: ${{ github.event.pull_request.head.sha }}
          base: "origin/main"
          target: ${{ vars.VERIFY_FIX_TARGET }}
          env-file: ${{ runner.temp }}/check.env
          isolation: bubblewrap

      - name: Keep the reports
        if: ${{ !cancelled() && steps.gate.outputs.verdict != '' }}
        uses: actions/upload-artifact@v7
        with:
          name: verify-fix-report
          path: ${{ steps.gate.outputs.report-dir }}
          overwrite: true
