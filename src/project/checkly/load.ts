import { fileURLToPath } from 'node:url';
import type { Check } from '../../model/check.js';
import type { Files } from '../../model/common.js';
import { InputError, messageOf } from '../../support/errors.js';
import type { Site } from '../workspace/site.js';
import { toChecks } from './checks.js';
import { CHECKLY_MISSING, CONFIG_FILES, checklyNodeProblem, SERVICE_COPY } from './config.js';
import type { LoaderReply } from './loader.js';
import { readServiceCopy } from './service-copy.js';

const LOADER = fileURLToPath(new URL('./loader.js', import.meta.url));
const LOAD_LIMIT_MS = 120_000;

/** The project's own code or configuration keeps Checkly from loading it. */
export class ProjectLoadError extends Error {
  override name = 'ProjectLoadError';
}

export const hasChecklyConfig = (files: Files): boolean =>
  [...CONFIG_FILES, SERVICE_COPY].some((name) => files.has(name));

function askLoader(site: Site): Promise<string> {
  const { child, stop } = site.fork(LOADER);
  let output = '';
  let timer: NodeJS.Timeout;
  child.stdout?.resume();
  child.stderr?.on('data', (chunk) => {
    output = (output + chunk).slice(-2000);
  });
  return new Promise<string>((resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`It was still loading after ${LOAD_LIMIT_MS / 1000} s.`)), LOAD_LIMIT_MS);
    child.once('message', (message) => resolve(String(message)));
    child.once('error', reject);
    child.once('close', (code) => reject(new Error(`Its code ended the process with code ${code}. ${output}`)));
  }).finally(() => {
    clearTimeout(timer);
    stop();
  });
}

/** The cause without stack frames of libraries, and without the name of the throw-away folder. */
function tidy(message: string, dir: string): string {
  const lines = message.split('\n').filter((line) => !/^\s+at /.test(line) || line.includes(dir));
  const own = lines.filter((line) => !/^\s+at .*node_modules/.test(line));
  return own.join(' ').replaceAll(`${dir}/`, '').replace(/\s+/g, ' ').trim().slice(0, 1500);
}

/** Every check of the project, with its effective settings. The project's code runs only inside the site. */
export async function loadChecklyChecks(site: Site): Promise<Check[]> {
  try {
    const copy = readServiceCopy(site.dir);
    if (copy) return toChecks(copy, site);
    const tooOld = checklyNodeProblem(site.dir);
    if (tooOld) throw new InputError(tooOld);
    const reply = JSON.parse(await askLoader(site)) as LoaderReply;
    if ('missing' in reply) throw new InputError(CHECKLY_MISSING);
    if ('error' in reply) throw new Error(reply.error);
    return toChecks(reply.project, site);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new ProjectLoadError(`The Checkly project does not load. ${tidy(messageOf(cause), site.dir)}`, { cause });
  }
}
