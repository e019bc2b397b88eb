import { createHash } from 'node:crypto';
import type { AllowedChange, Check, Requirement } from '../../model/check.js';
import type { Files, Json, Location } from '../../model/common.js';
import { isObject, type JsonObject, valueAt } from '../../model/json.js';
import type { Survey, SurveyedProject, SurveyedTest } from '../harness/protocol.cjs';
import { browserOf, projectsFor, testKey } from './selection.js';

/** Settings that decide how soon a check fails: the path in the config, its default, its direction and its name. */
const SETTINGS: [path: string, fallback: Json, direction: AllowedChange, label: string][] = [
  ['expect.timeout', 5000, 'at-most', 'the time limit of an assertion (ms)'],
  ['expect.toPass.timeout', 0, 'at-most', 'the time limit of toPass (ms)'],
  ['use.actionTimeout', 0, 'at-most', 'the time limit of an action (ms)'],
  ['use.navigationTimeout', 0, 'at-most', 'the time limit of a navigation (ms)'],
  ['use.ignoreHTTPSErrors', false, 'keep-false', 'ignoreHTTPSErrors'],
  ['use.bypassCSP', false, 'keep-false', 'bypassCSP'],
  ['failOnFlakyTests', false, 'keep-true', 'failOnFlakyTests'],
  ['ignoreSnapshots', false, 'keep-false', 'ignoreSnapshots'],
  ['snapshotPathTemplate', null, 'equal', 'snapshotPathTemplate'],
  ['snapshotDir', null, 'equal', 'snapshotDir'],
  ...['toHaveScreenshot', 'toMatchSnapshot'].flatMap((matcher): [string, Json, AllowedChange, string][] => [
    [`expect.${matcher}.threshold`, 0.2, 'at-most', `the threshold of ${matcher}`],
    [`expect.${matcher}.maxDiffPixels`, 0, 'at-most', `maxDiffPixels of ${matcher}`],
    [`expect.${matcher}.maxDiffPixelRatio`, 0, 'at-most', `maxDiffPixelRatio of ${matcher}`],
  ]),
  ['expect.toHaveScreenshot.stylePath', null, 'equal', 'stylePath of toHaveScreenshot'],
  ['expect.toHaveScreenshot.pathTemplate', null, 'equal', 'pathTemplate of toHaveScreenshot'],
  ['expect.toMatchAriaSnapshot.pathTemplate', null, 'equal', 'pathTemplate of toMatchAriaSnapshot'],
];

/** For these, zero turns the limit off. */
const limit = (ms: Json): Json => (ms === 0 ? null : ms);

/** The quietest of the values that several tests or projects have. */
function quietest(values: Json[], direction: AllowedChange): Json {
  if (direction === 'keep-false') return values.some(Boolean);
  if (direction === 'keep-true') return values.every(Boolean);
  if (direction !== 'at-most') return values[0] ?? null;
  return values.includes(null) ? null : Math.max(...values.map(Number));
}

interface Context {
  survey: Survey;
  files: Files;
  config: string | null;
  dir: string;
  target: string;
}

function locate({ files, config }: Context, path: string, tests: SurveyedTest[]): Location | undefined {
  const keys = path.split('.');
  for (const file of [
    ...(keys.length === 1 ? tests.slice(0, 1).map((test) => test.location.file) : []),
    config ?? '',
  ]) {
    const lines = files.get(file)?.toString().split('\n') ?? [];
    let line = 0;
    for (const key of keys) {
      const from = line;
      if (line >= 0) line = lines.findIndex((text, i) => i >= from && new RegExp(`\\b${key}["']?\\s*[:,]`).test(text));
    }
    if (line >= 0) return { file, line: line + 1 };
  }
  return config ? { file: config, line: 1 } : tests[0]?.location;
}

const neutral = ({ dir, target }: Context, value: Json): Json =>
  JSON.parse(JSON.stringify(value).replaceAll(dir, '.').replaceAll(target, '{target}'));

