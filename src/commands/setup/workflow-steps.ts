/** The parts that the workflows of `init` share. Each step starts with a blank line. */
import { InputError } from '../../support/errors.js';

/** Paths are POSIX paths from the root of the repository. */
export interface WorkflowSettings {
  project: string;
  install: { dir: string; command: string; withoutScripts: string };
  /** True where the project has Playwright, which then installs its own browser. */
  playwright: boolean;
  /** A URL, in which `{number}` is the pull request's number and `{sha}` its commit. */
  target?: string;
  /** `OWNER/REPOSITORY@REVISION`. Without it, two repository variables name the gate. */
  action?: string;
  /** True where it takes a token to read the gate's repository. */
  private?: boolean;
}

/** Majors that run on Node 24. */
export const CHECKOUT = 'actions/checkout@v7';
const UPLOAD = 'actions/upload-artifact@v7';
export const DOWNLOAD = 'actions/download-artifact@v8';
const SETUP_NODE = 'actions/setup-node@v7';

const GATE_DIR = '.verify-fix-gate';

export const expression = (source: string): string => `\${{ ${source} }}`;
export const NUMBER = expression('github.event.pull_request.number');
export const HEAD = expression('github.event.pull_request.head.sha');
export const BASE = expression('github.event.pull_request.base.sha');

function literal(text: string): string {
  if (text.includes('${{')) throw new InputError(`${text} cannot go in a workflow: GitHub would evaluate it.`);
  return text;
}

/** JSON strings are YAML too. */
export const quoted = (text: string): string => JSON.stringify(literal(text));

export const quotedUrl = (pattern: string, sha: string): string =>
  JSON.stringify(literal(pattern).replaceAll('{number}', NUMBER).replaceAll('{sha}', sha));

export const NODE_STEP = `
      - uses: ${SETUP_NODE}
        with:
          node-version: 22
          package-manager-cache: false
`;

const browserStep = (project: string): string => `
      - name: Install the browser
        working-directory: ${quoted(project)}
        run: npx --no -- playwright install --with-deps chromium
`;

/** Readies a job, whose work tree is the base, to run the candidate. */
export const installSteps = (
  { install, project, playwright }: WorkflowSettings,
  command: string,
): string => `${NODE_STEP}
      - name: Install the base's dependencies
        working-directory: ${quoted(install.dir)}
        run: ${command}
${playwright ? browserStep(project) : ''}
      # Ubuntu lets bubblewrap make its namespaces only with this setting. The runner is thrown away after the job.
      - name: Install the sandbox
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap
          sudo sysctl -e -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Write the variables of the tests, if they have any
        env:
          CHECK_VARIABLES: ${expression('secrets.VERIFY_FIX_ENV')}
        run: printf '%s\\n' "$CHECK_VARIABLES" > "$RUNNER_TEMP/check.env"
`;

/** Without this, an empty variable would check out the project itself in place of the gate. */
const VARIABLES_STEP = `
      - name: Find the gate
        if: vars.VERIFY_FIX_REPOSITORY == '' || vars.VERIFY_FIX_REVISION == ''
        run: |
          echo "Set the repository variables VERIFY_FIX_REPOSITORY and VERIFY_FIX_REVISION, or repeat init with --action."
          exit 3
`;

/** The steps that fetch our action, if any are needed, and what `uses` then says. */
export function gateSource(settings: WorkflowSettings): { steps: string; uses: string } {
  const { action } = settings;
  if (action && !settings.private) return { steps: '', uses: action };
  const [location = '', revision = ''] = action?.split('@') ?? [];
  const [owner, name, ...folder] = location.split('/');
  const steps = `${action ? '' : VARIABLES_STEP}
      - name: Check out the gate
        uses: ${CHECKOUT}
        with:
          repository: ${action ? `${owner}/${name}` : expression('vars.VERIFY_FIX_REPOSITORY')}
          ref: ${action ? quoted(revision) : expression('vars.VERIFY_FIX_REVISION')}
          # The job's own token cannot read another private repository.
          token: ${expression('secrets.VERIFY_FIX_TOKEN || github.token')}
          path: ${GATE_DIR}
          persist-credentials: false
`;
  return { steps, uses: ['.', GATE_DIR, ...folder].join('/') };
}

export const keepReportsStep = (name: string): string => `
      - name: Keep the reports
        if: ${expression("!cancelled() && steps.gate.outputs.verdict != ''")}
        uses: ${UPLOAD}
        with:
          name: ${name}
          path: ${expression('steps.gate.outputs.report-dir')}
          overwrite: true
`;
