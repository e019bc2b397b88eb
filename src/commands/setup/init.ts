import fs from 'node:fs';
import path from 'node:path';
import { type SimpleGit, simpleGit } from 'simple-git';
import { openBundle } from '../../bundle/open.js';
import { replaceFile } from '../../report/write.js';
import { InputError, messageOf } from '../../support/errors.js';
import { shellLine } from '../../support/shell.js';
import { PACKAGE_ROOT } from '../../support/version.js';
import { bundleWorkflow } from './bundle-workflow.js';
import { configFor, findProject, installStep, isFolder, mentionsWebServer, type Runner, runnersIn } from './project.js';
import { approvalWorkflow, reviewWorkflow } from './review-workflow.js';
import { installedSource } from './source.js';
import type { WorkflowSettings } from './workflow-steps.js';

const WORKFLOW = '.github/workflows/verify-fix.yml';
const APPROVAL_WORKFLOW = '.github/workflows/verify-fix-approval.yml';
const DEFAULT_BUNDLE = '.verify-fix/incident';

export interface InitOptions {
  project?: string;
  config?: string;
  command?: 'review' | 'verify';
  bundle?: string;
  target?: string;
  baseTarget?: string;
  start?: string;
  url?: string;
  shards?: number;
  action?: string;
  private?: boolean;
  force?: boolean;
}

export interface InitResult {
  command: 'review' | 'verify';
  workflow: string;
  /** `workflow`, and any other that goes with it. */
  files: string[];
  /** False where the files were already exactly these. */
  written: boolean;
  project: string;
  runners: Runner[];
  /** Where the workflow takes verify-fix from. Absent where repository variables say so. */
  action?: string;
  next: string[];
}

/** The files to write, by their path in the repository, and what is then left to do. */
interface Plan {
  files: Record<string, string>;
  next: (string | false)[];
}

const fromRoot = (root: string, file: string): string => path.relative(root, file).split(path.sep).join('/') || '.';
const fromHere = (file: string): string => shellLine([path.relative('.', file) || '.']);