function requirementsOf(context: Context, tests: SurveyedTest[], projects: SurveyedProject[]): Requirement[] {
  const { survey } = context;
  const each = (path: string) =>
    projects
      .flatMap(({ settings }) => [valueAt(settings, path.split('.'))])
      .map((value) => (isObject(value) && value.$undefined ? undefined : value));
  const make = (key: string, label: string, direction: AllowedChange, value: Json, where = key): Requirement => ({
    ...{ key, label, direction },
    value: neutral(context, value),
    location: locate(context, where, tests),
  });
  const distinct = (values: (Json | undefined)[]) =>
    [
      ...new Set(values.flatMap((value) => (value ? [typeof value === 'string' ? value : JSON.stringify(value)] : []))),
    ].sort();
  const servers = each('webServer')
    .flat()
    .map((server) => (isObject(server) ? server.command : undefined));
  const reporters = ((survey.settings.reporter ?? []) as string[]).filter((name) => !/^[./]/.test(name));
  return [
    make(
      'retries',
      'the number of retries',
      'at-most',
      quietest(
        tests.map((test) => test.retries),
        'at-most',
      ),
    ),
    make(
      'timeout',
      'the time limit of a test (ms)',
      'at-most',
      quietest(
        tests.map((test) => limit(test.timeoutMs)),
        'at-most',
      ),
    ),
    make('browsers', 'the browsers that run it', 'superset', distinct(projects.map(browserOf)), 'projects'),
    make(
      'baseURL',
      'baseURL',
      'subset',
      distinct(each('use.baseURL').map((url) => (typeof url === 'string' ? url.replace(/\/$/, '') : url))).filter(
        (url) => url !== context.target,
      ),
      'use.baseURL',
    ),
    make('proxy', 'the proxy that it goes through', 'subset', distinct(each('use.proxy.server')), 'use.proxy'),
    make('webServer', 'the servers that it starts itself', 'subset', distinct(servers)),
    make('reporters', 'the reporters that pass on a failure', 'superset', reporters, 'reporter'),
    make(
      'updateSnapshots',
      'rewriting snapshots that differ',
      'keep-false',
      each('updateSnapshots').some((mode) => mode === 'all' || mode === 'changed'),
    ),
    ...SETTINGS.map(([path, fallback, direction, label]) => {
      const values = each(path).map((value) => value ?? fallback);
      return make(path, label, direction, quietest(/timeout$/i.test(path) ? values.map(limit) : values, direction));
    }),
  ];
}

/** A digest of the settings that can change what a test does, so that other edits to the config run no sibling. */
function behaviourOf(context: Context, projects: SurveyedProject[]): string {
  const relevant = projects.map(({ settings, dependencies }) => {
    const { trace: _t, video: _v, screenshot: _s, ...use } = (settings.use ?? {}) as JsonObject;
    const { expect, timeout, globalSetup, testIdAttribute } = settings;
    return { use, dependencies, expect, timeout, globalSetup, testIdAttribute };
  });
  return createHash('sha256')
    .update(JSON.stringify(neutral(context, relevant as Json)))
    .digest('hex');
}

/** The check that these tests make up. `tests` holds each of them once for every project that runs it. */
export function playwrightCheck(context: Context, id: string, tests: SurveyedTest[], project?: string): Check {
  const names = projectsFor(context.survey, tests);
  const projects = context.survey.projects.filter(({ name }) => names.includes(name));
  const files = [...new Set(tests.map((test) => test.location.file))];
  return {
    id,
    kind: 'playwright',
    name: [...new Set(tests.map((test) => test.title))].join(', ').slice(0, 200),
    file: files[0] ?? id,
    entries: files,
    locations: [],
    env: {},
    requirements: requirementsOf(context, tests, projects),
    plan: {
      type: 'playwright',
      config: context.config,
      files,
      tests: [...new Set(tests.map(testKey))],
      projects: project !== undefined && names.includes(project) ? [project] : names,
      behaviour: behaviourOf(context, projects),
    },
  };
}
