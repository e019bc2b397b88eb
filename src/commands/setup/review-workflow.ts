import {
  BASE,
  CHECKOUT,
  DOWNLOAD,
  expression,
  gateSource,
  HEAD,
  installSteps,
  keepReportsStep,
  NODE_STEP,
  NUMBER,
  quoted,
  quotedUrl,
  type WorkflowSettings,
} from './workflow-steps.js';

export interface ReviewSettings extends WorkflowSettings {
  config?: string;
  shards?: number;
  start?: string;
  url?: string;
  /** As `target`, for the base. */
  baseTarget?: string;
}

function givenInputs({ config, start, url, baseTarget, target }: ReviewSettings): string {
  return [
    config && `config: ${quoted(config)}`,
    start && `start: ${quoted(start)}`,
    url && `url: ${quoted(url)}`,
    baseTarget && `base-target: ${quotedUrl(baseTarget, BASE)}`,
    target && `target: ${quotedUrl(target, HEAD)}`,
  ]
    .map((line) => (line ? `          ${line}\n` : ''))
    .join('');
}

/** Grades the tests that each pull request reaches. The job that may write to it runs none of its code. */
export function reviewWorkflow(settings: ReviewSettings): string {
  const gate = gateSource(settings);
  const shards = Array.from({ length: settings.shards ?? 1 }, (_, index) => index + 1);
  return `name: verify-fix

# This trigger takes the workflow from the pull request, so require a maintainer's review of .github.
on: pull_request

permissions:
  contents: read

concurrency:
  group: verify-fix-${NUMBER}
  cancel-in-progress: true

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # List more numbers to spread the tests over more machines.
        shard: [${shards.join(', ')}]
    steps:
      - name: Fetch the pull request, with its history
        uses: ${CHECKOUT}
        with:
          fetch-depth: 0
          persist-credentials: false

      # The steps below run the base's code alone. The gate reads the pull request from git.
      - name: Switch to the base
        env:
          BASE: ${BASE}
        run: git checkout --quiet --detach "$BASE"
${installSteps(settings, settings.install.command)}${gate.steps}
      - name: Grade a share of the tests
        id: gate
        uses: ${gate.uses}
        with:
          command: review
          shard: ${expression('matrix.shard')}/${expression('strategy.job-total')}
          # Leave this: the mode that counts is in the next job.
          requirements-mode: shadow
          candidate-project: ${quoted(settings.project)}
          candidate-revision: ${HEAD}
          base: ${BASE}
${givenInputs(settings)}          env-file: ${expression('runner.temp')}/check.env
          isolation: bubblewrap
${keepReportsStep(`verify-fix-shard-${expression('matrix.shard')}`)}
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
        uses: ${DOWNLOAD}
        with:
          pattern: verify-fix-shard-*
          path: ${expression('runner.temp')}/shards
${NODE_STEP}${gate.steps}
      - name: Give the verdict
        id: gate
        uses: ${gate.uses}
        with:
          command: merge
          shard-reports: ${expression('runner.temp')}/shards
          # Shadow only reports. Once you trust the verdicts, use migration, then enforce.
          requirements-mode: shadow
${keepReportsStep('verify-fix-report')}`;
}

/** A file of its own: in the other, each review would add a skipped check under the required name. */
export function approvalWorkflow(settings: WorkflowSettings): string {
  const gate = gateSource(settings);
  return `name: verify-fix approval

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
    concurrency: verify-fix-approval-${NUMBER}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:${NODE_STEP}${gate.steps}
      - uses: ${gate.uses}
        with:
          command: rerun
`;
}
