# Grades a pull request against the sealed incident, on the pull request's own production build.
# The repository variables that it reads are listed in README.md.
name: verify-fix
on: pull_request

permissions:
  contents: read

jobs:
  gate:
    if: vars.INCIDENT_DIGEST != ''
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - name: Check out the candidate
        uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          path: candidate
          fetch-depth: 0
          persist-credentials: false

      - name: Check out the bundle from the base branch
        uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          sparse-checkout: incidents
          persist-credentials: false

      - name: Check out verify-fix
        uses: actions/checkout@v7
        with:
          repository: ${{ vars.VERIFY_FIX_REPOSITORY }}
          ref: ${{ vars.VERIFY_FIX_REF }}
          token: ${{ secrets.VERIFY_FIX_TOKEN || github.token }}
          path: verify-fix
          persist-credentials: false

      - uses: actions/setup-node@v7
        with:
          node-version: 22

      # This runs the pull request's code beside the gate. Where authors are not trusted,
      # deploy a preview from another job and give its URL as `target`.
      - name: Build and start the app
        working-directory: candidate/web
        run: |
          npm ci --ignore-scripts
          npx playwright install --with-deps chromium
          npm run build
          npm run start -- --hostname 127.0.0.1 > "$RUNNER_TEMP/app.log" 2>&1 &
          curl --silent --fail --retry 30 --retry-delay 1 --retry-connrefused --output /dev/null http://127.0.0.1:3000
          printf 'TEST_USER=demo\nTEST_USER_EU=demo-eu\n' > "$RUNNER_TEMP/check.env"

      - id: gate
        uses: ./verify-fix
        with:
          bundle-dir: base/incidents/current
          bundle-digest: ${{ vars.INCIDENT_DIGEST }}
          candidate-project: candidate/web
          candidate-revision: ${{ github.event.pull_request.head.sha }}
          base: ${{ github.event.pull_request.base.sha }}
          target: http://127.0.0.1:3000
          target-revision: ${{ github.event.pull_request.head.sha }}
          env-file: ${{ runner.temp }}/check.env
          requirements-mode: enforce

      - if: always() && steps.gate.outputs.report-dir != ''
        uses: actions/upload-artifact@v7
        with:
          name: verify-fix-report
          path: ${{ steps.gate.outputs.report-dir }}
