import { posix as path } from 'node:path';
import type { Test } from '../interpret/model.js';
import {
  constant,
  fieldOf,
  isNullish,
  type Primitive,
  show,
  stringOf,
  UNDEFINED,
  type Value,
} from '../interpret/values.js';
import { type Change, type Draft, lineOf, quoted, settingDraft } from './draft.js';
import { matches, matchesGlob } from './matching.js';

export interface Config {
  file: string;
  value: Value;
}

/** Every value that a setting may have, or undefined where some is not a literal. */
function possible(value: Value): Primitive[] | undefined {
  if (value.kind === 'constant') return [value.value];
  if (value.kind !== 'term') return undefined;
  if (/^!+\(/.test(value.text)) return [true, false];
  const options = value.op === '?' ? value.parts.map(possible) : [undefined];
  return options.includes(undefined) ? undefined : options.flat();
}

function settingAt(value: Value | undefined, key: string): Value | undefined {
  const [first = '', ...rest] = key.split('.');
  if (value?.kind === 'term') return value;
  // A device's settings are spread into `use`. Anything else that is spread in unread may hold the setting.
  const isOpen = value?.kind === 'thing' && value.parent && !show(value.parent).includes('devices');
  const field = fieldOf(value, first) ?? (isOpen ? value.parent : undefined);
  return rest.length > 0 ? settingAt(field, rest.join('.')) : field && isNullish(field) ? undefined : field;
}

interface Project {
  name: string;
  get(key: string): Value | undefined;
}

function projectsOf({ value }: { value?: Value }): Project[] {
  const projects = fieldOf(value, 'projects');
  const isKnown = projects?.kind === 'list' && !projects.open;
  return (isKnown ? projects.items : [projects]).map((project) => ({
    name: stringOf(fieldOf(project, 'name')) ?? '',
    get: (key) => (isKnown || /^(test|grep)/.test(key) ? settingAt(project, key) : undefined) ?? settingAt(value, key),
  }));
}

const unlimited = (value: Primitive) => Number(value) || Infinity;

/** The shortest time limits that any project may have. Zero where one is not a literal. */
export function limitsOf(configs: Config[], ofCheckly: Value | undefined): Test['limits'] {
  const projects = (ofCheckly || !configs[0] ? [...configs, { value: ofCheckly }] : configs).flatMap(projectsOf);
  const shortest = (key: string, usual: number) =>
    Math.min(...projects.flatMap(({ get }) => possible(get(key) ?? constant(usual))?.map(unlimited) ?? 0));
  return { test: shortest('timeout', 30_000), expect: shortest('expect.timeout', 5000) };
}

const TOLERANCES = { threshold: 0.2, maxDiffPixels: 0, maxDiffPixelRatio: 0 };

/** Settings with their defaults, and how quiet each value is. */
const SETTINGS: [string, Primitive, (value: Primitive) => number][] = [
  ['retries', 0, Number],
  ['timeout', 30_000, unlimited],
  ['expect.timeout', 5000, unlimited],
  ['use.actionTimeout', 0, unlimited],
  ['use.navigationTimeout', 0, unlimited],
  ['ignoreSnapshots', false, Number],
  ['updateSnapshots', 'missing', (value) => Number(value === 'all' || value === 'changed')],
  ['use.ignoreHTTPSErrors', false, Number],
  ['use.bypassCSP', false, Number],
  ['failOnFlakyTests', false, (value) => Number(!value)],
  ['forbidOnly', false, (value) => Number(!value)],
  ['shard.total', 1, Number],
  ...['toHaveScreenshot', 'toMatchSnapshot'].flatMap((matcher) =>
    Object.entries(TOLERANCES).map(([key, usual]): (typeof SETTINGS)[number] => [
      `expect.${matcher}.${key}`,
      usual,
      Number,
    ]),
  ),
];
const WATCHED = ['use.baseURL', 'use.proxy', 'snapshotPathTemplate', 'snapshotDir'];
const SELECTING = ['testDir', 'testMatch', 'testIgnore', 'grep', 'grepInvert'];

function compareProject(change: Change, file: string, old: Project, now: Project): Draft[] {
  const draft = (key: string, verdict: Draft['verdict'], sealed: string, value: string): Draft => ({
    ...settingDraft(quoted(key), verdict, sealed, value),
    subject: `${file} ${key} ${value}`,
    locations: [lineOf(change.after, file, key.split('.').at(-1) ?? key)],
  });
  const quieter = SETTINGS.flatMap(([key, usual, quietness]) => {
    const [had, has] = [old.get(key), now.get(key)].map((value) =>
      value ? possible(value)?.map((each) => each ?? usual) : [usual],
    );
    if (!had || !has) return [];
    const isQuieter = [Math.max, Math.min].some((pick) => pick(...has.map(quietness)) > pick(...had.map(quietness)));
    return isQuieter ? [draft(key, 'FAILED', had.join(' or '), has.join(' or '))] : [];
  });
  const moved = WATCHED.flatMap((key) => {
    const [had, has] = [show(old.get(key) ?? UNDEFINED), show(now.get(key) ?? UNDEFINED)];
    return had === has || (had === 'undefined' && key === 'use.baseURL') ? [] : [draft(key, 'UNCERTAIN', had, has)];
  });
  const needs = (project: Project) => {
    const names = project.get('dependencies');
    return names?.kind === 'list' ? names.items.map((name) => show(name)) : [];
  };
  const isDropped = needs(now).length < needs(old).length;
  return [
    ...quieter,
    ...moved,
    ...(isDropped ? [draft('dependencies', 'UNCERTAIN', needs(old).join(), needs(now).join())] : []),
  ];
}

export function compareConfig(change: Change, old: Config, now: Config): Draft[] {
  const [had, has] = [projectsOf(old), projectsOf(now)];
  const added = has.filter((project) => !had.some(({ name }) => name === project.name));
  return had.flatMap((project): Draft[] => {
    const successor = has.find(({ name }) => name === project.name);
    if (successor) return compareProject(change, now.file, project, successor);
    if (added[0]) return had.length === 1 ? compareProject(change, now.file, project, added[0]) : [];
    const message = `The project ${quoted(project.name)} was dropped.`;
    const locations = [lineOf(change.after, now.file, 'projects')];
    const subject = `${now.file} project ${project.name}`;
    return [{ code: 'setting-quieter', verdict: 'FAILED', subject, message, locations, sealed: project.name }];
  });
}

/** All that decides which tests the configurations select, as comparable text. */
export const selectionOf = (configs: Config[]): string =>
  configs
    .flatMap((config) =>
      projectsOf(config).flatMap((project) => [
        config.file,
        ...SELECTING.map((key) => show(project.get(key) ?? UNDEFINED)),
      ]),
    )
    .join();

function matchesAny(patterns: Value, text: string): boolean | undefined {
  const results = (patterns.kind === 'list' ? patterns.items : [patterns]).map((pattern) => {
    const glob = stringOf(pattern);
    if (pattern.kind === 'pattern') return matches(pattern.source, pattern.flags, text);
    return glob === undefined ? undefined : matchesGlob(glob, text);
  });
  return results.includes(true) ? true : results.includes(undefined) ? undefined : false;
}

/** Whether some project runs a test. Undefined where a setting that decides it is not a literal. */
function isSelected(configs: Config[], test: Test): boolean | undefined {
  const file = path.join('/', test.entry);
  const results = configs.flatMap((config) =>
    projectsOf(config).map((project) => {
      const [dir, match, ignore, grep, invert] = SELECTING.map(project.get);
      const folder = dir ? stringOf(dir) : '.';
      const title = [project.name, path.basename(file), ...test.title.split(' › '), ...test.tags].join(' ');
      const lacks = (patterns: Value | undefined, text: string) => {
        const found = patterns ? matchesAny(patterns, text) : false;
        return found === undefined ? undefined : !found;
      };
      const conditions = [
        folder === undefined
          ? undefined
          : file.startsWith(path.join(path.resolve('/', path.dirname(config.file), folder), '/')),
        match ? matchesAny(match, file) : /\.(spec|test)\.[cm]?[jt]sx?$/.test(file),
        lacks(ignore, file),
        grep ? matchesAny(grep, title) : true,
        lacks(invert, title),
      ];
      return conditions.includes(false) ? false : conditions.includes(undefined) ? undefined : true;
    }),
  );
  return results.includes(true) ? true : results.includes(undefined) || results.length === 0 ? undefined : false;
}

export function compareSelection(
  change: Change,
  before: Config[],
  after: Config[],
  pairs: ReadonlyMap<Test, Test>,
): Draft[] {
  const isSame = selectionOf(before) === selectionOf(after);
  const nameOf = (test: Test) => [test.entry, test.title, ...test.tags].join();
  return [...pairs].flatMap(([old, now]): Draft[] => {
    if ((isSame && nameOf(old) === nameOf(now)) || !isSelected(before, old)) return [];
    const selected = isSelected(after, now);
    if (selected || after.length === 0) return [];
    const config = isSame
      ? []
      : after.filter(({ file }) => change.changed.has(file)).map(({ file }) => ({ file, line: 1 }));
    return [
      {
        code: 'test-deselected',
        verdict: selected === false ? 'FAILED' : 'UNCERTAIN',
        subject: selected === false ? old.entry : 'unknown',
        message: `The configuration ${selected === false ? 'no longer selects' : 'may no longer select'} ${quoted(old.title)} in ${quoted(now.entry)}.`,
        locations: [now.location, ...config],
        sealed: 'selected',
        now: 'not selected',
        entries: [old.entry],
      },
    ];
  });
}