async function defaultBranch(git: SimpleGit): Promise<string> {
  const names = async (...refs: string[]) =>
    (await git.raw('for-each-ref', '--format=%(if)%(symref)%(then)%(symref)%(else)%(refname)%(end)', ...refs))
      .split('\n')
      .map((ref) => ref.replace(/^refs\/(heads|remotes\/origin)\//, ''))
      .find(Boolean);
  const usual = ['main', 'master'].flatMap((name) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
  const known = (await names('refs/remotes/origin/HEAD')) ?? (await names(...usual));
  return known ?? ((await git.raw('branch', '--show-current')).trim() || 'main');
}

function checkFlags({ action, target, baseTarget, url, shards }: InitOptions): void {
  if (action !== undefined && !/^\w[\w.-]*\/[\w./-]+@[\w./-]+$/.test(action)) {
    throw new InputError('--action takes OWNER/REPOSITORY@REVISION: your copy of verify-fix on GitHub.');
  }
  for (const [flag, value] of Object.entries({ '--target': target, '--base-target': baseTarget, '--url': url })) {
    if (value !== undefined && !/^https?:\/\/\S+$/.test(value)) {
      throw new InputError(`${flag} takes an http or https URL.`);
    }
  }
  if (shards !== undefined && shards > 256) throw new InputError("--shards is at most 256, as GitHub's matrix is.");
}

function reviewFlagIn({ baseTarget, start, url, shards, config }: InitOptions): string | undefined {
  const flags = { '--base-target': baseTarget, '--start': start, '--url': url, '--shards': shards, '--config': config };
  return Object.entries(flags).find(([, value]) => value !== undefined)?.[0];
}

/** `review`, unless the flags, a sealed incident or a project without Playwright call for a bundle. */
function commandOf(options: InitOptions, root: string, playwright: boolean): InitResult['command'] {
  if (options.command) return options.command;
  if (reviewFlagIn(options)) return 'review';
  const hasBundle = options.bundle || fs.existsSync(path.join(root, DEFAULT_BUNDLE));
  return hasBundle || options.target || !playwright ? 'verify' : 'review';
}

async function planReview(options: InitOptions, settings: WorkflowSettings, project: string): Promise<Plan> {
  const { bundle, start, url, baseTarget, target, shards } = options;
  if (bundle) throw new InputError('--bundle is for the workflow of verify. That of review needs no bundle.');
  if (!start !== !url) throw new InputError('Give --start and --url together.');
  if (!baseTarget !== !target) throw new InputError('For review, give --base-target and --target together.');
  if (start && target) throw new InputError('Give either --start and --url, or --base-target and --target.');
  const config = await configFor(project, options.config);
  return {
    files: {
      [WORKFLOW]: reviewWorkflow({ ...settings, start, url, baseTarget, shards, config }),
      [APPROVAL_WORKFLOW]: approvalWorkflow(settings),
    },
    next: [
      !start &&
        !target &&
        !mentionsWebServer(project, config) &&
        'The configuration names no webServer. Add one, or repeat this command with --force and --start CMD --url URL, or --base-target URL --target URL.',
      'Commit both files. From then on, each pull request gets a verdict that does not block.',
    ],
  };
}

async function planVerify(
  options: InitOptions,
  settings: WorkflowSettings,
  root: string,
  git: SimpleGit,
): Promise<Plan> {
  const flag = reviewFlagIn(options);
  if (flag) throw new InputError(`${flag} is for the workflow of review, not for that of verify.`);
  const bundle = options.bundle ? path.resolve(options.bundle) : path.join(root, DEFAULT_BUNDLE);
  if (fromRoot(root, bundle).split('/')[0] === '..') {
    throw new InputError(`The workflow reads the bundle from the repository, and ${bundle} is outside it.`);
  }
  const digest = fs.existsSync(bundle) ? (await openBundle(bundle)).digest : undefined;
  const branch = await defaultBranch(git);
  const project = fromHere(path.join(root, settings.project));
  const seal = `verify-fix bundle --project ${project} --check NAME --target BROKEN_URL --pass-target GOOD_URL`;
  return {
    files: { [WORKFLOW]: bundleWorkflow({ ...settings, branch, bundle: fromRoot(root, bundle), digest }) },
    next: [
      !digest && `Seal an incident, then repeat this command with --force to pin it: ${seal} --out ${fromHere(bundle)}`,
      !options.target && 'Set the repository variable VERIFY_FIX_TARGET to the URL that the check runs on.',
      'If the check needs variables, put them in the repository secret VERIFY_FIX_ENV, one KEY=VALUE a line.',
      `Merge ${WORKFLOW} and ${fromHere(bundle)}. From then on, each pull request gets a verdict that does not block.`,
    ],
  };
}

/** Writes none of the files where one would be lost. */
async function write(root: string, files: Plan['files'], force?: boolean): Promise<boolean> {
  const changes = Object.entries(files).flatMap(([name, content]) => {
    const file = path.join(root, name);
    const found = fs.lstatSync(file, { throwIfNoEntry: false });
    // Git may have checked our own file out with CRLF.
    if (found?.isFile() && fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n') === content) return [];
    if (found && !force) throw new InputError(`${file} exists and differs. Add --force to replace it.`);
    return [{ file, content }];
  });
  for (const { file, content } of changes) {
    await fs.promises.mkdir(path.dirname(file), { recursive: true }).catch((error) => {
      throw new InputError(`Cannot write ${file}: ${messageOf(error)}`);
    });
    await replaceFile(file, content);
  }
  return changes.length > 0;
}

function sourceStep({ action, private: isPrivate }: WorkflowSettings): string | false {
  const token = 'put a token that can read it in the repository secret VERIFY_FIX_TOKEN.';
  if (action) return Boolean(isPrivate) && `Your copy of verify-fix is private, so ${token}`;
  return `This copy of verify-fix is no commit that is known on GitHub. Push one, and repeat this command with --force --action OWNER/REPOSITORY@COMMIT, or set the repository variables VERIFY_FIX_REPOSITORY and VERIFY_FIX_REVISION. If it is private, ${token}`;
}

/** Writes a shadow-mode workflow that fits the project. */
export async function init(options: InitOptions): Promise<InitResult> {
  checkFlags(options);
  const given = options.project ?? '.';
  if (!isFolder(given)) throw new InputError(`${given} is not a folder.`);
  const start = fs.realpathSync(given);
  const git = simpleGit(start);
  const root = await git.revparse('--show-toplevel').catch((error) => {
    throw new InputError(
      `The gate grades commits, so ${start} must be in a git repository: ${messageOf(error).trim()}`,
    );
  });

  const project = options.config ? start : await findProject(start);
  const install = installStep(project, root);
  const runners = runnersIn(project, options.config);
  const settings: WorkflowSettings = {
    project: fromRoot(root, project),
    install: { ...install, dir: fromRoot(root, install.dir) },
    playwright: runners.includes('playwright'),
    target: options.target,
    action: options.action ?? (await installedSource(PACKAGE_ROOT)),
    private: options.private,
  };
  const command = commandOf(options, root, settings.playwright);
  const plan = await (command === 'review'
    ? planReview(options, settings, project)
    : planVerify(options, settings, root, git));
  return {
    command,
    workflow: path.join(root, WORKFLOW),
    files: Object.keys(plan.files).map((name) => path.join(root, name)),
    written: await write(root, plan.files, options.force),
    project,
    runners,
    action: settings.action,
    next: [sourceStep(settings), ...plan.next].filter((step) => step !== false),
  };
}
