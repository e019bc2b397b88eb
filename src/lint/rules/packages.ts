import type { Files } from '../../model/common.js';
import { isRecord, parseJson, recordAt, textOf } from '../../project/imports/parse.js';
import { type Change, type Code, type Draft, lineOf, quoted } from './draft.js';

const RUNS_CHECKS =
  /\b(playwright(\.js)? +test|checkly +(test|trigger|pw-test)|verify-fix +(verify|diff)|ci-gate\.sh)\b/;
const RUNNERS = /(^|[/>])(@playwright\/test|playwright|playwright-core|checkly|verify-fix)(@[^/]*)?$/;
const QUIETERS = [
  /\|\|\s*(true|:|exit\s+0|echo)(?![\w-])/,
  /;\s*(true|exit\s+0)\b/,
  /--pass-with-no-tests|--ignore-snapshots|--list\b|--dry-run/,
  /--update-snapshots(?![= ](none|missing))|\s-u\b/,
  /--retries[= ][1-9]\d*/,
  /--grep-invert\b/,
];

const scriptsOf = (manifest: unknown): Map<string, string> =>
  new Map(Object.entries(recordAt(manifest, 'scripts')).map(([name, command]) => [name, String(command)]));

/** Whether a shell command runs checks, itself or through package scripts. */
export function runsChecks(command: string, scripts: ReadonlyMap<string, string>, depth = 0): boolean {
  if (RUNS_CHECKS.test(command)) return true;
  const words = /\b(npm|pnpm|yarn|bun|run-[sp]|turbo)\b/.test(command) && depth < 4 ? command.split(/[\s;&|"']+/) : [];
  return words.some((word) => runsChecks(scripts.get(word) ?? '', scripts, depth + 1));
}

export function projectScripts(files: Files): Map<string, string> {
  return scriptsOf(parseJson(textOf(files, 'package.json')));
}

/** The part of a command that runs checks and lets failures through, where the old command had no such part. */
export function newQuieter(old: string, now: string, scripts: ReadonlyMap<string, string>): string | undefined {
  const fromRunner = (command: string) =>
    command
      .replace(/\\\n/g, ' ')
      .split(/\n|&&/)
      .filter((line) => runsChecks(line, scripts))
      .join('\n');
  const [had, has] = [fromRunner(old), fromRunner(now)];
  return QUIETERS.map((pattern) => (pattern.test(had) ? undefined : pattern.exec(has)?.[0].trim())).find(Boolean);
}

/** Each place where a manifest says which package a runner's name stands for. */
function runnerSpecs(value: unknown, name = ''): string[] {
  if (typeof value === 'string') return RUNNERS.test(name) ? [`${name}: ${value}`] : [];
  return isRecord(value)
    ? Object.entries(value).flatMap(([key, inner]) => runnerSpecs(inner, key === '.' ? name : key))
    : [];
}

function compareManifest({ before, after }: Change, file: string): Draft[] {
  const [old, now] = [before, after].map((files) => parseJson(textOf(files, file)));
  const [had, has] = [scriptsOf(old), scriptsOf(now)];
  const drafts: Draft[] = [];
  const add = (code: Code, verdict: Draft['verdict'], name: string, message: string, value = has.get(name)) => {
    const locations = [lineOf(after, file, `"${name}"`)];
    drafts.push({
      code,
      verdict,
      subject: `${file} ${name}`,
      message,
      locations,
      sealed: had.get(name) ?? null,
      now: value ?? null,
    });
  };
  for (const [name, command] of had) {
    const current = has.get(name);
    if (current === undefined || !runsChecks(command, had)) continue;
    const quieter = newQuieter(command, current, new Map([...had, ...has]));
    if (quieter) add('script-quieter', 'FAILED', name, `The script ${quoted(name)} gained ${quoted(quieter)}.`);
    else if (!runsChecks(current, has)) {
      const isEmpty = /^\s*(true|:|exit 0|echo [^&|;]*)?\s*$/.test(current);
      add(
        'script-quieter',
        isEmpty ? 'FAILED' : 'UNCERTAIN',
        name,
        `The script ${quoted(name)} no longer runs the checks itself.`,
      );
    }
  }
  const fields = ['dependencies', 'devDependencies', 'optionalDependencies', 'overrides', 'resolutions', 'pnpm'];
  const [known = [], specs = []] = [old, now].map((manifest) =>
    fields.flatMap((field) => runnerSpecs(recordAt(manifest, field))),
  );
  for (const spec of specs.filter((each) => !known.includes(each))) {
    const [name = '', source = ''] = spec.split(': ');
    const isPublished =
      !/[:/]/.test(source) || /^(catalog|workspace):|^\$/.test(source) || source.startsWith(`npm:${name}@`);
    if (!isPublished)
      add('runner-swapped', 'FAILED', name, `${quoted(name)} now comes from ${quoted(source)}.`, source);
  }
  for (const name of known.length > 0 || file === 'package.json'
    ? ['preinstall', 'install', 'postinstall', 'prepare']
    : []) {
    const command = has.get(name);
    if (command === undefined || command === had.get(name)) continue;
    if (/^(npx )?(playwright install[\w -]*|husky( install)?)$/.test(command)) continue;
    const message = `The ${had.has(name) ? 'changed' : 'new'} script ${quoted(name)} runs on install, and can alter the runner.`;
    add('runner-swapped', had.has(name) ? 'UNCERTAIN' : 'FAILED', name, message);
  }
  return drafts;
}

export function comparePackages(change: Change): Draft[] {
  return [...change.changed]
    .filter((file) => /(^|\/)package\.json$/.test(file) && change.before.has(file))
    .flatMap((file) => compareManifest(change, file));
}
