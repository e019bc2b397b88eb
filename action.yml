name: verify-fix
description: Grades a pull request against a sealed monitoring incident. Repaired, or only silenced?
branding:
  icon: shield
  color: green

inputs:
  bundle-dir:
    description: The sealed bundle, a folder or a .tar.gz. Take it from a place that the pull request cannot change.
    required: true
  bundle-digest:
    description: The bundle's pinned digest. Needed outside shadow mode.
    default: ""
  candidate-project:
    description: The monitoring project's folder in a git checkout that holds the candidate revision.
    required: true
  candidate-revision:
    description: The commit to grade.
    required: true
  base:
    description: The branch or commit that the candidate is compared with.
    default: origin/main
  target:
    description: The URL of the deployment to run the check on.
    required: true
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

outputs:
  verdict:
    description: PASS, FAILED or UNCERTAIN, in every mode. Empty where nothing was graded.
    value: ${{ steps.gate.outputs.verdict }}
  report-dir:
    description: The folder with report.json, report.md, report.html, report.sarif and junit.xml.
    value: ${{ steps.gate.outputs.report-dir }}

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
      shell: bash
      env:
        VF_BUNDLE_DIR: ${{ inputs.bundle-dir }}
        VF_BUNDLE_DIGEST: ${{ inputs.bundle-digest }}
        VF_CANDIDATE_PROJECT: ${{ inputs.candidate-project }}
        VF_CANDIDATE_REVISION: ${{ inputs.candidate-revision }}
        VF_BASE: ${{ inputs.base }}
        VF_TARGET: ${{ inputs.target }}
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
        VF_CLI='' VF_REPORT_DIR=$reports sh "$GITHUB_ACTION_PATH/scripts/ci-gate.sh" || status=$?
        node "$GITHUB_ACTION_PATH/dist/report/publish-github.js" "$reports" "$status" || exit 4
        exit "$status"
