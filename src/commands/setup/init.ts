import fs from 'node:fs';
import path from 'node:path';
import { type SimpleGit, simpleGit } from 'simple-git';
import { openBundle } from '../../bundle/open.js';
import { replaceFile } from '../../report/write.js';
import { InputError, messageOf } from '../../support/errors.js';
import { shellLine } from '../../support/shell.js';
import { installStep, isConfig, isFolder, type Runner, runnersIn } from './project.js';
import { renderWorkflow } from './workflow.js';

const WORKFLOW = '.github/workflows/verify-fix.yml';
const DEFAULT_BUNDLE = '.verify-fix/incident';

export interface InitOptions {
  project?: string;
  bundle?: string;
  target?: string;
  action?: string;
  force?: boolean;
}

export interface InitResult {
  workflow: string;
  /** False where the file was already exactly this. */
  written: boolean;
  project: string;
  runners: Runner[];
  next: string[];
}

/** The folder itself where it holds a configuration, else the only folder below it that does. */
async function findProject(dir: string, git: SimpleGit): Promise<string> {
  if (runnersIn(dir).length > 0) return dir;
  const files = (await git.raw('ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  const folders = [...new Set(files.filter(isConfig).map((file) => path.dirname(file)))].filter(
    (folder) => !/(^|\/)(node_modules|\.verify-fix)(\/|$)/.test(folder) && fs.existsSync(path.join(dir, folder)),
  );
  const [only, ...others] = folders;
  if (!only)
    throw new InputError(`No playwright.config or checkly.config is in ${dir} or below. Name it with --project.`);
  if (others.length > 0) throw new InputError(`Choose a project with --project: ${folders.join(', ')}.`);
  return path.join(dir, only);
}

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

function checkFlags({ action, target }: InitOptions): void {
  if (action !== undefined && !/^\w[\w.-]*\/[\w./-]+@[\w./-]+$/.test(action)) {
    throw new InputError('--action takes OWNER/REPOSITORY@REVISION: your copy of verify-fix on GitHub.');
  }
  if (target !== undefined && !/^https?:\/\/\S+$/.test(target)) {
    throw new InputError('--target takes an http or https URL, which may hold {number} and {sha}.');
  }
}

async function write(file: string, content: string, force?: boolean): Promise<boolean> {
  const found = fs.lstatSync(file, { throwIfNoEntry: false });
  if (found?.isFile() && fs.readFileSync(file, 'utf8') === content) return false;
  if (found && !force) throw new InputError(`${file} exists and differs. Add --force to replace it.`);
  await fs.promises.mkdir(path.dirname(file), { recursive: true }).catch((error) => {
    throw new InputError(`Cannot write ${file}: ${messageOf(error)}`);
  });
  await replaceFile(file, content);
  return true;
}

function nextSteps(options: InitOptions, project: string, bundle: string, sealed: boolean): string[] {
  const fromHere = (file: string) => shellLine([path.relative('.', file) || '.']);
  const seal = `verify-fix bundle --project ${fromHere(project)} --check NAME --target BROKEN_URL --pass-target GOOD_URL`;
  return [
    !sealed && `Seal an incident, then repeat this command with --force to pin it: ${seal} --out ${fromHere(bundle)}`,
    !options.action &&
      'Set the repository variables VERIFY_FIX_REPOSITORY and VERIFY_FIX_REVISION to your copy of verify-fix and its commit.',
    !options.target && 'Set the repository variable VERIFY_FIX_TARGET to the URL that the check runs on.',
    'If the check needs variables, put them in the repository secret VERIFY_FIX_ENV, one KEY=VALUE a line.',
    `Merge ${WORKFLOW} and ${fromHere(bundle)}. From then on, each pull request gets a verdict that does not block.`,
  ].filter((step) => step !== false);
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
  const fromRoot = (file: string) => path.relative(root, file).split(path.sep).join('/') || '.';

  const project = await findProject(start, git);
  const bundle = options.bundle ? path.resolve(options.bundle) : path.join(root, DEFAULT_BUNDLE);
  if (fromRoot(bundle).split('/')[0] === '..') {
    throw new InputError(`The workflow reads the bundle from the repository, and ${bundle} is outside it.`);
  }
  const digest = fs.existsSync(bundle) ? (await openBundle(bundle)).digest : undefined;
  const install = installStep(project, root);
  const runners = runnersIn(project);
  const content = renderWorkflow({
    branch: await defaultBranch(git),
    project: fromRoot(project),
    install: { ...install, dir: fromRoot(install.dir) },
    playwright: runners.includes('playwright'),
    bundle: fromRoot(bundle),
    digest,
    target: options.target,
    action: options.action,
  });
  const workflow = path.join(root, WORKFLOW);
  const written = await write(workflow, content, options.force);
  return { workflow, written, project, runners, next: nextSteps(options, project, bundle, digest !== undefined) };
}
