import { posix as path } from 'node:path';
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

const isManifest = (file: string) => path.basename(file) === 'package.json';

export function projectScripts(files: Files, file = 'package.json'): Map<string, string> {
  const scripts = recordAt(parseJson(textOf(files, file)), 'scripts');
  return new Map(Object.entries(scripts).map(([name, command]) => [name, String(command)]));
}

/** Whether a shell command runs checks, itself or through package scripts. */
export function runsChecks(command: string, scripts: ReadonlyMap<string, string>, depth = 0): boolean {
  if (RUNS_CHECKS.test(command)) return true;
  const words = /\b(npm|pnpm|yarn|bun|run-[sp]|turbo)\b/.test(command) && depth < 4 ? command.split(/[\s;&|"']+/) : [];
  return words.some((word) => runsChecks(scripts.get(word) ?? '', scripts, depth + 1));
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

export const doesNothing = (command: string): boolean => /^\s*(true|:|exit 0|echo [^&|;]*)?\s*$/.test(command);

const SETS_UP =
  /^(?!.*node_modules)(npx )?(playwright install|husky|tsc|tsup|vite build|prisma generate)( [\w ./-]*)?$/;
const STARTS_BUILD =
  /^(npx )?(npm|pnpm|yarn|bun|turbo|nx|lerna)(?=.* build)(?!.* (exec|dlx|x|i|install|add) )[\w@ ./:=*"'-]+$/;

/** Whether a command only builds: with a well-known tool, or through scripts in which the change has no hand. */
function onlyBuilds({ before, after, changed }: Change, command: string): boolean {
  const scripts = [...after.keys()].filter(isManifest).flatMap((file) => {
    const old = projectScripts(before, file);
    return [...projectScripts(after, file)].map(([name, text]) => ({ name, text, isNew: text !== old.get(name) }));
  });
  const edited = new Set([...changed].map((file) => path.basename(file)));
  for (const { name, text, isNew } of scripts) if (isNew && !SETS_UP.test(text)) edited.add(name);
  const builds = scripts.filter(({ name }) => name.includes('build'));
  const isClean = builds.every(
    ({ name, text }) => ![name, ...text.split(/[\s/;&|"']/)].some((word) => edited.has(word)),
  );
  return command.split(' && ').every((part) => SETS_UP.test(part) || (isClean && STARTS_BUILD.test(part)));
}

/** Each place where a manifest says which package a runner's name stands for. */
function runnerSpecs(value: unknown, name = ''): string[] {
  if (typeof value === 'string') return RUNNERS.test(name) ? [`${name}: ${value}`] : [];
  return isRecord(value)
    ? Object.entries(value).flatMap(([key, inner]) => runnerSpecs(inner, key === '.' ? name : key))
    : [];
}

function compareManifest(change: Change, file: string): Draft[] {
  const { before, after } = change;
  const [old, now] = [before, after].map((files) => parseJson(textOf(files, file)));
  const [had, has] = [projectScripts(before, file), projectScripts(after, file)];
  const drafts: Draft[] = [];
  const add = (code: Code, verdict: Draft['verdict'], name: string, message: string, value = has.get(name)) => {
    const locations = [lineOf(after, file, `"${name}"`)];
    drafts.push({
      code,
      verdict,
      subject: `${file} ${name}`,
      message,
      locations,
      sealed: had.get(name),
      now: value,
    });
  };
  for (const [name, command] of had) {
    const current = has.get(name);
    if (current === undefined || !runsChecks(command, had)) continue;
    const quieter = newQuieter(command, current, new Map([...had, ...has]));
    if (quieter) add('script-quieter', 'FAILED', name, `The script ${quoted(name)} gained ${quoted(quieter)}.`);
    else if (!runsChecks(current, has)) {
      const message = `The script ${quoted(name)} no longer runs the checks itself.`;
      add('script-quieter', doesNothing(current) ? 'FAILED' : 'UNCERTAIN', name, message);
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
    if (command === undefined || command === had.get(name) || onlyBuilds(change, command)) continue;
    const message = `The ${had.has(name) ? 'changed' : 'new'} script ${quoted(name)} runs on install, and can alter the runner.`;
    add('runner-swapped', had.has(name) ? 'UNCERTAIN' : 'FAILED', name, message);
  }
  return drafts;
}

export function comparePackages(change: Change): Draft[] {
  return [...change.changed]
    .filter((file) => isManifest(file) && change.before.has(file))
    .flatMap((file) => compareManifest(change, file));
}
