import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { checklyNodeProblem } from '../../project/checkly/config.js';
import { namedConfig } from '../../project/playwright-config.js';
import { bubblewrapProblem, chooseIsolation } from '../../project/workspace/isolation.js';
import { openSite } from '../../project/workspace/workspace.js';
import { findBrowser } from '../../runners/playwright/browser.js';
import { selfTest } from '../../runners/playwright/self-test.js';
import { playwrightVersion } from '../../runners/playwright/support.js';
import { tempDir } from '../../support/cleanup.js';
import { InputError, messageOf } from '../../support/errors.js';
import { findProject, installedVersion, isFolder, runnersIn } from './project.js';

export interface Diagnosis {
  id: 'node' | 'git' | 'project' | 'browser' | 'isolation' | 'self-test';
  /** A `problem` keeps checks from running. A `warning` limits what can be done, or how safely. */
  status: 'ok' | 'warning' | 'problem';
  /** What was found and, unless all is well, the way out. */
  detail: string;
}

const versionOf = (program: string): string =>
  execFileSync(program, ['--version'], { encoding: 'utf8', stdio: 'pipe', timeout: 20_000 }).trim();

export function diagnoseNode(version: string): Diagnosis {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major > 20 || (major === 20 && minor >= 19)
    ? { id: 'node', status: 'ok', detail: version }
    : { id: 'node', status: 'problem', detail: `${version} is too old. Install Node 20.19 or newer.` };
}

function diagnoseGit(): Diagnosis {
  try {
    return { id: 'git', status: 'ok', detail: versionOf('git') };
  } catch {
    return { id: 'git', status: 'warning', detail: 'git is not on PATH. Install it for diff, repair and the gate.' };
  }
}

/** A project's files without git, which may be what is missing. */
const onDisk = (dir: string) => ({
  has: (file: string) => fs.existsSync(path.join(dir, file)),
  keys: () => new Set(fs.readdirSync(dir)).keys(),
});

function diagnoseProject(dir: string, config?: string): Diagnosis {
  const result = (status: Diagnosis['status'], detail: string): Diagnosis => ({ id: 'project', status, detail });
  if (!isFolder(dir)) return result('problem', `${dir} is not a folder.`);
  try {
    namedConfig(config, dir, onDisk(dir));
  } catch (error) {
    return result('problem', messageOf(error));
  }
  const packages = runnersIn(dir, config).map((runner) => {
    const names = runner === 'checkly' ? ['checkly'] : ['@playwright/test', 'playwright'];
    return { name: names[0], version: names.map((name) => installedVersion(dir, name)).find(Boolean) };
  });
  if (packages.length === 0) {
    return result('problem', `${dir} has no playwright.config or checkly.config. Name the project with --project.`);
  }
  const missing = packages.filter(({ version }) => !version).map(({ name }) => name);
  if (missing.length > 0) return result('problem', `${dir} lacks ${missing.join(' and ')}. Install its dependencies.`);
  const tooOld = runnersIn(dir).includes('checkly') && checklyNodeProblem(dir);
  if (tooOld) return result('problem', tooOld);
  return result('ok', `${dir}, with ${packages.map(({ name, version }) => `${name} ${version}`).join(' and ')}`);
}

function diagnoseBrowser(dir: string): Diagnosis {
  try {
    const browser = findBrowser(dir);
    return { id: 'browser', status: 'ok', detail: `${versionOf(browser)} at ${browser}` };
  } catch (error) {
    const detail = error instanceof InputError ? error.message : `The browser does not start: ${messageOf(error)}`;
    const apiOnly = isFolder(dir) && runnersIn(dir).join() === 'checkly';
    return apiOnly
      ? { id: 'browser', status: 'warning', detail: `${detail} API checks run without one.` }
      : { id: 'browser', status: 'problem', detail };
  }
}

function diagnoseIsolation(): Diagnosis {
  if (chooseIsolation() === 'bubblewrap') return { id: 'isolation', status: 'ok', detail: 'bubblewrap' };
  const detail = `Without bubblewrap, a patch's code can reach your files and the network. It does not work here: ${bubblewrapProblem()}.`;
  return { id: 'isolation', status: 'warning', detail };
}

async function diagnoseHooks(dir: string): Promise<Diagnosis> {
  const sockets = tempDir();
  const env = { ENVIRONMENT_URL: 'http://target.invalid' };
  const site = openSite(new Map(), { lender: dir, env, isolation: chooseIsolation(), sockets: sockets.path });
  try {
    await selfTest(site);
    const detail = `Assertions, calls and page faults are seen on Playwright ${playwrightVersion(site.dir)}`;
    return { id: 'self-test', status: 'ok', detail };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { id: 'self-test', status: 'problem', detail: error.message };
  } finally {
    site.remove();
    sockets.remove();
  }
}

/** Checks what sealing and grading need on this machine. */
export async function doctor(project = '.', config?: string): Promise<Diagnosis[]> {
  const given = path.resolve(project);
  // What keeps a project from being found is one of the diagnoses.
  const dir = config ? given : await findProject(given).catch(() => given);
  const needed = [diagnoseProject(dir, config), diagnoseBrowser(dir)];
  const found = [diagnoseNode(process.versions.node), diagnoseGit(), ...needed, diagnoseIsolation()];
  return needed.every(({ status }) => status === 'ok') ? [...found, await diagnoseHooks(dir)] : found;
}
