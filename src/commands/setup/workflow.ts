import { InputError } from '../../support/errors.js';

/** Paths are POSIX paths from the root of the repository. */
export interface WorkflowSettings {
  branch: string;
  project: string;
  install: { dir: string; command: string };
  /** True where the project has Playwright, which then installs its own browser. */
  playwright: boolean;
  bundle: string;
  digest?: string;
  /** A URL, in which `{number}` is the pull request's number and `{sha}` its commit. */
  target?: string;
  /** `OWNER/REPOSITORY@REVISION`. Without it, two repository variables name the gate. */
  action?: string;
}

const expression = (source: string): string => `\${{ ${source} }}`;
const HEAD = expression('github.event.pull_request.head.sha');

function literal(text: string): string {
  if (text.includes('${{')) throw new InputError(`${text} cannot go in a workflow: GitHub would evaluate it.`);
  return text;
}

/** JSON strings are YAML too. */
const quoted = (text: string): string => JSON.stringify(literal(text));

function targetOf(pattern?: string): string {
  if (!pattern) return expression('vars.VERIFY_FIX_TARGET');
  const number = expression('github.event.pull_request.number');
  return JSON.stringify(literal(pattern).replaceAll('{number}', number).replaceAll('{sha}', HEAD));
}

const GATE_CHECKOUT = `
      - name: Check out the gate
        uses: actions/checkout@v5
        with:
          repository: ${expression('vars.VERIFY_FIX_REPOSITORY')}
          ref: ${expression('vars.VERIFY_FIX_REVISION')}
          path: .verify-fix-gate
          persist-credentials: false
`;

const browserStep = (project: string): string => `
      - name: Install the browser
        working-directory: ${quoted(project)}
        run: npx --no -- playwright install --with-deps chromium
`;

export function renderWorkflow(settings: WorkflowSettings): string {
  const { branch, project, install, playwright, bundle, digest, target, action } = settings;
  return `name: verify-fix

# With this trigger the workflow comes from the default branch, so a pull request cannot edit its own gate.
# Never check out the pull request in this job. The gate reads it from git into a sandbox.
on:
  pull_request_target:
    branches: [${quoted(branch)}]

permissions:
  contents: read

concurrency:
  group: verify-fix-${expression('github.event.pull_request.number')}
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

      - name: Check out the trusted branch, with the history of every branch
        uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false

      - name: Install the trusted branch's dependencies
        working-directory: ${quoted(install.dir)}
        run: ${install.command}
${playwright ? browserStep(project) : ''}
      # Ubuntu lets bubblewrap make its namespaces only with this setting. The runner is thrown away after the job.
      - name: Install the sandbox
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap
          sudo sysctl -e -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Write the check's variables
        env:
          CHECK_VARIABLES: ${expression('secrets.VERIFY_FIX_ENV')}
        run: printf '%s\\n' "$CHECK_VARIABLES" > "$RUNNER_TEMP/check.env"
${action ? '' : GATE_CHECKOUT}
      - name: Grade the pull request
        id: gate
        uses: ${action ?? './.verify-fix-gate'}
        with:
          # Shadow only reports. Once you trust the verdicts, use migration, then enforce.
          requirements-mode: shadow
          bundle-dir: ${quoted(bundle)}
          bundle-digest: ${quoted(digest ?? '')}
          candidate-project: ${quoted(project)}
          candidate-revision: ${HEAD}
          base: ${quoted(`origin/${branch}`)}
          target: ${targetOf(target)}
          env-file: ${expression('runner.temp')}/check.env
          isolation: bubblewrap

      - name: Keep the reports
        if: ${expression("!cancelled() && steps.gate.outputs.verdict != ''")}
        uses: actions/upload-artifact@v4
        with:
          name: verify-fix-report
          path: ${expression('steps.gate.outputs.report-dir')}
`;
}
