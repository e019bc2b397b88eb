import {
  BASE,
  CHECKOUT,
  expression,
  gateSource,
  HEAD,
  installSteps,
  keepReportsStep,
  NUMBER,
  quoted,
  quotedUrl,
  type WorkflowSettings,
} from './workflow-steps.js';

export interface BundleSettings extends WorkflowSettings {
  branch: string;
  bundle: string;
  digest?: string;
}

/** Grades each pull request against one sealed incident. */
export function bundleWorkflow(settings: BundleSettings): string {
  const { branch, project, install, bundle, digest, target } = settings;
  const gate = gateSource(settings);
  return `name: verify-fix

# This trigger takes the workflow from the pull request, so require a maintainer's review of .github.
# Never check out the pull request in this job. The gate reads it from git into a sandbox.
on:
  pull_request:
    branches: [${quoted(branch)}]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: verify-fix-${NUMBER}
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
        uses: ${CHECKOUT}
        with:
          ref: ${BASE}
          fetch-depth: 0
          persist-credentials: false
${installSteps(settings, `${install.command} ${install.withoutScripts}`)}${gate.steps}
      - name: Grade the pull request
        id: gate
        uses: ${gate.uses}
        with:
          # Shadow only reports. Once you trust the verdicts, use migration, then enforce.
          requirements-mode: shadow
          bundle-dir: ${quoted(bundle)}
          bundle-digest: ${quoted(digest ?? '')}
          candidate-project: ${quoted(project)}
          candidate-revision: ${HEAD}
          base: ${quoted(`origin/${branch}`)}
          target: ${target ? quotedUrl(target, HEAD) : expression('vars.VERIFY_FIX_TARGET')}
          env-file: ${expression('runner.temp')}/check.env
          isolation: bubblewrap
${keepReportsStep('verify-fix-report')}`;
}
