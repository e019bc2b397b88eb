name: verify-fix
description: Grades the tests and checks that a pull request changes. Repaired, or only silenced?
branding:
  icon: shield
  color: green

inputs:
  command:
    description: >-
      review grades the tests that a pull request reaches, and verify grades it against a sealed incident.
      merge joins the reports of a review's shards, and rerun repeats that job after a person's review.
    default: verify
  bundle-dir:
    description: Required for verify. The sealed bundle, a folder or a .tar.gz, from a place that the pull request cannot change.
    default: ""
  bundle-digest:
    description: The bundle's pinned digest. Needed outside shadow mode.
    default: ""
  candidate-project:
    description: Required for verify. The project's folder in a git checkout that holds the candidate revision.
    default: ""
  candidate-revision:
    description: Required for verify. The commit to grade. Without it, review grades the work tree.
    default: ""
  base:
    description: The branch or commit that the candidate is compared with.
    default: origin/main
  target:
    description: Required for verify. The URL of the candidate's deployment.
    default: ""
  base-target:
    description: For review, with target. The URL of the base's deployment.
    default: ""
  start:
    description: For review, with url. The command that starts the app, in place of Playwright's webServer.
    default: ""
  url:
    description: Where the app answers once start has run.
    default: ""
  bundles:
    description: For review. A folder of sealed incidents, to which a changed test is held as well.
    default: ""
  shard:
    description: For review. I/N grades one share of the tests, and leaves the summary, comment and approval to merge.
    default: ""
  shard-reports:
    description: Required for merge. A folder that holds the reports of all shards.
    default: ""
  job:
    description: For rerun. The name of the job to repeat.
    default: verify-fix
  allow-origin:
    description: Further origins that a test may reach, with spaces between them.
    default: ""
  allow-tcp:
    description: HOST:PORT of databases or other TCP servers that a test may reach, with commas between them.
    default: ""
  config:
    description: For review, Playwright's config, where it is neither the usual one nor the only one.
    default: ""
  target-revision:
    description: The commit that the target was built from.
    default: ""
  target-metadata:
    description: A JSON file that describes the deployment.
    default: ""
  target-header:
    description: NAME=VARIABLE pairs. Each sends the target a header whose value is in that variable of the step.
    default: ""
  requirements-mode:
    description: shadow, migration or enforce.
    default: enforce
  executor:
    description: playwright, checkly or hybrid.
    default: playwright
  env-file:
    description: A file of variables for the check.
    default: ""
  repetitions:
    description: How many times the check runs on the target. Empty means 20.
    default: ""
  isolation:
    description: auto, bubblewrap or process. With bubblewrap, the gate refuses to run where that does not work.
    default: ""
  cli-version:
    description: The version that this action must be. Any other is refused.
    default: ""
  checkly-api-key:
    description: Only for the checkly and hybrid executors.
    default: ""
  checkly-account-id:
    description: Only for the checkly and hybrid executors.
    default: ""
  token:
    description: Reads the reviews and writes the comment. The step that runs the candidate does not get it.
    default: ${{ github.token }}
  comment:
    description: Set it to false for no comment on the pull request.
    default: "true"

outputs:
  verdict:
    description: PASS, FAILED or UNCERTAIN, in every mode. Empty where nothing was graded.
    value: ${{ steps.publish.outputs.verdict }}
  report-dir:
    description: The folder with report.json, report.md, report.html, report.sarif and junit.xml.
    value: ${{ steps.publish.outputs.report-dir }}

runs:
  using: composite
  steps:
    - name: Build verify-fix
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH" || exit 3
        if ! node dist/cli/main.js --version 2>/dev/null; then
          npm ci --ignore-scripts --include=dev --no-audit --no-fund || exit 3
          npm run build || exit 3
        fi

    - name: Grade the candidate
      id: gate
      if: inputs.command != 'rerun'
      shell: bash
      env:
        VF_COMMAND: ${{ inputs.command }}
        VF_BUNDLE_DIR: ${{ inputs.bundle-dir }}
        VF_BUNDLE_DIGEST: ${{ inputs.bundle-digest }}
        VF_CANDIDATE_PROJECT: ${{ inputs.candidate-project }}
        VF_CANDIDATE_REVISION: ${{ inputs.candidate-revision }}
        VF_BASE: ${{ inputs.base }}
        VF_TARGET: ${{ inputs.target }}
        VF_BASE_TARGET: ${{ inputs.base-target }}
        VF_START: ${{ inputs.start }}
        VF_URL: ${{ inputs.url }}
        VF_BUNDLES: ${{ inputs.bundles }}
        VF_SHARD: ${{ inputs.shard }}
        VF_SHARD_REPORTS: ${{ inputs.shard-reports }}
        VF_ALLOW_ORIGIN: ${{ inputs.allow-origin }}
        VF_ALLOW_TCP: ${{ inputs.allow-tcp }}
        VF_CONFIG: ${{ inputs.config }}
        VF_TARGET_REVISION: ${{ inputs.target-revision }}
        VF_TARGET_METADATA: ${{ inputs.target-metadata }}
        VF_TARGET_HEADER: ${{ inputs.target-header }}
        VF_REQUIREMENTS_MODE: ${{ inputs.requirements-mode }}
        VF_EXECUTOR: ${{ inputs.executor }}
        VF_ENV_FILE: ${{ inputs.env-file }}
        VF_REPETITIONS: ${{ inputs.repetitions }}
        VF_ISOLATION: ${{ inputs.isolation }}
        VF_CLI_VERSION: ${{ inputs.cli-version }}
        CHECKLY_API_KEY: ${{ inputs.checkly-api-key }}
        CHECKLY_ACCOUNT_ID: ${{ inputs.checkly-account-id }}
      run: |
        reports=$(mktemp -d "${RUNNER_TEMP:-/tmp}/verify-fix-report.XXXXXX")
        status=0
        VF_CLI='' VF_APPROVE='' VF_REPORT_DIR=$reports sh "$GITHUB_ACTION_PATH/scripts/ci-gate.sh" || status=$?
        printf 'status=%s\nreport-dir=%s\n' "$status" "$reports" >> "$GITHUB_OUTPUT"
        # A person may have approved what a review left open. The next step knows, and fails if not.
        case $VF_COMMAND:$status in
          review:2 | merge:2) ;;
          *) exit "$status" ;;
        esac

    - name: Publish the verdict
      id: publish
      if: ${{ !cancelled() && steps.gate.outputs.status != '' }}
      shell: bash
      env:
        VF_STATUS: ${{ steps.gate.outputs.status }}
        VF_REPORT_DIR: ${{ steps.gate.outputs.report-dir }}
        VF_CANDIDATE_PROJECT: ${{ inputs.candidate-project }}
        VF_BUNDLE_DIR: ${{ inputs.bundle-dir }}
        VF_SHARD: ${{ inputs.shard }}
        VF_COMMENT: ${{ inputs.comment }}
        VF_GITHUB_TOKEN: ${{ inputs.token }}
      run: node "$GITHUB_ACTION_PATH/dist/commands/github/main.js" publish

    - name: Repeat the job that reads the reviews
      if: inputs.command == 'rerun'
      shell: bash
      env:
        VF_JOB: ${{ inputs.job }}
        VF_GITHUB_TOKEN: ${{ inputs.token }}
      run: node "$GITHUB_ACTION_PATH/dist/commands/github/main.js" rerun
