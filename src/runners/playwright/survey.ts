import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type { PlaywrightPlan } from '../../model/check.js';
import type { Site } from '../../project/workspace/site.js';
import { firstLine } from '../../support/text.js';
import { ADAPT_KEY, SILENT_HOOK } from '../harness/config.cjs';
import type { FromChild, RunnerJob, Survey } from '../harness/protocol.cjs';
import { assertSupported, selfTestFailed } from './support.js';

const LOAD_LIMIT_MS = 90_000;

export const harnessScript = (name: string): string => fileURLToPath(new URL(`../harness/${name}`, import.meta.url));

export type ConfigSource = Pick<PlaywrightPlan, 'config' | 'settings'>;

/** Writes a config beside the user's that loads theirs, so that relative paths in it keep their meaning. */
export function wrapperConfig(site: Site, { config, settings }: ConfigSource): string {
  const adapt = `globalThis[Symbol.for(${JSON.stringify(ADAPT_KEY)})]`;
  const source = config
    ? `import * as user from ${JSON.stringify(`./${path.basename(config)}`)};\nexport default ${adapt}(user.default ?? { ...user });\n`
    : `module.exports = ${adapt}(${JSON.stringify(settings ?? {})});\n`;
  const name = `.${createHash('sha256').update(source).digest('hex').slice(0, 8)}.config${config ? path.extname(config) : '.cjs'}`;
  const file = path.join(site.dir, path.dirname(config ?? ''), name);
  if (!fs.existsSync(file)) fs.writeFileSync(file, source);
  return file;
}

/** Asks the project's own runner which tests it would run in these files, or in all files. No test runs. */
export async function survey(
  site: Site,
  source: ConfigSource,
  { files, esm, mode }: Pick<RunnerJob, 'files' | 'esm' | 'mode'>,
): Promise<Survey> {
  assertSupported(site.dir);
  const job: RunnerJob = {
    mode,
    config: wrapperConfig(site, source),
    files,
    esm,
    folder: fs.mkdtempSync(path.join(site.scratch, 'load-')),
  };
  const { child, stop } = site.fork(harnessScript('runner.cjs'));
  let output = '';
  child.stdout?.resume();
  child.stderr?.on('data', (chunk) => {
    output = (output + chunk).slice(0, 4000);
  });
  return new Promise((resolve, reject) => {
    const finish = (found: Survey) => {
      clearTimeout(timer);
      stop();
      const silent = found.errors.find((error) => error.startsWith(SILENT_HOOK))?.slice(SILENT_HOOK.length);
      if (silent !== undefined) return reject(selfTestFailed(site.dir, firstLine(silent)));
      const errors =
        found.exitCode !== 0 && mode === 'survey' && found.errors.length === 0
          ? [output || 'Playwright exited early.']
          : found.errors;
      resolve({
        ...found,
        errors: errors.map((error) => stripVTControlCharacters(error).replaceAll(`${site.dir}/`, '')),
      });
    };
    const failed = (...errors: string[]) =>
      finish({ settings: {}, projects: [], tests: [], groups: [], errors, exitCode: 1 });
    const timer = setTimeout(() => failed('Loading the project hung and was stopped.'), LOAD_LIMIT_MS);
    child.on('message', (message: FromChild) => message?.vf === 'surveyed' && finish(message.survey));
    child.on('error', (error) => failed(error.message));
    child.on('close', () => failed());
    child.send({ vf: 'job', job });
  });
}
